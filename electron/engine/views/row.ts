import { basename } from 'node:path';
import type { Problem } from '../../../shared/handoff';
import type { Row } from '../../../shared/rows';
import type { Check } from '../check/check';
import { badgeOf, hasLostWork, mergedInto } from '../check/standing';
import type { Desk } from '../desk/desk';
import { timeOf } from '../model/handoff';
import { isSnoozed, questionsOf, touchedAt, worktreeRootOf, type Entry } from '../tasks/entry';
import { runningNames } from './agents';
import { hasPrompt } from './prompt';
import { rowSummaryOf } from './standing';
import { driftFact, mergedFact } from './wording/fact';
import { lossFact, lossSummary } from './wording/work';

export const problemsOf = ({ handoff }: Entry, check: Check | null): Problem[] => [
  ...handoff.problems,
  ...(check?.problems ?? []),
];

/** Our copy of a handoff whose file is gone has a row only while its work is lost. */
export const hasRow = (entry: Entry, check: Check | null): boolean =>
  !entry.handoff.former || hasLostWork(entry, check);

function factOf(entry: Entry, check: Check): string {
  const into = mergedInto(entry, check);
  return into ? mergedFact(into) : driftFact(check.drift, check.remote);
}

export function rowOf(desk: Desk, entry: Entry, check: Check | null): Row {
  const { id, handoff, repo, state, supersededBy } = entry;
  const drift = check?.isOutdated ? null : check?.drift;
  const isLost = hasLostWork(entry, check);
  const worktree = worktreeRootOf(entry);
  const unanswered = questionsOf(entry).filter(({ answer }) => answer === null);
  return {
    id,
    format: handoff.format,
    revision: handoff.revision,
    title: handoff.title,
    time: new Date(timeOf(handoff)).toISOString(),
    repo,
    branch: handoff.recorded.branch && (check ?? entry).baseline.branch,
    worktreeName: worktree && worktree !== repo?.path ? basename(worktree) : null,
    state,
    supersededBy,
    badge: badgeOf(entry, check),
    basis: drift?.basis ?? 'fingerprint',
    isObserved: Boolean(drift?.observedAt),
    summary: isLost ? lossSummary(check?.work ?? null) : check && drift ? rowSummaryOf(entry, check) : '',
    fact: isLost ? lossFact(check?.work ?? null) : check && drift ? factOf(entry, check) : '',
    nextStep: handoff.nextStep,
    questions: unanswered.length,
    question: unanswered[0]?.text ?? null,
    errors: problemsOf(entry, check).filter(({ severity }) => severity === 'error').length,
    isLost,
    hasPrompt: hasPrompt(entry),
    limit: handoff.session?.stop?.limit ?? null,
    resetsAt: handoff.session?.stop?.resetsAt ?? null,
    running: runningNames(desk, entry),
    isPinned: entry.isPinned,
    snoozedUntil: (!isLost && isSnoozed(entry) && entry.mark?.snoozedUntil) || null,
    touchedAt: touchedAt(entry),
  };
}
