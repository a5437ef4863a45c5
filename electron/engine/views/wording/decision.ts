import type { DecisionView } from '../../../../shared/detail';
import { someOf } from '../../../../shared/wording';
import { shortenHome } from '../../../common/paths';
import { shellWord } from '../../../common/shell';
import type { Decision, DecisionFact } from '../../model/drift';

function factSentence(fact: DecisionFact): string {
  switch (fact.kind) {
    case 'operation':
      return `A ${fact.name} is in progress. Finish it or abort it first.`;
    case 'unmerged':
      return `Resolve the conflicts in ${someOf(fact.paths)}.`;
    case 'in-other-worktree':
      return `${fact.branch} is checked out in another worktree, ${shortenHome(fact.root)}.`;
    case 'only-on-remote':
      return `${fact.branch} exists only on a remote.`;
    case 'not-merged':
      return 'We found no sign that the branch was merged.';
    case 'checkout-busy':
      return `Switching branches would carry over the uncommitted changes in ${shortenHome(fact.root)}, so this command makes a new worktree.`;
    case 'commit-missing':
      return 'That commit may not have been pushed or fetched yet.';
    case 'moved-back':
      return 'The branch was moved back, and no longer contains these commits:';
    case 'rebased':
      return 'Nothing was lost, but an mstack handoff needs your decision whenever history is rewritten.';
    case 'rewritten':
      return 'History was rewritten. The branch no longer contains these commits:';
  }
}

export const wordDecision = ({ facts, commits, command }: Decision): DecisionView => ({
  facts: facts.map(factSentence),
  commits,
  command: command && command.map((word) => (/^-\w$/.test(word) ? word : shellWord(word))).join(' '),
});
