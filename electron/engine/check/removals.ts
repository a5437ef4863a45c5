// Whose a removal is, and whether it was part of carrying on.
import { isOpen } from '../../../shared/handoff';
import { wasRewoundAfter } from '../agents/rewind';
import { orNull } from '../base/files';
import { snapshotKey } from '../model/baseline';
import type { CheckpointHeader, Snapshot } from '../model/checkpoint';
import { wasIdle } from '../model/handoff';
import type { Departure, OwnRemoval, Removal } from '../model/work';
import { GitError } from '../repo/git/errors';
import { isClosedByDeletion, newestFirst, worktreeRootOf, type Entry } from '../tasks/entry';
import { notKeptIn } from '../work/checkpoints/not-kept';
import type { Stake } from '../work/checkpoints/sequels';
import type { CheckpointStore } from '../work/checkpoints/store';
import { removalsIn } from '../work/removals/removals';
import { sequelByNow, type Followed } from '../work/removals/sequels';
import type { Check } from './check';
import type { CheckContext } from './context';
import { courseOf, followedIn, rootsOf } from './courses';

/** About half of the work. */
const ALARM_SHARE = 0.5;
/** Less is only history, unless a handoff had it in its care. */
const ALARM_LINES = 20;
/** The same, where all that several turns had built goes at once. That is seldom a change taken back. */
const ALARM_LINES_OF_TURNS = 5;
const MAX_EARLIER_CHECKPOINTS = 50;

/** The one task that answers for it. Without one, the worktree's guard does. What only a snapshot shows stays with that one's revision. */
function ownerOf(
  { before }: Removal,
  isSeen: boolean,
  { neighbours, store }: CheckContext,
): Entry | undefined {
  const tasks = neighbours
    .filter((entry) => !entry.handoff.guards && !isClosedByDeletion(entry))
    .sort(newestFirst);
  const isAt = (key: string | null): boolean => store.pointers.read(key)?.checkpoint === before.id;
  const pointing = tasks.filter(
    (entry) =>
      isAt(snapshotKey(entry.baseline)) ||
      (isSeen && rootsOf(entry).includes(before.root) && entry.earlierSnapshots.some(isAt)),
  );
  const isHere = (entry: Entry): boolean => {
    const { branch, renamedFrom } = entry.baseline;
    const isOnBranch = branch === null || [branch, renamedFrom].includes(before.branch);
    return (
      isOpen(entry.state) &&
      !wasIdle(entry.handoff) &&
      isOnBranch &&
      entry.whereabouts.isWorktreeKnown &&
      rootsOf(entry).includes(before.root)
    );
  };
  return (
    tasks.find(({ state, mark }) => state === 'done' && mark.closedLosses?.includes(before.id)) ??
    pointing.find(({ state }) => isOpen(state)) ??
    pointing.find(({ state }) => state !== 'done') ??
    tasks.find(isHere) ??
    pointing[0]
  );
}

/** That of the revision which was the task's latest then, or else that of today's. */
function snapshotBefore(
  { order }: CheckpointHeader,
  { baseline, earlierSnapshots }: Entry,
  store: CheckpointStore,
): Snapshot | null {
  const own = store.snapshot(snapshotKey(baseline));
  if (own && (own.isApart || own.order <= order)) return own;
  for (const key of earlierSnapshots) {
    const earlier = store.snapshot(key);
    if (earlier && earlier.order <= order) return earlier;
  }
  return own;
}

/** How a removal stands to a task: whether the task was there by then, and whether it took what the handoff left. */
function bearingOn(
  { before, files }: Removal,
  task: Entry | undefined,
  store: CheckpointStore,
): { isOfTask: boolean; takesBaseline: boolean; wasAsLeft: boolean } {
  const snapshot = task && snapshotBefore(before, task, store);
  const left = new Map(snapshot?.files.map(({ path, hash }) => [path, hash]));
  const isSince = Boolean(snapshot && (snapshot.isApart || snapshot.order <= before.order));
  const isAsLeft = (): boolean => {
    const then = new Map(store.read(before.id)?.files.map(({ path, hash }) => [path, hash]));
    return then.size === snapshot?.listed && [...left].every(([path, hash]) => then.get(path) === hash);
  };
  return {
    isOfTask: isSince || (task !== undefined && !snapshot && task.baseline.sawUntil <= before.at),
    takesBaseline: isSince && files.some(({ path }) => left.has(path)),
    wasAsLeft: isSince && (snapshot?.id === before.id || isAsLeft()),
  };
}

/** What a transcript has shown is stored, since it grows past the part that we read, and is deleted in the end. */
function isRewound({ isRewind, idleSince, steps }: Removal, store: CheckpointStore): boolean {
  if (isRewind) return true;
  if (!idleSince || !wasRewoundAfter(idleSince)) return false;
  for (const id of steps) {
    const sequel = store.sequels.of(id);
    if (sequel) orNull(() => store.sequels.set(id, { ...sequel, isRewind: true }));
  }
  return true;
}

/** Whether one of its files held work already when an earlier turn began or ended. */
function spansTurns({ before, files }: Removal, store: CheckpointStore): boolean {
  const paths = new Set(files.map(({ path }) => path));
  for (const { id, at, event, lastEvent } of store.earlierAt(
    before.commit,
    before,
    MAX_EARLIER_CHECKPOINTS,
  )) {
    if (!store.read(id)?.files.some(({ path }) => paths.has(path))) return false;
    if (event || (lastEvent && lastEvent.at > at)) return true;
  }
  return false;
}

function isSmall(removal: Removal, store: CheckpointStore): boolean {
  const { weight, share, isAdvanced, isDebug } = removal;
  return (
    weight < ALARM_LINES &&
    (weight < ALARM_LINES_OF_TURNS || share < 1 || isAdvanced || isDebug || !spansTurns(removal, store))
  );
}

function isAlarm(
  removal: Removal,
  { isOfTask, takesBaseline, wasAsLeft }: ReturnType<typeof bearingOn>,
  store: CheckpointStore,
): boolean {
  const { before, how, share, turn, isAdvanced } = removal;
  // A formatter's run is often taken back. It is work only where a handoff left nothing else.
  if (removal.isFormatting) return takesBaseline && share === 1;
  if ((!isOfTask || (isAdvanced && !takesBaseline && how === 'put-back')) && isSmall(removal, store))
    return false;
  if (how !== 'put-back') return true;
  const wasPaused =
    isOfTask && !isAdvanced && !turn && (wasAsLeft || before.lastEvent?.cause === 'session-end');
  if (share < ALARM_SHARE && !wasPaused) return false;
  return wasAsLeft || !isRewound(removal, store);
}

/** Says how long the checkpoints before each removal must stay. Work in a stash or another worktree may yet be lost. */
function setStakes(followed: Followed[], stakes: Map<string, Stake>, store: CheckpointStore): void {
  const isUnsure = ({ found }: Departure): boolean =>
    found !== undefined &&
    found.fate !== 'lost' &&
    (found.fate !== 'unknown' || found.doubt?.kind === 'failed');
  for (const { before, sequel } of followed.filter(
    (each) =>
      (each.sequel.next || each.sequel.isWorktreeRemoved) &&
      each.sequel.departures.some(({ found }) => found),
  ))
    orNull(() =>
      store.sequels.setStake(
        before.id,
        sequel.departures.some(isUnsure) ? 'held' : (stakes.get(before.id) ?? 'removed'),
      ),
    );
}

type JudgedRemoval = OwnRemoval & { owner: Entry | undefined; isOfTask: boolean };

function judged(removal: Removal, isSeen: boolean, context: CheckContext): JudgedRemoval {
  const owner = ownerOf(removal, isSeen, context);
  const bearing = bearingOn(removal, owner, context.store);
  return { ...removal, owner, isOfTask: bearing.isOfTask, isAlarm: isAlarm(removal, bearing, context.store) };
}

function judgedIn(root: string, context: CheckContext): Promise<JudgedRemoval[]> {
  const { reader, store } = context;
  return reader.ask(`removals ${root}`, async () => {
    const followed = await followedIn(root, context);
    const all = removalsIn(followed, store).map((removal) => judged(removal, true, context));
    const stakeOf = ({ settled, owner, isAlarm, isOfTask }: JudgedRemoval): Stake =>
      settled || owner?.state === 'done' ? 'removed' : isAlarm ? 'held' : isOfTask ? 'kept' : 'removed';
    setStakes(
      followed,
      new Map(all.flatMap((each) => each.steps.map((id) => [id, stakeOf(each)] as const))),
      store,
    );
    return all;
  });
}

/** Lost files of the snapshot that no later checkpoint has seen go: it may lie in another worktree, or a commit was reset away. */
async function unseenRemoval(
  { work }: Check,
  seen: Removal[],
  context: CheckContext,
): Promise<JudgedRemoval[]> {
  const { store, whereabouts } = context;
  const snapshot = work?.isFromSnapshot ? context.snapshot() : null;
  if (!work || !snapshot) return [];
  const paths = new Set(
    seen.flatMap(({ before, files }) =>
      snapshot.isApart || before.order >= snapshot.order ? files.map(({ path }) => path) : [],
    ),
  );
  const fates = work.files.filter(
    ({ path, isSeenToGo }) => !paths.has(path) && !(isSeenToGo && context.isKept),
  );
  if (
    work.fate !== 'lost' &&
    work.fate !== 'unknown' &&
    !seen.some(({ before }) => before.id === snapshot.id)
  )
    orNull(() => store.sequels.unsettle(snapshot.id));
  if (!fates.some(({ fate }) => fate === 'lost')) return [];
  const course = courseOf(
    work.isRemoved ? (whereabouts.removedWorktree ?? '') : context.reader.root,
    context,
  );
  const sequel = await sequelByNow(snapshot, fates, course);
  return removalsIn([{ before: snapshot, sequel }], store).map((removal) => judged(removal, false, context));
}

/** Adds the removals that this entry answers for, and what could not be kept of its worktree. */
export async function withRemovals(entry: Entry, check: Check, context: CheckContext): Promise<Check> {
  const { store, isKept, reader } = context;
  const seen = (await Promise.all(rootsOf(entry).map((root) => judgedIn(root, context)))).flat();
  const unseen = await unseenRemoval(check, seen, context).catch((error: unknown) => {
    if (error instanceof GitError) return [];
    throw error;
  });
  const removals = [...seen, ...unseen]
    .filter(({ owner, isAlarm, isOfTask }) =>
      entry.handoff.guards ? !owner : owner?.id === entry.id && (isAlarm || isOfTask),
    )
    .sort((a, b) => b.before.order - a.before.order)
    .map((removal) => ({ ...removal, owner: undefined }));
  const root = isKept && worktreeRootOf(entry);
  return {
    ...check,
    removals,
    notKept: root ? reader.ask(`not kept ${root}`, () => notKeptIn(store, root)) : null,
  };
}
