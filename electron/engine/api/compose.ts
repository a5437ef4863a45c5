import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import type { Draft } from '../../../shared/draft';
import type { Checked } from '../check/check';
import { mergedInto } from '../check/standing';
import { composeHandoff, writeHandoff, type Composed } from '../desk/compose';
import type { Desk } from '../desk/desk';
import { worktreeRootOf } from '../tasks/entry';
import { continuationOf } from '../views/continuation';
import { rowSummaryOf } from '../views/standing';
import type { Actions, Context } from './context';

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
  const tip = isAway && !mergedInto(check) && now?.commit;
  const head = context?.reader.head;
  if (root && (!tip || (head && (await context.reader.repo.apart(tip, head))?.behind === 0))) return root;
  throw new DeskError(
    'bad-input',
    `Nothing was written: its task is not checked out. ${rowSummaryOf(check)}. Check it out, or name the folder to continue in, as in: new . --from ${entry.id}`,
  );
}

async function compose(
  { repo, from, draft }: Input<'handoff.write'>,
  { door, signal }: Context,
): Promise<Composed> {
  if (from === undefined) return composeHandoff(door.desk(), door.folderOf(repo ?? '.'), draft, signal);
  const { desk, entry } = await door.find(from, 'newest');
  const { isUnreadable, problems } = entry.handoff;
  if (isUnreadable) throw new DeskError('bad-input', `It cannot be continued. ${problems[0]?.message ?? ''}`);
  const earlier = await desk.checkAfresh(entry.id);
  const folder = repo === undefined ? await worktreeWithTask(earlier) : door.folderOf(repo);
  return composeContinuation(desk, earlier, { folder, draft }, signal);
}

export const composeActions = {
  'handoff.write': async (input, context) => {
    const composed = await compose(input, context);
    const objections = composed.objections.map(({ text }) => text);
    const isRefused = composed.objections.some(
      ({ isGrave }) => input.despite === 'nothing' || (isGrave && input.despite === 'minor'),
    );
    if (isRefused) return { objections, written: null };
    const path = await writeHandoff(composed);
    return { objections, written: { ...(await context.door.takeIn(path)), path } };
  },
} satisfies Actions;
