// The same in the window, which shows what would be made and asks first.
import { DeskError } from '../../../shared/api/errors';
import { upsert } from '../../../shared/memo';
import type { Saved } from '../../../shared/results';
import type { RestoreOffer } from '../../../shared/transfer';
import { entriesOf, realPathOfAny } from '../base/files';
import { knownRoot, pathId } from '../desk/places';
import type { Start } from '../model/restore';
import { AFTER_RESTORE } from '../tasks/catalog';
import { readTaskFile } from '../transfer/archive';
import { chooseClone } from '../transfer/clone';
import { folderProblem, suggestFolder } from '../transfer/folder';
import { planImport, planRestore, type Plan } from '../transfer/plan';
import { restore } from '../transfer/restore';
import { describeChoice, describeOutcome } from '../views/transfer';
import type { Actions, Context } from './context';
import { openTaskFile, pick, picked } from './picked';
import { cloneAt } from './restore';

interface Offered {
  offer: RestoreOffer;
  /** By the stamp of each choice. */
  ways: Map<string, { plan: Plan; start: Start; root: string }>;
}

/** A second click must not make a second worktree. */
const underWay = new Map<string, Promise<Saved & { id: string }>>();

async function offerOf(id: string, { watched, signal }: Context): Promise<Offered> {
  const { desk, monitor } = watched;
  const { file: path, folder, clone: named = null } = picked.get(id) ?? {};
  const file = path === undefined ? null : await readTaskFile(path);
  const offer: RestoreOffer = { title: '', choices: [], problem: null, clones: [] };
  const ways: Offered['ways'] = new Map();
  let plan: Plan;
  if (file) {
    // A clone that was made a moment ago counts too.
    await desk.catalog.scan({ places: true });

    const choice = await chooseClone(desk, file.manifest, { named, here: null }, signal);
    if ('problem' in choice) {
      const clones = choice.candidates.map(({ root }) => ({ id: pathId(root), path: root }));
      return {
        offer: {
          ...offer,
          title: file.manifest.title,
          problem: { text: choice.problem, isAbout: 'clone' },
          clones,
        },
        ways,
      };
    }
    plan = await planImport(desk, file, choice.worktree, signal);
  } else plan = await planRestore(desk, await monitor.checkAfresh(id), signal);

  offer.title = plan.task.title;
  // Who resumes a branch that has moved on wants, as a rule, its newer commits too.
  for (const start of file ? plan.starts : plan.starts.toReversed()) {
    const root =
      folder && entriesOf(folder).length === 0 ? folder : suggestFolder(plan.repo, start.branch, folder);
    const text = await folderProblem(root, plan.repo, signal);
    if (text)
      return { offer: { ...offer, choices: [], problem: { text, isAbout: 'folder' } }, ways: new Map() };
    const choice = describeChoice(plan, start, root);
    offer.choices.push(choice);
    ways.set(choice.stamp, { plan, start, root });
  }
  return { offer, ways };
}

async function run(id: string, stamp: string, context: Context): Promise<Saved & { id: string }> {
  const { desk, feed } = context.watched;
  const way = (await offerOf(id, context)).ways.get(stamp);
  if (!way)
    throw new DeskError(
      'bad-input',
      'Nothing was made, since the repo or the folder has changed meanwhile. Look again.',
    );
  const { plan, start, root } = way;
  const outcome = await restore(plan, start, root, context.signal);
  picked.delete(id);

  desk.states.reload();
  await desk.catalog.scan(AFTER_RESTORE);
  await feed.flush();
  const { entry } = outcome.checked;
  const listed =
    desk.catalog.entries.get(entry.id) ??
    [...desk.catalog.entries.values()].find(({ markKey }) => markKey === entry.markKey);
  const { message, warnings } = describeOutcome(plan, start, root, outcome);
  const unlisted = listed
    ? []
    : ['It is not listed, since its repo is hidden or its source is turned off. See Settings.'];
  return { id: (listed ?? entry).id, message, warnings: [...warnings, ...unlisted] };
}

export const restoreOfferActions = {
  'restore.openFile': ({ path }) => openTaskFile(path),
  'restore.offer': async ({ id }, context) => (await offerOf(id, context)).offer,
  'restore.setPlace': ({ id, what, path }) =>
    pick(id, what === 'clone' ? { clone: cloneAt(path) } : { folder: realPathOfAny(path) }),
  'restore.chooseClone': ({ id, clone }, { watched }) =>
    pick(id, { clone: cloneAt(knownRoot(watched.desk, clone)) }),
  'restore.run': ({ id, stamp }, context) =>
    upsert(underWay, id, () => run(id, stamp, context).finally(() => underWay.delete(id))),
} satisfies Actions;
