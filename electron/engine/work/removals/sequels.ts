// Follows a worktree's checkpoints from one to the next, and the last one to now. What cannot change again is stored.
import { orNull } from '../../base/files';
import type { AgentEvent, Checkpoint, CheckpointHeader, KeptFile } from '../../model/checkpoint';
import type { Departure, FileFate, Sequel } from '../../model/work';
import { changesToSeek } from '../changes';
import { STAKES } from '../checkpoints/sequels';
import { followFiles } from '../follow';
import { lineagesAfter } from '../lineage';
import { pathsToKeep } from '../own-work';
import { nextOn, subjectOn, workIn, type Course } from './course';
import { backIn, seek, weighed } from './departures';
import { compareNeighbours, differing, type Compared, type Neighbours } from './neighbours';

export interface Followed {
  before: CheckpointHeader;
  sequel: Sequel;
}

const PAIRS_AT_ONCE = 100;
/** So many of the newest that have work outside any commit are searched for again at each check. */
const MAX_SOUGHT_AGAIN = 8;
/** An interrupted turn sends no event at its end. */
const LONGEST_TURN_MS = 6 * 3_600_000;
const MAX_REWOUND_CHECKPOINTS = 50;

/** The turn in which the tree left that state, where the events show one. */
function turnAfter(
  { lastEvent }: CheckpointHeader,
  next: Pick<CheckpointHeader, 'at' | 'event'>,
): AgentEvent | null {
  if (next.event) return next.event.cause === 'turn-end' ? next.event : null;
  return lastEvent?.cause === 'turn-start' && next.at - lastEvent.at < LONGEST_TURN_MS ? lastEvent : null;
}

/** Git can only put a file back as it was committed. An earlier turn's version comes from the agent's own undo. */
function isRewind([before, after]: Neighbours, course: Course): boolean {
  const { store } = course;
  const earlierPaths = new Set(before.files.map(({ path }) => path));
  if (!differing(after, before, course).some(({ path }) => earlierPaths.has(path))) return false;
  for (const header of store.earlierAt(after.commit, before, MAX_REWOUND_CHECKPOINTS)) {
    const earlier = header.listed === after.listed && store.read(header.id);
    if (earlier && differing(earlier, after, course).length === 0) return true;
  }
  return false;
}

async function sequelOf(
  pair: Neighbours,
  { committed, missing, isAdvanced }: Compared,
  course: Course,
): Promise<Sequel> {
  const [before, after] = pair;
  const turn = turnAfter(before, after);
  const sequel: Sequel = {
    next: { id: after.id, at: after.at },
    turn,
    isAdvanced,
    weight: 0,
    departures: committed.map((path) => ({ path })),
    soughtUntil: before.order,
  };
  if (missing.length === 0) return sequel;
  const { departures, soughtUntil } = await seek(
    { before, after, departures: missing.map(({ path }) => ({ path })), soughtUntil: before.order },
    course,
  );
  const isBetweenTurns = !turn && before.lastEvent !== null && before.lastEvent.cause !== 'session-end';
  return {
    ...sequel,
    ...(await weighed(before, [...sequel.departures, ...departures], course)),
    soughtUntil,
    isRewind: isBetweenTurns && isRewind(pair, course),
    idleSince: (isBetweenTurns && before.lastEvent) || undefined,
  };
}

/** What the checkpoint has lost by now, given its files' fates. */
export async function sequelByNow(before: Checkpoint, fates: FileFate[], course: Course): Promise<Sequel> {
  const { reader, removed } = course;
  const work = new Set(workIn(before, course).map(({ path }) => path));
  const lost = fates.filter(({ fate, path }) => fate === 'lost' && work.has(path));
  const known = new Set(before.files.map(({ path }) => path));
  const hasNewFile = async (): Promise<boolean> =>
    !removed && workIn({ files: await pathsToKeep(reader) }, course).some(({ path }) => !known.has(path));
  const turn = turnAfter(before, { at: Date.now(), event: null });
  return {
    ...(await weighed(
      before,
      lost.map((found) => ({ path: found.path, found })),
      course,
    )),
    next: null,
    turn,
    isAdvanced:
      lost.length > 0 &&
      (fates.some(({ fate }) => fate === 'edited' || fate === 'committed') || (await hasNewFile())),
    isWorktreeRemoved: removed !== null,
    soughtUntil: before.order,
  };
}

/** The fates of some of a checkpoint's files, with nothing known of what came between. */
const followToNow = (checkpoint: Checkpoint, files: KeptFile[], course: Course): Promise<FileFate[]> =>
  followFiles(
    files,
    subjectOn(course, checkpoint, lineagesAfter(checkpoint, course.reader, course.removed !== null)),
    course.store,
  );

/** A store that cannot be written costs only the same work again. */
function save(followed: Followed[], { store }: Course): void {
  if (followed.length > 0)
    orNull(() =>
      store.db.write(() => followed.forEach(({ before, sequel }) => store.sequels.set(before.id, sequel))),
    );
}

async function followNew(course: Course): Promise<Followed[]> {
  const { store, root } = course;
  const headers = store.unfollowed(root);
  const all: Followed[] = [];
  for (let start = 0; start < headers.length; start += PAIRS_AT_ONCE) {
    const pairs = headers.slice(start, start + PAIRS_AT_ONCE).flatMap((header): Neighbours[] => {
      const next = nextOn(course, header);
      const [before, after] = next ? [header, next].map(({ id }) => store.read(id)) : [];
      // One that is still being read may gain files.
      return before && after && !(after.isUnfinished && after.omitsOwn && !store.next(after))
        ? [[before, after]]
        : [];
    });
    const compared = await compareNeighbours(pairs, course);
    const followed: Followed[] = [];
    for (const [index, pair] of pairs.entries())
      if (compared[index])
        followed.push({ before: pair[0], sequel: await sequelOf(pair, compared[index], course) });
    save(followed, course);
    all.push(...followed);
  }
  return all;
}

/** A stash can be dropped, and lost work can come back. */
async function followAgain({ before: header, sequel }: Followed, course: Course): Promise<Followed> {
  const before = course.store.read(header.id);
  if (!before) return { before: header, sequel };
  const open = sequel.departures.filter(({ found }) => found);
  const { departures, soughtUntil } = await seek(
    { before, departures: open, soughtUntil: sequel.soughtUntil },
    course,
  );
  const next = {
    ...sequel,
    soughtUntil,
    departures: [...sequel.departures.filter(({ found }) => !found), ...departures],
  };
  const followed = { before: header, sequel: next };
  if (JSON.stringify(next) !== JSON.stringify(sequel)) save([followed], course);
  return followed;
}

/** A removed worktree gets no further checkpoint, so what became of its last one is stored like any other. */
async function followRemoved(before: Checkpoint, fates: FileFate[], course: Course): Promise<Followed> {
  const pathsWhere = (isCommitted: boolean): Departure[] =>
    fates.flatMap(({ path, fate }) => ((fate === 'committed') === isCommitted ? { path } : []));
  const { departures, soughtUntil } = await seek(
    { before, departures: pathsWhere(false), soughtUntil: before.order },
    course,
  );
  const sequel = {
    ...(await sequelByNow(before, [], course)),
    ...(await weighed(before, [...pathsWhere(true), ...departures], course)),
    soughtUntil,
  };
  save([{ before, sequel }], course);
  return { before, sequel };
}

async function followLast(course: Course): Promise<Followed[]> {
  const { store, root, reader, removed } = course;
  const header = store.unfollowed(root).findLast(({ listed }) => listed > 0);
  const before = header && !nextOn(course, header) && store.read(header.id);
  if (!before) return [];
  const fates = await followToNow(before, workIn(before, course), course);
  if (removed) return [await followRemoved(before, fates, course)];

  // It may have been restored in another worktree, and have gone on there.
  const lost = new Set(fates.flatMap(({ path, fate }) => (fate === 'lost' ? path : [])));
  const later = lost.size > 0 ? store.inRepoAfter(reader.repo.key, before.order) : [];
  const files = later.length > 0 ? before.files.filter(({ path }) => lost.has(path)) : [];
  const back = await backIn(later, await changesToSeek(files, before, store, reader), new Set(), course);
  return [
    {
      before,
      sequel: await sequelByNow(
        before,
        fates.filter(({ path }) => !back.has(path)),
        course,
      ),
    },
  ];
}

/** Oldest first, those whose work may be lost. With `isCurrent` false, no checkpoints are taken, and the last is stale. */
export async function followCourse(course: Course, isCurrent: boolean): Promise<Followed[]> {
  const { store, root } = course;
  const stored = store.sequels.inWorktree(root, 'at-stake');
  const isOpen = ({ before, stake }: (typeof stored)[number]): boolean =>
    stake === STAKES.held || store.sequels.settledOf(before.id).rescued !== undefined;
  const again = new Set(stored.filter(isOpen).slice(-MAX_SOUGHT_AGAIN));
  const all: Followed[] = [];
  for (const each of stored) all.push(again.has(each) ? await followAgain(each, course) : each);
  all.push(...(await followNew(course)), ...(isCurrent ? await followLast(course) : []));
  return all.sort((a, b) => a.before.order - b.before.order);
}
