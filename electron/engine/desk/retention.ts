// Decides how long snapshots, and our copies of handoffs, are kept.
import { linkStatOf } from '../base/files';
import type { Check } from '../check/check';
import { hasLostWork } from '../check/standing';
import { snapshotKey, type Baseline } from '../model/baseline';
import { isAccountedFor } from '../model/work';
import type { Entry } from '../tasks/entry';
import { locationOf } from '../tasks/find/locations';
import { expire, KEEP_MS, pruneSnapshots, type Need } from '../work/snapshots/prune';
import type { SnapshotStore } from '../work/snapshots/store';

/** Stops following a former handoff's work once that is committed, is in a later snapshot's care, or is old. */
export async function releaseFormer(
  store: SnapshotStore,
  entry: Entry,
  check: Check,
  neighbours: Entry[],
): Promise<boolean> {
  const { handoff, baseline } = entry;
  const key = snapshotKey(baseline);
  const { work } = check;
  if (!handoff.former || !key || !work || hasLostWork(entry, check)) return false;
  const takenAt = (other: Baseline): string => store.read(snapshotKey(other))?.takenAt ?? '';
  const isSucceeded = (): boolean =>
    neighbours.some(
      (other) => other.handoff.path === handoff.path && takenAt(other.baseline) > takenAt(baseline),
    );
  const isDue =
    !(Date.now() - Date.parse(takenAt(baseline)) < KEEP_MS) ||
    (work.fate === 'committed' && isAccountedFor(work)) ||
    (['in-tree', 'edited', 'committed'].includes(work.fate) && isSucceeded());
  if (isDue) await store.handoffs.remove(key);
  return isDue;
}

/**
 * `isWhole` says that `entries` are all there are. Otherwise only snapshots are read that none of them needs, and
 * that are not known to be `ofOthers`.
 */
export async function pruneFor(
  store: SnapshotStore,
  entries: Entry[],
  isWhole: boolean,
  ofOthers?: ReadonlySet<string | null>,
): Promise<void> {
  const keys = store.keys().filter((key) => !ofOthers?.has(key));
  if (keys.length === 0) return;
  const needed = new Set(
    entries.flatMap(({ state, baseline }) => (state === 'done' ? [] : snapshotKey(baseline))),
  );
  const read = new Set(entries.flatMap(({ handoff }) => (handoff.isUnreadable ? [] : handoff.path)));
  const recorded = new Set(
    entries.flatMap(({ baseline }) => (baseline.tree.kind === 'recorded' ? baseline.file : [])),
  );
  const isNeeded: Need = (key, { handoffPath: path, observation }) => {
    if (needed.has(key)) return true;
    // A server that did not answer may still have it.
    if (path === null) return observation && !read.has(null) ? null : false;
    // A file that exists but is not listed, or is damaged for now, is neither done nor gone.
    const isUnlisted = !(observation ? read : recorded).has(path) && linkStatOf(path) !== null;
    // A transcript stays where it is when its session goes on.
    return isUnlisted && !locationOf(path)?.format.traits?.isTranscript && (isWhole || null);
  };
  let isSweepDue = isWhole;
  for (const key of isWhole ? [] : keys.filter((each) => !needed.has(each) && !each.includes('.'))) {
    const snapshot = store.read(key);
    if (snapshot && (await expire(store, key, snapshot, isNeeded))) isSweepDue = true;
  }
  if (isSweepDue) await pruneSnapshots(store, isNeeded);
}
