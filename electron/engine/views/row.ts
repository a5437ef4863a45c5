import { basename } from 'node:path';
import type { Problem } from '../../../shared/handoff';
import type { Row } from '../../../shared/rows';
import type { Check } from '../check/check';
import { alarmOf, badgeOf, hasLostWork, mergedInto } from '../check/standing';
import type { Desk } from '../desk/desk';
import { timeOf } from '../model/handoff';
import { isSnoozed, questionsOf, touchedAt, worktreeRootOf, type Entry } from '../tasks/entry';
import { runningNames } from './agents';
import { hasPrompt } from './prompt';
import { rowSummaryOf } from './standing';
import { driftFact, mergedFact } from './wording/fact';
import { notKeptSentence } from './wording/loss';
import { lossFact, lossSummary } from './wording/work';

export const problemsOf = ({ handoff }: Entry, check: Check | null): Problem[] => [
  ...handoff.problems,
  ...(check?.problems ?? []),
];

/** Work with no handoff, or whose handoff's file is gone, has a row only while it is lost. */
export const hasRow = (entry: Entry, check: Check | null): boolean =>
  !entry.handoff.former || hasLostWork(entry, check);

function factOf(check: Check): string {
  const into = mergedInto(check);
  return into ? mergedFact(into) : driftFact(check.drift, check.remote);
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
  const unanswered = questionsOf(entry).filter(({ answer }) => answer === null);
  return {
    id,
    format: handoff.format,
    revision: handoff.revision,
    title: handoff.title,
    time: new Date(time).toISOString(),
    repo,
    branch: alone ? alone.before.branch : handoff.recorded.branch && (check ?? entry).baseline.branch,
    worktreeName: worktree && worktree !== repo?.path ? basename(worktree) : null,
    state: alone ? 'pending' : state,
    supersededBy,
    badge: badgeOf(check),
    basis: drift?.basis ?? 'fingerprint',
    isObserved: Boolean(drift?.observedAt),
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
    limit: handoff.session?.stop?.limit ?? null,
    resetsAt: handoff.session?.stop?.resetsAt ?? null,
    running: runningNames(desk, entry),
    isPinned: entry.isPinned,
    snoozedUntil: (!isLost && isSnoozed(entry) && entry.mark?.snoozedUntil) || null,
    touchedAt: Math.max(touchedAt(entry), time),
  };
}
