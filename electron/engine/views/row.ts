import type { Problem } from '../../../shared/handoff';
import type { Row } from '../../../shared/views';
import type { Entry } from '../tasks/entries';
import type { Check } from '../checks/check';
import { hasLostWork } from '../checks/loss';
import { timeOf } from '../model/handoff';
import { driftSummary } from '../wording/drift';
import { lossSummary } from '../wording/work';
import { promptOf } from './prompt';

export const problemsOf = ({ handoff }: Entry, check: Check | null): Problem[] => [
  ...handoff.problems,
  ...(check?.problems ?? []),
];

/** Our copy of a handoff whose file is gone has a row only while its work is lost. */
export const hasRow = (entry: Entry, check: Check | null): boolean =>
  !entry.handoff.former || hasLostWork(entry, check);

export function rowOf(entry: Entry, check: Check | null): Row {
  const { id, handoff, repo, state, supersededBy } = entry;
  const drift = check?.isOutdated ? null : check?.drift;
  const isLost = hasLostWork(entry, check);
  return {
    id,
    format: handoff.format,
    revision: handoff.revision,
    title: handoff.title,
    time: new Date(timeOf(handoff)).toISOString(),
    repo,
    branch: handoff.recorded.branch,
    state,
    supersededBy,
    badge: drift?.verdict ?? 'checking',
    basis: drift?.basis ?? 'fingerprint',
    isObserved: Boolean(drift?.observedAt),
    summary: isLost ? lossSummary(check?.work ?? null) : drift ? driftSummary(drift) : '',
    nextStep: handoff.nextStep,
    questions: handoff.openQuestions.length,
    errors: problemsOf(entry, check).filter(({ severity }) => severity === 'error').length,
    isLost,
    isMerged: check?.isMerged ?? false,
    hasPrompt: promptOf(entry, null) !== null,
  };
}
