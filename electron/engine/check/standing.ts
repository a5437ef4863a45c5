// What a finished check comes to. Lost work stands out until the user has rescued it, or dismissed it as meant.
import { DETACHED } from '../../../shared/handoff';
import type { Badge } from '../../../shared/verdict';
import { snapshotKey } from '../model/baseline';
import { isParked } from '../model/drift';
import type { Loss, Removal } from '../model/work';
import type { Entry } from '../tasks/entry';
import type { CheckpointStore } from '../work/checkpoints/store';
import type { Check } from './check';

/** The alarm to show and to rescue: the newest that is open, or else the newest that the user has dealt with. */
export function alarmOf(check: Check | null): Removal | null {
  const alarms = check?.removals?.filter(({ isAlarm }) => isAlarm) ?? [];
  return alarms.find(({ settled }) => !settled) ?? alarms[0] ?? null;
}

export function lossOf(check: Check | null): Loss {
  const alarm = alarmOf(check);
  return alarm && (alarm.settled ?? 'open');
}

export const hasLostWork = (entry: Entry, check: Check | null): boolean =>
  entry.state !== 'done' && lossOf(check) === 'open';

/** The alarm that its row shows. */
export const shownAlarm = (entry: Entry, check: Check | null): Removal | null =>
  hasLostWork(entry, check) ? alarmOf(check) : null;

/** The base that holds the whole task. Uncommitted work that did not go in keeps it open, unless its loss was meant. */
export function mergedInto(check: Check | null): string | null {
  const loss = lossOf(check);
  return check?.merge?.hasAllWork && (loss === null || loss === 'dismissed') ? check.merge.into : null;
}

/** Null for a task that had no branch. */
export function mergedBranchOf({ baseline: { branch, branchWork } }: Check): string | null {
  return branchWork?.branch ?? (branch === DETACHED ? null : branch);
}

export function badgeOf(check: Check | null): Badge {
  if (!check || check.isOutdated) return 'checking';
  if (mergedInto(check)) return 'merged';
  return isParked(check.drift) ? 'parked' : check.drift.verdict;
}

/** Whether its work is followed, so that a loss would show. */
export const isGuarded = (
  { state, baseline, handoff: { guards } }: Entry,
  store: CheckpointStore,
): boolean =>
  guards ? store.isAtStake(guards.root) : state !== 'done' && store.pointers.has(snapshotKey(baseline));

export const openAlarms = (check: Check): Removal[] =>
  check.removals?.filter(({ isAlarm, settled }) => isAlarm && !settled) ?? [];
