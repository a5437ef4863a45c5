import type { Work } from '../../../shared/handoff';
import { clip, shortSha } from '../../../shared/wording';
import type { Entry } from '../tasks/entries';
import type { Check } from '../checks/check';
import { sourceOf } from '../formats';
import { oneLine } from '../../common/controls';
import { maskSecrets } from '../../common/secrets';

const MAX_FACT_CHARS = 200;

function workClause({ fate, at }: Work): string | null {
  if (fate === 'committed') return `the uncommitted work was committed in ${shortSha(at ?? '')}`;
  if (fate === 'stashed') return `uncommitted work was stashed as ${at}`;
  if (fate === 'edited') return 'the uncommitted work was edited';
  return fate === 'lost' ? 'uncommitted work was lost from the tree' : null;
}

function driftSentence({ drift, work, isMerged, handoff }: Check): string {
  if (drift.verdict !== 'drifted' && drift.verdict !== 'needs-decision') return '';
  const clause = work && workClause(work);
  const summary = drift.summary.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
  const facts = [
    clause ? summary.replace('uncommitted work changed', clause) : summary,
    isMerged && 'the recorded branch was merged',
  ];
  // Branch names come from outside, and may hold what a chat box or a shell would act on.
  const text = clip(
    oneLine(maskSecrets(facts.filter(Boolean).join('; ')).replace(/[`$\p{Cc}]/gu, '')),
    MAX_FACT_CHARS,
  );
  if (drift.verdict === 'needs-decision' || work?.fate === 'lost')
    return ` The repo has changed since (${text}), so ask me before you change anything.`;
  return ` The repo has drifted since (${text}), so ${handoff.gates.length > 0 ? 'every gate is due again' : 'any checks that it reports are due again'}.`;
}

/** Exactly what is copied. Null where the format forbids resuming. */
export function promptOf({ handoff, folder, isMoved }: Entry, check: Check | null): string | null {
  if (handoff.isUnreadable) return null;
  const move = isMoved ? ` The repo is now at ${folder}; work there, whatever path the handoff names.` : '';
  return sourceOf(handoff).prompt(handoff, { folder, news: move + (check ? driftSentence(check) : '') });
}
