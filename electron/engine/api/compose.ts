import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import type { Draft, RepoFacts } from '../../../shared/draft';
import type { Checked } from '../check/check';
import { mergedInto } from '../check/standing';
import {
  composeHandoff,
  entriesContinuedBy,
  readRepoFacts,
  withParkedBranch,
  writeHandoff,
  type Composed,
} from '../desk/compose';
import type { Desk } from '../desk/desk';
import { worktreeRootOf } from '../tasks/entry';
import { continuationOf } from '../views/continuation';
import { rowSummaryOf } from '../views/standing';
import type { Actions, Context } from './context';

/** A session's work goes on where its branch is, or else on that branch as it was left, and never on what is checked out instead. */
async function factsForSession(
  desk: Desk,
  { entry, check }: Checked,
  here: RepoFacts,
  signal: AbortSignal,
): Promise<RepoFacts> {
  const { repo } = await desk.checker.reader(here.root, signal);
  const { branch } = check.baseline;
  const [tip] = branch && repo.key === entry.repo?.key ? repo.tipsOf(branch) : [];
  if (!branch || !tip || branch === here.branch || mergedInto(check)) return here;
  const holder = repo.worktrees.find((worktree) => repo.branchAt(worktree) === branch);
  if (holder) return readRepoFacts(desk, holder.root, signal);
  // The user has made a branch for its uncommitted work.
  const wasTakenAlong = check.work?.fate === 'in-tree' && here.commit === tip && !repo.isShared(here.branch);
  return wasTakenAlong
    ? here
    : withParkedBranch(here, { branch, tip, snapshot: desk.snapshotOf(entry) }, repo);
}

/** A handoff for the repo around `folder` that continues `earlier`. */
export async function composeContinuation(
  desk: Desk,
  earlier: Checked,
  { folder, draft, isBrief = false }: { folder: string; draft: Draft; isBrief?: boolean },
  signal: AbortSignal,
): Promise<Composed> {
  const { session } = earlier.entry.handoff;
  if (isBrief && !session)
    throw new DeskError(
      'bad-input',
      'Nothing was written: --goal-and-state works only when you continue a session.',
    );
  const here = await readRepoFacts(desk, folder, signal);
  const facts = session ? await factsForSession(desk, earlier, here, signal) : here;
  return composeHandoff(
    facts,
    draft,
    await continuationOf(earlier, { root: facts.root, signal }, facts.commit, isBrief),
  );
}

/** A new handoff records what is checked out, so it must not leave the commits of a parked task behind. */
async function worktreeWithTask({ entry, check, context }: Checked): Promise<string> {
  const root = worktreeRootOf(entry);
  const { isAway, now } = check.drift;
  const tip = isAway && !entry.handoff.session && !mergedInto(check) && now?.commit;
  const head = context?.reader.head;
  if (root && (!tip || (head && (await context.reader.repo.apart(tip, head))?.behind === 0))) return root;
  throw new DeskError(
    'bad-input',
    `Nothing was written: its task is not checked out. ${rowSummaryOf(check)}. Check it out, or name the folder to continue in, as in: new . --from ${entry.id}`,
  );
}

async function compose(
  { repo, from, draft, isBrief }: Input<'handoff.write'>,
  { door, signal }: Context,
): Promise<Composed> {
  if (from === undefined)
    return composeHandoff(await readRepoFacts(door.desk(), door.folderOf(repo ?? '.'), signal), draft);
  const { desk, entry } = await door.find(from, 'newest');
  const { isUnreadable, problems } = entry.handoff;
  if (isUnreadable) throw new DeskError('bad-input', `It cannot be continued. ${problems[0]?.message ?? ''}`);
  const earlier = await desk.checkAfresh(entry.id);
  const folder = repo === undefined ? await worktreeWithTask(earlier) : door.folderOf(repo);
  return composeContinuation(desk, earlier, { folder, draft, isBrief }, signal);
}

/** One that is ruled out may leave its place to the next, so it goes on until there is none. */
async function keepApart(desk: Desk, composed: Composed): Promise<void> {
  const marked = new Set<string>();
  for (;;) {
    const ids = (await entriesContinuedBy(desk, composed)).flatMap(({ id }) => (marked.has(id) ? [] : id));
    if (ids.length === 0) return;
    for (const id of ids) marked.add(id);
    await desk.mark(ids, ({ apartFrom = [] }) => ({
      apartFrom: [...new Set([...apartFrom, composed.stem])],
    }));
  }
}

export const composeActions = {
  'handoff.write': async (input, context) => {
    const composed = await compose(input, context);
    const objections = composed.objections.map(({ text }) => text);
    const isRefused = composed.objections.some(
      ({ isGrave }) => input.despite === 'nothing' || (isGrave && input.despite === 'minor'),
    );
    if (isRefused) return { objections, written: null, masked: null };
    if (input.keepsBoth) await keepApart(context.door.desk(), composed);
    const path = await writeHandoff(composed);
    return { objections, masked: composed.masked, written: { ...(await context.door.takeIn(path)), path } };
  },
} satisfies Actions;
