import type { Problem } from '../../../shared/handoff';
import type { Row } from '../../../shared/views';
import type { Entry } from '../tasks/entries';
import type { Check } from '../checks/check';
import { timeOf } from '../model/handoff';
import { driftSummary } from '../wording/drift';
import { promptOf } from './prompt';

export const problemsOf = ({ handoff }: Entry, check: Check | null): Problem[] => [
  ...handoff.problems,
  ...(check?.problems ?? []),
];

export function rowOf(entry: Entry, check: Check | null): Row {
  const { id, handoff, repo, state, supersededBy } = entry;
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
    badge: check?.drift.verdict ?? 'checking',
    basis: check?.drift.basis ?? 'fingerprint',
    summary: check ? driftSummary(check.drift) : '',
    nextStep: handoff.nextStep,
    questions: handoff.openQuestions.length,
    errors: problemsOf(entry, check).filter(({ severity }) => severity === 'error').length,
    isLost: check?.work?.fate === 'lost',
    isMerged: check?.isMerged ?? false,
    hasPrompt: promptOf(entry, null) !== null,
  };
}
