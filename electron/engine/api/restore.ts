// Restoring and importing. A door names the task, chooses where it goes, may ask what would be made, and has it made.
import { join } from 'node:path';
import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import { upsert } from '../../../shared/memo';
import {
  IGNORED_STAY,
  type RestoreChoice,
  type RestoreOffer,
  type Transferred,
} from '../../../shared/transfer';
import { causeOf } from '../../common/errors';
import { typedPath } from '../../common/system/path-forms';
import { knownAgent } from '../agents';
import { findStarter } from '../agents/launch/start';
import { shortDigest } from '../base/digest';
import { isFolder, realPathOfAny, statOf } from '../base/files';
import { pathId } from '../desk/places';
import type { Start } from '../model/restore';
import { firstWorktreeOf, worktreeAround, type Worktree } from '../repo/worktrees';
import { AFTER_RESTORE } from '../tasks/catalog';
import type { Entry } from '../tasks/entry';
import { readTaskFile } from '../transfer/archive';
import { chooseClone } from '../transfer/clone';
import { folderProblem, suggestFolder } from '../transfer/folder';
import { newerWorkHere } from '../transfer/identity';
import { planCheckpoint, planImport, planRestore, type Plan } from '../transfer/plan';
import { rehearse, restore, restoreCheckpoint } from '../transfer/restore';
import { clearUp } from '../transfer/undo';
import { describeCheckpointOutcome, describeChoice, describeOutcome } from '../views/transfer';
import { newerWorkSentence } from '../views/wording/transfer';
import { checkpointToRescue } from '../views/work';
import type { Actions, Context, Picked } from './context';
import type { Door } from './door';
import { startOnHandoff } from './launch';
import { checkpointNamed, existingFolder, readerFor } from './targets';

type Planned =
  | { plan: Plan; older?: string | null }
  | { title: string; problem: string; candidates: Worktree[] };

const CHANGED_MEANWHILE =
  'Nothing was made, since the repo or the folder changed in the meantime. Review the details and try again.';
const UNLISTED = 'It is not listed, since its repo is hidden or its source is turned off. See Settings.';

/** Gives the target that stands for it. */
export function openTaskFile(file: string, picked: Context['picked']): string {
  const target = shortDigest('task', file);
  picked.set(target, { file });
  return target;
}

function cloneAt(given: string): Worktree {
  const folder = existingFolder(given);
  const isBare = isFolder(join(folder, 'objects')) && statOf(join(folder, 'HEAD'))?.isFile();
  const worktree = (isBare && firstWorktreeOf({ key: folder, path: folder })) || worktreeAround(folder);
  if (worktree) return worktree;
  const cause = isBare ? 'is a bare repo with no worktree. Add one first' : 'is not in a git repo';
  throw new DeskError('bad-input', `${given} ${cause}.`);
}

const pick = ({ picked }: Context, target: string, change: Picked): void =>
  void Object.assign(
    upsert(picked, target, (): Picked => ({})),
    change,
  );

/** For a checkpoint or a row of this machine. Work with no handoff comes back as it was before its loss. */
async function planOwn(target: string, door: Door, signal: AbortSignal): Promise<Plan> {
  let checkpoint = await checkpointNamed(target, door.desk());
  if (!checkpoint) {
    const { desk, entry, checkAfresh } = await door.find(target);
    const checked = await checkAfresh();
    checkpoint = entry.handoff.guards ? checkpointToRescue(desk, entry, checked.check) : null;
    if (!checkpoint) return planRestore(desk, checked, signal);
  }
  return planCheckpoint(door.desk(), checkpoint, await readerFor(checkpoint, door.desk(), signal));
}

async function planFor(target: string, { door, picked, signal }: Context): Promise<Planned> {
  const { file: path, clone: named = null } = picked.get(target) ?? {};
  if (path === undefined) {
    return { plan: await planOwn(target, door, signal) };
  }
  const file = await readTaskFile(path);
  const desk = await door.deskWithRepos();
  const choice = await chooseClone(desk, file.manifest, { named, here: door.here() }, signal);
  if (!('worktree' in choice)) return { ...choice, title: file.manifest.title };
  const plan = await planImport(desk, file, choice.worktree, signal);
  const newer = await newerWorkHere(plan, signal);
  return { plan, older: newer && newerWorkSentence(newer) };
}

interface Way extends RestoreChoice {
  start: Start;
  root: string;
}

/** As recorded first. */
function waysOf({ plan, older }: Extract<Planned, { plan: Plan }>, { folder, parent }: Picked = {}): Way[] {
  return plan.starts.map((start) => {
    const root = folder ?? suggestFolder(plan.repo, start.branch, parent);
    const choice = describeChoice(plan, start, root);
    return { ...choice, stamp: older ? shortDigest(choice.stamp, older) : choice.stamp, start, root };
  });
}

async function offer({ target }: Input<'restore.offer'>, context: Context): Promise<RestoreOffer> {
  const planned = await planFor(target, context);
  if (!('plan' in planned)) {
    const clones = planned.candidates.map(({ root }) => ({ id: pathId(root), path: root }));
    return {
      title: planned.title,
      choices: [],
      problem: { text: planned.problem, isAbout: 'clone' },
      older: null,
      clones,
    };
  }
  const { plan } = planned;
  const nothing = {
    title: plan.task.title,
    choices: [],
    problem: null,
    older: planned.older ?? null,
    clones: [],
  };
  const ways = waysOf(planned, context.picked.get(target));
  // Who resumes a branch that has moved on wants, as a rule, its newer commits too.
  if (plan.source) ways.reverse();
  for (const { root } of ways) {
    const text = await folderProblem(root, plan.repo, context.signal);
    if (text) return { ...nothing, problem: { text, isAbout: 'folder' } };
  }
  return {
    ...nothing,
    choices: ways.map(({ label, facts, warnings, stamp }) => ({ label, facts, warnings, stamp })),
  };
}

/** With what the user has yet to be told of it. One who gives a stamp has seen the offer. */
async function chosenWay(
  { target, choice, allowsOlder }: Input<'restore.run'>,
  context: Context,
): Promise<Way & { plan: Plan }> {
  const planned = await planFor(target, context);
  const picked = context.picked.get(target);
  const isStamp = choice !== 'recorded' && choice !== 'tip';
  if (!('plan' in planned)) {
    const clones = planned.candidates.map(({ repo }) => `  ${repo.path}`);
    const lines = [
      `Nothing was made. ${planned.problem}`,
      ...clones,
      ...(picked?.clone ? [] : ['Name a clone with --repo DIR.']),
    ];
    throw new DeskError('bad-input', isStamp ? CHANGED_MEANWHILE : lines.join('\n'));
  }
  const { plan } = planned;
  if (planned.older && !isStamp && !allowsOlder)
    throw new DeskError('bad-input', `Nothing was made. ${planned.older} To import it anyway, add --older.`);
  const ways = waysOf(planned, picked);
  const [asRecorded, atTip] = ways;
  const way = isStamp ? ways.find(({ stamp }) => stamp === choice) : choice === 'tip' ? atTip : asRecorded;
  if (!way)
    throw new DeskError(
      'bad-input',
      isStamp
        ? CHANGED_MEANWHILE
        : 'Nothing was made: --at-tip needs a branch that has moved since the handoff and is not checked out.',
    );
  const hint =
    atTip && way !== atTip ? [`To start at the tip of ${atTip.start.branch} instead, add --at-tip.`] : [];
  return { ...way, plan, warnings: isStamp ? [] : [...way.warnings, ...hint, IGNORED_STAY] };
}

/** The id that the handoff has in the door's list. Null if it is left out of that. */
async function listedId({ id, revision }: Entry, door: Door): Promise<string | null> {
  const { catalog } = door.desk();
  await door.show(AFTER_RESTORE);
  if (!catalog.hasScanned) return id;
  return [...catalog.entries.values()].find((entry) => entry.revision.key === revision.key)?.id ?? null;
}

async function run(input: Input<'restore.run'>, context: Context): Promise<Transferred> {
  const { door, picked, signal } = context;
  const { plan, start, root, facts, warnings } = await chosenWay(input, context);
  if (plan.checkpoint && input.agent !== undefined)
    throw new DeskError('bad-input', 'Nothing was made: a checkpoint has no prompt to start an agent with.');
  const starter =
    input.agent === undefined
      ? null
      : await findStarter(knownAgent(input.agent), plan.desk.preferences.terminal);
  if (input.isDryRun) {
    await rehearse(plan, start, root, signal);
    return {
      id: null,
      message: 'Nothing was made. Without --dry-run, this would be made:',
      facts,
      warnings,
      isWhole: true,
    };
  }
  if (plan.checkpoint) {
    const made = describeCheckpointOutcome(plan, root, await restoreCheckpoint(plan, start, root, signal));
    picked.delete(input.target);
    return { ...made, id: null, facts, warnings: [...made.warnings, ...warnings] };
  }
  const outcome = await restore(plan, start, root, signal);
  picked.delete(input.target);
  const made = describeOutcome(plan, start, root, outcome);
  const id = await listedId(outcome.checked.entry, door);
  // The worktree stands, whether or not the agent starts.
  const failure =
    starter && (await startOnHandoff(outcome.checked, starter, outcome.desk).then(() => null, causeOf));
  return {
    id: id ?? outcome.checked.entry.id,
    message: made.message,
    facts,
    warnings: [
      ...made.warnings,
      ...warnings,
      ...(id ? [] : [UNLISTED]),
      ...(failure ? [`The agent did not start. ${failure}`] : []),
    ],
    isWhole: made.isWhole && !failure,
  };
}

export const restoreActions = {
  'restore.openFile': ({ path }, { picked }) => openTaskFile(path, picked),

  'restore.choose': ({ target, what, path }, context) => {
    if (what === 'clone') return pick(context, target, { clone: cloneAt(path) });
    if (!path) throw new DeskError('bad-input', 'Say where to make the worktree: --to DIR.');
    pick(context, target, {
      folder: undefined,
      parent: undefined,
      [what]: realPathOfAny(typedPath(path)),
    });
  },

  'restore.chooseClone': ({ target, clone }, context) =>
    pick(context, target, { clone: cloneAt(context.door.folderOf(clone)) }),

  'restore.offer': offer,

  'restore.run': (input, context) => {
    const own = upsert(context.picked, input.target, (): Picked => ({}));
    return (own.running ??= run(input, context).finally(() => (own.running = undefined)));
  },

  'restore.clearUp': (_, { notices }) => clearUp(notices),
} satisfies Actions;
