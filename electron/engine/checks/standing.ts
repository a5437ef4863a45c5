// What a finished check comes to, once the user's own word on lost work is counted in.
import { DETACHED } from '../../../shared/handoff';
import type { Badge } from '../../../shared/verdict';
import { isParked } from '../model/drift';
import type { Entry } from '../tasks/entry';
import type { Check } from './check';
import { lossOf } from './loss';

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
