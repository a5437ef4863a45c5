// What a resume prompt adds about the repo.
import { shortSha } from '../../../shared/wording';
import { shortLine } from '../../common/secrets';
import type { Drift, Work } from '../model/drift';
import { reasonClause } from './drift';

const MAX_FACT_CHARS = 200;

/** For a prompt with no room for more. */
export const SHORT_NEWS = 'The repo has moved on since; check it first.';

export const movedSentence = (folder: string): string =>
  `The repo is now at ${folder}; work there, whatever path the handoff names.`;

function workClause(work: Work | null): string | null {
  if (work?.fate === 'committed') return `the uncommitted work was committed in ${shortSha(work.at)}`;
  if (work?.fate === 'stashed') return `uncommitted work was stashed as ${work.at}`;
  if (work?.fate === 'edited') return 'the uncommitted work was edited';
  return work?.fate === 'lost' ? 'uncommitted work was lost from the tree' : null;
}

export function driftSentence(
  { drift, work, isMerged }: { drift: Drift; work: Work | null; isMerged: boolean },
  hasGates: boolean,
): string {
  const clauses = [
    ...drift.reasons.map(
      (reason) => (reason.kind === 'tree-changed' && workClause(work)) || reasonClause(reason),
    ),
    ...(isMerged ? ['the recorded branch was merged'] : []),
  ];
  // Branch names come from outside, and may hold what a chat box or a shell would act on.
  const facts = shortLine(clauses.join('; '), MAX_FACT_CHARS).replace(/[`$\p{Cc}]/gu, '');
  if (drift.verdict === 'needs-decision' || work?.fate === 'lost')
    return `The repo has changed since (${facts}), so ask me before you change anything.`;
  return `The repo has drifted since (${facts}), so ${hasGates ? 'every gate is due again' : 'any checks that it reports are due again'}.`;
}
