import { basename } from 'node:path';
import { isOpen, type Problem } from '../../../shared/handoff';
import type { Row } from '../../../shared/rows';
import { isFolder } from '../base/files';
import type { Check } from '../check/check';
import { alarmOf, badgeOf, finishOf, hasLostWork, staleOf } from '../check/standing';
import type { Desk } from '../desk/desk';
import { snapshotKey } from '../model/baseline';
import { timeOf, wasIdle } from '../model/handoff';
import { stashesOf } from '../model/work';
import { isSnoozed, questionsOf, touchedAt, worktreeRootOf, type Entry } from '../tasks/entry';
import { runningNames } from './agents';
import { hasPrompt } from './prompt';
import { rowSummaryOf } from './standing';
import { driftFact } from './wording/fact';
import { notKeptSentence } from './wording/loss';
import { absenceFact, finishFact } from './wording/task';
import { lossFact, lossSummary } from './wording/work';

export const problemsOf = ({ handoff }: Entry, check: Check | null): Problem[] => [
  ...handoff.problems,
  ...(check?.problems ?? []),
];

/** Work with no handoff has a row only while it is lost, and so has a session that we have kept. */
export function hasRow(entry: Entry, check: Check | null): boolean {
  const { handoff, kept, state } = entry;
  if (hasLostWork(entry, check)) return true;
  if (!handoff.session || !isOpen(state)) return !handoff.guards;
  return !kept && (!wasIdle(handoff) || Boolean(check?.hasWorkLeft));
}

function factOf(check: Check): string {
  const { absence, drift, remote } = check;
  const finish = finishOf(check);
  if (finish) return finishFact(finish);
  const badge = badgeOf(check);
  if (badge === 'deleted') return 'We found no merge';
  if (absence && absence.kind !== 'other-branch' && badge === 'parked') return absenceFact(absence);
  if ((badge === 'parked' || badge === 'drifted') && stashesOf(check.work).length > 0)
    return 'Its changes are stashed';
  const fact = driftFact(drift, staleOf(check), remote);
  // That is all that Parked means.
  return badge === 'parked' && drift.reasons.length === 1 && staleOf(check).files.length === 0 ? '' : fact;
}

/** Without a checkpoint we cannot tell whose files a changed tree is about, so they count as the task's. */
function isTouched({ store }: Desk, check: Check): boolean {
  const { baseline, drift } = check;
  const { tree } = baseline;
  const hadWork = tree.kind === 'unknown' || !tree.isClean;
  const isUntold =
    drift.tree === 'changed' && !drift.isAway && hadWork && !store.pointers.has(snapshotKey(baseline));
  return !finishOf(check) && (staleOf(check).files.length > 0 || isUntold);
}

export function rowOf(desk: Desk, entry: Entry, check: Check | null): Row {
  const { id, handoff, repo, state, supersededBy } = entry;
  const drift = check?.isOutdated ? null : check?.drift;
  const isLost = hasLostWork(entry, check);
  const alarm = alarmOf(check);
  const lost = alarm?.files ?? [];
  // Work with no handoff is known by its loss.
  const alone = handoff.guards && alarm;
  const time = alone ? (alone.until ?? alone.since) : timeOf(handoff);
  const worktree = handoff.guards?.root ?? worktreeRootOf(entry);
  const unanswered = finishOf(check) ? [] : questionsOf(entry).filter(({ answer }) => answer === null);
  return {
    id,
    task: entry.revision.task,
    format: handoff.format,
    revision: handoff.revision,
    title: (entry.begunFrom?.handoff ?? handoff).title,
    time: new Date(time).toISOString(),
    repo,
    branch: alone ? alone.before.branch : entry.baseline.branch && (check ?? entry).baseline.branch,
    worktreeName: worktree && worktree !== repo?.path ? basename(worktree) : null,
    state: alone ? 'pending' : state,
    supersededBy,
    badge: badgeOf(check),
    basis: drift?.basis ?? 'fingerprint',
    isObserved: Boolean(drift?.observedAt),
    isTouched: Boolean(check && drift && isTouched(desk, check)),
    summary: isLost ? lossSummary(lost) : check && drift ? rowSummaryOf(check) : '',
    fact: isLost ? lossFact(lost) : check && drift ? factOf(check) : '',
    nextStep: handoff.nextStep,
    questions: unanswered.length,
    question: unanswered[0]?.text ?? null,
    errors: problemsOf(entry, check).filter(({ severity }) => severity === 'error').length,
    isLost,
    hasNoHandoff: handoff.guards !== undefined,
    notKept: check?.notKept ? notKeptSentence(check.notKept) : null,
    isUnprotected: check?.notKept?.kind === 'failed',
    hasPrompt: hasPrompt(entry),
    canStart:
      hasPrompt(entry) &&
      (entry.worktree !== null || (handoff.session !== undefined && isFolder(entry.folder ?? ''))),
    ending: handoff.session?.stop?.ending ?? null,
    resetsAt: handoff.session?.stop?.resetsAt ?? null,
    running: runningNames(desk, entry),
    isPinned: Boolean(entry.mark.isPinned) && !supersededBy,
    snoozedUntil: (!isLost && isSnoozed(entry) && entry.mark.snoozedUntil) || null,
    touchedAt: Math.max(touchedAt(entry), time),
  };
}
