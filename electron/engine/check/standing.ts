// What a finished check comes to. Lost work stands out until the user has rescued it, or dismissed it as meant.
import { DETACHED } from '../../../shared/handoff';
import type { Badge } from '../../../shared/verdict';
import { snapshotKey } from '../model/baseline';
import { isParked } from '../model/drift';
import { lostFiles, type Loss } from '../model/work';
import type { Entry } from '../tasks/entry';
import type { SnapshotStore } from '../work/snapshots/store';
import type { Check } from './check';

/** It goes by path, so a file that is lost later stands out again. */
export function lossOf({ mark }: Entry, check: Check | null): Loss {
  const paths = lostFiles(check?.work ?? null).map(({ path }) => path);
  if (paths.length === 0) return null;
  const [rescued, dismissed] = [new Set(mark?.rescuedPaths), new Set(mark?.dismissedPaths)];
  if (paths.every((path) => rescued.has(path))) return 'rescued';
  return paths.every((path) => rescued.has(path) || dismissed.has(path)) ? 'dismissed' : 'open';
}

export const hasLostWork = (entry: Entry, check: Check | null): boolean =>
  entry.state !== 'done' && lossOf(entry, check) === 'open';

/** The base that holds the whole task. Uncommitted work that did not go in keeps it open, unless its loss was meant. */
export function mergedInto(entry: Entry, check: Check | null): string | null {
  const loss = lossOf(entry, check);
  return check?.merge?.hasAllWork && (loss === null || loss === 'dismissed') ? check.merge.into : null;
}

/** Null for a task that had no branch. */
export function mergedBranchOf({ baseline: { branch, branchWork } }: Check): string | null {
  return branchWork?.branch ?? (branch === DETACHED ? null : branch);
}

export function badgeOf(entry: Entry, check: Check | null): Badge {
  if (!check || check.isOutdated) return 'checking';
  if (mergedInto(entry, check)) return 'merged';
  return isParked(check.drift) ? 'parked' : check.drift.verdict;
}

/** Whether its work is followed, so that a loss would show. */
export const isGuarded = ({ state, baseline }: Entry, snapshots: SnapshotStore): boolean =>
  state !== 'done' && snapshots.has(snapshotKey(baseline));
