// `restore` and `import` in one step, as the command line asks for them.
import { join, resolve } from 'node:path';
import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import { IGNORED_STAY, type Transferred } from '../../../shared/transfer';
import { causeOf } from '../../common/errors';
import { expandHome } from '../../common/paths';
import { knownAgent } from '../agents';
import { findStarter } from '../agents/launch/start';
import { isFolder, realPathOfAny, statOf } from '../base/files';
import { loadDesk } from '../desk/load';
import { firstWorktreeOf, worktreeAround, type Worktree } from '../repo/worktrees';
import { readTaskFile } from '../transfer/archive';
import { chooseClone } from '../transfer/clone';
import { checkFolder } from '../transfer/folder';
import { planImport, planRestore, type Plan } from '../transfer/plan';
import { restore } from '../transfer/restore';
import { clearUp } from '../transfer/undo';
import { describeChoice, describeOutcome } from '../views/transfer';
import type { Actions, Context } from './context';
import { startOnHandoff } from './launch';
import { checkAndPrune, existingFolder, loadTarget } from './targets';

type Destination = Omit<Input<'save.restore'>, 'target'>;

export function cloneAt(given: string): Worktree {
  const folder = existingFolder(expandHome(given));
  const isBare = isFolder(join(folder, 'objects')) && statOf(join(folder, 'HEAD'))?.isFile();
  const worktree = (isBare && firstWorktreeOf({ key: folder, path: folder })) || worktreeAround(folder);
  if (worktree) return worktree;
  const cause = isBare ? 'is a bare repo with no worktree. Add one first' : 'is not in a git repo';
  throw new DeskError('bad-input', `${given} ${cause}.`);
}

async function carryOut(
  plan: Plan,
  { folder, isAtTip, isDryRun, agent }: Destination,
  context: Context,
): Promise<Transferred> {
  const { signal } = context;
  const [asRecorded, atTip] = plan.starts;
  if (isAtTip && !atTip)
    throw new DeskError(
      'bad-input',
      `Nothing was made: --at-tip is for a branch that has moved on, and is checked out nowhere.`,
    );
  if (!folder) throw new DeskError('bad-input', 'Say where to make the worktree: --to DIR.');
  const start = (isAtTip && atTip) || asRecorded;
  const root = realPathOfAny(resolve(expandHome(folder)));
  const { facts, warnings: known } = describeChoice(plan, start, root);
  const offer = atTip && !isAtTip ? [`To start at the tip of ${atTip.branch} instead, add --at-tip.`] : [];
  const warnings = [...known, ...offer, IGNORED_STAY];
  const starter =
    agent === undefined ? null : await findStarter(knownAgent(agent), plan.desk.preferences.terminal);
  if (isDryRun) {
    await checkFolder(root, plan.repo, signal);
    return {
      message: 'Nothing was made. Without --dry-run, it would be this:',
      facts,
      warnings,
      isWhole: true,
    };
  }

  const outcome = await restore(plan, start, root, signal);
  const made = describeOutcome(plan, start, root, outcome);
  // The worktree stands, whether or not the agent starts.
  const failure =
    starter && (await startOnHandoff(outcome.checked, starter, outcome.desk).then(() => null, causeOf));
  return {
    message: made.message,
    facts,
    warnings: [...made.warnings, ...warnings, ...(failure ? [`The agent did not start. ${failure}`] : [])],
    isWhole: made.isWhole && !failure,
  };
}

export const restoreActions = {
  'save.restore': async ({ target, ...destination }, context) => {
    const loaded = await loadTarget(target, context);
    return carryOut(
      await planRestore(loaded.desk, await checkAndPrune(loaded), context.signal),
      destination,
      context,
    );
  },

  'save.import': async ({ file: path, repo, ...destination }, context) => {
    const { signal } = context;
    const named = repo === undefined ? null : cloneAt(repo);
    const file = await readTaskFile(path);
    const desk = await loadDesk({ kind: 'without-git' }, context);

    const choice = await chooseClone(desk, file.manifest, { named, here: worktreeAround(resolve()) }, signal);
    if ('worktree' in choice)
      return carryOut(await planImport(desk, file, choice.worktree, signal), destination, context);
    const lines = choice.candidates.map(({ repo }) => `  ${repo.path}`);
    const hint = named ? [] : ['--repo DIR names a clone.'];
    throw new DeskError('bad-input', [`Nothing was made. ${choice.problem}`, ...lines, ...hint].join('\n'));
  },

  'save.clearUp': (_, { notices }) => clearUp(notices),
} satisfies Actions;
