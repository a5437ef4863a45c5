// What a finished check comes to. Lost work stands out until the user has rescued it, or dismissed its loss.
import { DETACHED } from '../../../shared/handoff';
import type { Badge } from '../../../shared/verdict';
import { isOrdinary, isParked } from '../model/drift';
import { NOTHING_STALE, type Staleness } from '../model/stale';
import type { Finish } from '../model/task';
import type { Loss, Removal } from '../model/work';
import type { Entry } from '../tasks/entry';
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

/** The base that holds the whole task. Uncommitted work that did not go in keeps it open, unless its loss was dismissed. */
export function mergedInto(check: Check | null): string | null {
  const loss = lossOf(check);
  return check?.merge?.hasAllWork && (loss === null || loss === 'dismissed') ? check.merge.into : null;
}

/** Why it looks finished. Nothing does while its work is lost. */
export function finishOf(check: Check | null): Finish | null {
  if (!check || lossOf(check) === 'open') return null;
  const { branch, branchWork } = check.baseline;
  const into = mergedInto(check);
  if (into)
    return { kind: 'merged', into, branch: branchWork?.branch ?? (branch === DETACHED ? null : branch) };
  return check.pushed ?? (check.handoff.saysDone ? { kind: 'says-so' } : null);
}

export const staleOf = (check: Check | null): Staleness => check?.stale ?? NOTHING_STALE;

/** Its branch was here and is gone, and no work of it waits. Deleting a branch is how a task is given up. */
function isAbandoned({ drift, branchFacts, work }: Check): boolean {
  const isWorkWaiting = work?.fate === 'in-tree' || work?.fate === 'edited' || work?.fate === 'stashed';
  return drift.reasons[0]?.kind === 'branch-gone' && Boolean(branchFacts?.wasDeleted) && !isWorkWaiting;
}

/** mstack's verdict asks for a decision after any rewrite, but one that kept every patch is ordinary drift. */
export const isCleanRebase = ({ drift: { reasons, branch } }: Check): boolean =>
  branch !== 'changed' && reasons.some(({ kind }) => kind === 'rebased') && reasons.every(isOrdinary);

export function badgeOf(check: Check | null): Badge {
  if (!check || check.isOutdated) return 'checking';
  if (finishOf(check)) return 'finished';
  if (isAbandoned(check)) return 'deleted';
  const { drift, absence } = check;
  const verdict = isCleanRebase(check) ? 'drifted' : drift.verdict;
  return isParked(drift) || (absence && (verdict === 'in-sync' || verdict === 'drifted'))
    ? 'parked'
    : verdict;
}

export const openAlarms = (check: Check): Removal[] =>
  check.removals?.filter(({ isAlarm, settled }) => isAlarm && !settled) ?? [];
