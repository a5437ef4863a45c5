import { DeskError } from '../../../shared/api/errors';
import type { Draft, Written } from '../../../shared/draft';
import type { Checked } from '../check/check';
import { mergedInto } from '../check/standing';
import { composeHandoff, writeHandoff, type Composed } from '../desk/compose';
import { Desk } from '../desk/desk';
import { worktreeRootOf } from '../tasks/entry';
import { continuationOf } from '../views/continuation';
import { rowSummaryOf } from '../views/standing';
import type { Actions, Context } from './context';
import { checkAndPrune, existingFolder, loadNewest, loadTarget } from './targets';

/** A handoff for the repo around `folder` that continues `earlier`. */
export async function composeContinuation(
  desk: Desk,
  earlier: Checked,
  { folder, draft }: { folder: string; draft: Draft },
  signal: AbortSignal,
): Promise<Composed> {
  // Where git cannot read the folder, this names the cause best.
  const reader = await desk.checker.reader(folder, signal);
  return composeHandoff(desk, folder, draft, signal, await continuationOf(earlier, reader));
}

/** A new handoff records what is checked out, so it must not leave the commits of a parked task behind. */
async function worktreeWithTask({ entry, check, context }: Checked): Promise<string> {
  const root = worktreeRootOf(entry);
  const { isAway, now } = check.drift;
  const tip = isAway && !mergedInto(entry, check) && now?.commit;
  const head = context?.reader.head;
  if (root && (!tip || (head && (await context.reader.repo.apart(tip, head))?.behind === 0))) return root;
  throw new DeskError(
    'bad-input',
    `Nothing was written: its task is not checked out. ${rowSummaryOf(entry, check)}. Check it out, or name the folder to continue in, as in: new . --from ${entry.id}`,
  );
}

async function save(composed: Composed, isForced: boolean, context: Context): Promise<Written> {
  const objections = composed.objections.map(({ text }) => text);
  if (!isForced && composed.objections.some(({ isGrave }) => isGrave))
    throw new DeskError(
      'bad-input',
      ['Nothing was written.', ...objections, 'To write it anyway, add --force.'].join(' '),
    );
  const path = await writeHandoff(composed);
  // The handoff is written, so the caller must get its path whatever becomes of the snapshot.
  await loadTarget(path, context).then(checkAndPrune).catch(context.notices.report);
  return { path, objections };
}

export const composeActions = {
  'save.handoff': async ({ folder, draft, isForced = false }, context) => {
    const { notices, signal } = context;
    return save(
      await composeHandoff(new Desk({ notices }), existingFolder(folder), draft, signal),
      isForced,
      context,
    );
  },

  'save.continuation': async ({ from, folder: given, draft, isForced = false }, context) => {
    const { signal } = context;
    const { desk, entry } = await loadNewest(from, context);
    const { isUnreadable, problems } = entry.handoff;
    if (isUnreadable)
      throw new DeskError('bad-input', `It cannot be continued. ${problems[0]?.message ?? ''}`);
    const earlier = await desk.checkAfresh(entry.id);
    const folder = given === undefined ? await worktreeWithTask(earlier) : existingFolder(given);
    return save(await composeContinuation(desk, earlier, { folder, draft }, signal), isForced, context);
  },
} satisfies Actions;
