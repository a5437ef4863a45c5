// Decides how long snapshots, and our copies of handoffs, are kept.
import { linkStatOf, orNull } from '../base/files';
import type { Check } from '../check/check';
import { hasLostWork } from '../check/standing';
import { snapshotKey, type Baseline } from '../model/baseline';
import { isAccountedFor } from '../model/work';
import type { Entry } from '../tasks/entry';
import { locationOf } from '../tasks/find/locations';
import { KEEP_DAYS, type Need } from '../work/checkpoints/retention';
import type { CheckpointStore } from '../work/checkpoints/store';

/** Stops following a former handoff's work once that is committed, is in a later snapshot's care, or is old. */
export function releaseFormer(
  store: CheckpointStore,
  entry: Entry,
  check: Check,
  neighbours: Entry[],
): boolean {
  const { handoff, baseline } = entry;
  const key = snapshotKey(baseline);
  const { work } = check;
  if (!handoff.former || !check.removals || handoff.guards || !key || !work || hasLostWork(entry, check))
    return false;
  const takenAt = (other: Baseline): number => store.snapshot(snapshotKey(other))?.at ?? 0;
  const isSucceeded = (): boolean =>
    neighbours.some(
      (other) => other.handoff.path === handoff.path && takenAt(other.baseline) > takenAt(baseline),
    );
  const isDue =
    store.daysSince(store.pointers.read(key)?.checkpoint) >= KEEP_DAYS ||
    (work.fate === 'committed' && isAccountedFor(work)) ||
    (['in-tree', 'edited', 'committed'].includes(work.fate) && isSucceeded());
  return isDue && orNull(() => (store.handoffs.remove(key), true)) !== null;
}

/** `isWhole` says that `entries` are all there are. `ofOthers` are the snapshots of handoffs that were passed over. */
export function needOf(entries: Entry[], isWhole: boolean, ofOthers?: ReadonlySet<string | null>): Need {
  const needed = new Set(
    entries.flatMap(({ state, baseline }) => (state === 'done' ? [] : snapshotKey(baseline))),
  );
  const read = new Set(
    entries.flatMap(({ handoff }) => (handoff.isUnreadable || handoff.guards ? [] : handoff.path)),
  );
  const recorded = new Set(
    entries.flatMap(({ baseline }) => (baseline.tree.kind === 'recorded' ? baseline.file : [])),
  );
  return (key, { handoffPath: path, observation }) => {
    if (ofOthers?.has(key)) return null;
    if (needed.has(key)) return true;
    // A server that did not answer may still have it.
    if (path === null) return observation && !read.has(null) ? null : false;
    // A file that exists but is not listed, or is damaged for now, is neither done nor gone.
    const isUnlisted = !(observation ? read : recorded).has(path) && linkStatOf(path) !== null;
    // A transcript stays where it is when its session goes on.
    return isUnlisted && !locationOf(path)?.format.traits?.isTranscript && (isWhole || null);
  };
}
