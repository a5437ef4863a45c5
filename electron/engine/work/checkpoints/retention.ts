// Which checkpoints go, by age and for room.
import { isFolder } from '../../base/files';
import { DAY_MS } from '../../base/time';
import type { Pointer } from '../../model/checkpoint';
import { STAKES } from './sequels';
import { daysBetween, type CheckpointStore, type Clock } from './store';

/** How long a done task's snapshot stays, and removed work that is settled or only history. */
export const KEEP_DAYS = 30;
/** Past each age in days, one checkpoint stands for a span of that many. */
const THINNING = [
  { age: 90, span: Infinity },
  { age: KEEP_DAYS, span: 7 },
  { age: 7, span: 1 },
];
/** So that the next checkpoint need not make room again. */
const FILL_AFTER_DROPPING = 0.9;
const DROPPED_AT_ONCE = 0.1;

const THINNING_EVERY_DAYS = 1 / 4;

interface Row {
  id: string;
  root: string;
  branch: string | null;
  at: number;
  day: number;
  stake: number;
  listed: number;
  isApart: number;
}

/** Oldest first, all but open tasks' baselines and newest checkpoints, and work that is held. */
function droppable({ db }: CheckpointStore): (Row & { isNewest: boolean })[] {
  const rows = db.rows<Row>(
    `SELECT id, root, day, stake, listed, isApart, header ->> 'branch' AS branch, header ->> 'at' AS at
     FROM checkpoints ORDER BY place`,
  );
  const needed = new Set(
    db
      .rows<{ checkpoint: string }>('SELECT checkpoint FROM pointers WHERE unneededSince IS NULL')
      .map(({ checkpoint }) => checkpoint),
  );
  const taskOf = ({ root, branch }: Row): string => `${branch} ${root}`;
  const inLine = rows.filter(({ isApart }) => !isApart);
  const newestOfTask = new Map(inLine.map((row) => [taskOf(row), row.id]));
  const newest = new Map(inLine.map((row) => [row.root, row.id]));
  for (const row of rows.filter(({ id }) => needed.has(id)))
    for (const id of [newestOfTask.get(taskOf(row)), newest.get(row.root)]) if (id) needed.add(id);
  return rows
    .filter(({ id, stake }) => !needed.has(id) && stake < STAKES.kept)
    .map((row) => ({ ...row, isNewest: newest.get(row.root) === row.id }));
}

function drop(store: CheckpointStore, rows: Row[]): void {
  if (rows.length === 0) return;
  const { db, contents, pointers } = store;
  const ids = new Set(rows.map(({ id }) => id));
  for (const { key, pointer } of pointers.all()) if (ids.has(pointer.checkpoint)) pointers.remove(key);
  db.run('DELETE FROM checkpoints WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify([...ids]));
  const pages = db.rows<{ value: string }>('SELECT DISTINCT value FROM checkpoints, json_each(pages)');
  contents.sweep(pages.map(({ value }) => value));
}

/** A worktree's newest checkpoint stays, since a wipe is seen against it. */
const isSpare = ({ isNewest }: { isNewest: boolean }): boolean => !isNewest;

export const needsRoom = (store: CheckpointStore): boolean =>
  store.db.bytes > store.limits.totalBytes && droppable(store).some(isSpare);

/** Drops the oldest until the store is within its limit. It never refuses new work, and may stay over. */
export function makeRoom(store: CheckpointStore): void {
  if (store.db.bytes <= store.limits.totalBytes) return;
  for (let isAny = true; isAny && store.db.bytes > store.limits.totalBytes * FILL_AFTER_DROPPING;) {
    isAny = store.db.write(() => {
      const rows = droppable(store).filter(isSpare);
      drop(store, rows.slice(0, Math.ceil(rows.length * DROPPED_AT_ONCE)));
      return rows.length > 0;
    });
  }
}

/** Null where the caller cannot tell. */
export type Need = (key: string, pointer: Pointer) => boolean | null;

/** Notes which handoffs still need their snapshots, in these repos or with null in all, and now and then thins out what is old. */
export function prune(
  store: CheckpointStore,
  isNeeded: Need,
  repos: string[] | null = null,
  at = Date.now(),
): void {
  const { db, pointers } = store;
  const now = store.clock(at);
  const changed = pointers
    .all(repos)
    .filter(({ key, pointer, unneededSince }) => isNeeded(key, pointer) === (unneededSince !== null));
  if (changed.length > 0)
    db.write(() =>
      changed.forEach(({ key, unneededSince }) => pointers.setUnneededSince(key, unneededSince ? null : now)),
    );

  if (store.bytes === 0 || now.day - (store.note<number>('thinned') ?? 0) < THINNING_EVERY_DAYS) return;
  db.write(() => {
    store.setNote('thinned', store.tick(at).day);
    for (const { key, unneededSince } of pointers.all())
      if (unneededSince && daysBetween(unneededSince, now) >= KEEP_DAYS) pointers.remove(key);
    drop(store, thinnedOut(store, now));
  });
}

function thinnedOut(store: CheckpointStore, now: Clock): Row[] {
  const pointedAt = new Set(store.pointers.all().map(({ pointer }) => pointer.checkpoint));
  const spans = new Set<string>();
  return droppable(store)
    .reverse()
    .filter((row) => {
      const days = daysBetween(row, now);
      const { span } = THINNING.find(({ age }) => days >= age) ?? {};
      if (!span || pointedAt.has(row.id) || (row.stake > 0 && days < KEEP_DAYS)) return false;
      if (span === Infinity) return !(row.isNewest && row.listed > 0 && isFolder(row.root));
      const name = `${row.root} ${row.branch} ${span} ${Math.floor(row.at / DAY_MS / span)}`;
      return row.isApart ? days >= KEEP_DAYS : !row.isNewest && (spans.has(name) || !spans.add(name));
    });
}
