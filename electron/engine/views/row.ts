import { basename } from 'node:path';
import { isOpen, type Problem } from '../../../shared/handoff';
import type { Row } from '../../../shared/rows';
import { isFolder } from '../base/files';
import type { Check } from '../check/check';
import { alarmOf, badgeOf, finishOf, hasLostWork, staleOf } from '../check/standing';
import type { Desk } from '../desk/desk';
import { snapshotKey } from '../model/baseline';
import { timeOf, wasIdle } from '../model/handoff';
import { isSnoozed, questionsOf, touchedAt, worktreeRootOf, type Entry } from '../tasks/entry';
import { runningNames } from './agents';
import { hasPrompt } from './prompt';
import { rowSummaryOf } from './standing';
import { lossFact, rowFact } from './wording/fact';
import { notKeptSentence } from './wording/loss';
import { lossSummary } from './wording/work';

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
  const isResumable = hasPrompt(entry);
  const { session } = handoff;
  // A session can be resumed in any folder, and a handoff needs its repo.
  const hasFolder = entry.worktree !== null || (session !== undefined && isFolder(entry.folder ?? ''));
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
    fact: isLost ? lossFact(lost) : check && drift ? rowFact(check) : '',
    nextStep: handoff.nextStep,
    questions: unanswered.length,
    question: unanswered[0]?.text ?? null,
    errors: problemsOf(entry, check).filter(({ severity }) => severity === 'error').length,
    isLost,
    hasNoHandoff: handoff.guards !== undefined,
    notKept: check?.notKept ? notKeptSentence(check.notKept) : null,
    isUnprotected: check?.notKept?.kind === 'failed',
    hasPrompt: isResumable,
    canStart: isResumable && hasFolder,
    ending: session?.stop?.ending ?? null,
    resetsAt: session?.stop?.resetsAt ?? null,
    running: runningNames(desk, entry),
    isPinned: Boolean(entry.mark.isPinned) && !supersededBy,
    snoozedUntil: (!isLost && isSnoozed(entry) && entry.mark.snoozedUntil) || null,
    touchedAt: Math.max(touchedAt(entry), time),
  };
}
