import { DeskError } from '../../../shared/api/errors';
import type { Draft } from '../../../shared/draft';
import { mergedInto } from '../checks/standing';
import { readRepoFacts } from '../compose/facts';
import { writeHandoff } from '../compose/write';
import { Desk, type Checked } from '../desk/desk';
import { knownRoot, pathId } from '../desk/places';
import { countApart } from '../git/history';
import { worktreeOf } from '../tasks/entry';
import { continuationOf } from '../views/continuation';
import { rowSummaryOf } from '../views/standing';
import type { Actions, Context } from './context';
import { openPath } from './places';
import { checkAndKeep, existingFolder, loadNewest, loadTarget } from './targets';

/** Writes a handoff for the repo around `folder` that continues `earlier`, and gives its path. */
export async function continueHandoff(
  desk: Desk,
  earlier: Checked,
  { folder, draft }: { folder: string; draft: Draft },
  signal: AbortSignal,
): Promise<string> {
  // Where git cannot read the folder, this names the cause best.
  const { worktree } = await desk.checker.reader(folder, signal);
  return writeHandoff(desk, folder, draft, signal, await continuationOf(earlier, worktree));
}

/** A new handoff records what is checked out, so it must not leave the commits of a parked task behind. */
async function worktreeWithTask({ entry, check }: Checked, signal: AbortSignal): Promise<string> {
  const root = worktreeOf(entry);
  const { isAway, now } = check.drift;
  const tip = isAway && !mergedInto(entry, check) && now?.commit;
  if (root && (!tip || (await countApart({ root, signal }, tip, 'HEAD')).behind === 0)) return root;
  throw new DeskError(
    'bad-input',
    `Nothing was written: its task is not checked out. ${rowSummaryOf(entry, check)}. Check it out, or name the folder to continue in, as in: new . --from ${entry.id}`,
  );
}

/** The handoff is written, so the caller must get its path whatever becomes of the snapshot. */
async function withSnapshot(path: string, context: Context): Promise<string> {
  await loadTarget(path, context).then(checkAndKeep).catch(context.notices.report);
  return path;
}

export const composeActions = {
  'compose.repos': (_, { watched }) =>
    [...watched.desk.catalog.finder.checkouts.keys()].sort().map((path) => ({ id: pathId(path), path })),

  'compose.facts': ({ repo }, { watched: { desk }, signal }) =>
    readRepoFacts(desk, knownRoot(desk, repo), signal),

  'compose.write': async ({ repo, draft }, { watched, signal }) => {
    const path = await writeHandoff(watched.desk, knownRoot(watched.desk, repo), draft, signal);
    const added = await openPath(watched, path);
    if (added.id) await watched.monitor.checkAfresh(added.id).catch(watched.desk.notices.report);
    return added;
  },

  'save.handoff': async ({ folder, draft }, context) => {
    const { notices, signal } = context;
    const path = await writeHandoff(new Desk({ notices }), existingFolder(folder), draft, signal);
    return withSnapshot(path, context);
  },

  'save.continuation': async ({ from, folder: given, draft }, context) => {
    const { signal } = context;
    const { desk, entry } = await loadNewest(from, context);
    const { isUnreadable, problems } = entry.handoff;
    if (isUnreadable)
      throw new DeskError('bad-input', `It cannot be continued. ${problems[0]?.message ?? ''}`);
    const earlier = await desk.checkAfresh(entry.id);
    const folder = given === undefined ? await worktreeWithTask(earlier, signal) : existingFolder(given);
    return withSnapshot(await continueHandoff(desk, earlier, { folder, draft }, signal), context);
  },
} satisfies Actions;
