import type { WorkView } from '../../../shared/views';
import { shortSha, someOf } from '../../../shared/wording';
import type { Work } from '../model/drift';

const NO_MATCH = 'The tree has changed and no commit or stash matches the uncommitted work';

const subject = (part: string[] | null): string =>
  part ? `Part of the uncommitted work (${someOf(part)})` : 'The uncommitted work';

function doubtSentence(work: Work & { fate: 'unknown' }): string {
  switch (work.why) {
    case 'not-recorded':
      return 'This handoff records nothing about uncommitted work.';
    case 'unchecked':
      return 'The uncommitted work cannot be followed until the repo can be checked.';
    case 'no-match':
      return `${NO_MATCH}.`;
    case 'no-snapshot':
      return `${NO_MATCH}; with no snapshot, that is all we can know.`;
    case 'untraced':
      return `${subject(work.part)} is no longer in the tree as it was, and we cannot tell where it went.`;
    case 'failed':
      return `The uncommitted work could not be followed: ${work.cause}`;
  }
}

export function workSentence(work: Work): string {
  switch (work.fate) {
    case 'none':
      return 'The handoff left no uncommitted work.';
    case 'in-tree':
      return work.restCommittedAt
        ? `${subject(work.part)} is still in the tree; the rest was committed in ${shortSha(work.restCommittedAt)}.`
        : 'The uncommitted work is still in the tree.';
    case 'edited':
      return `The uncommitted work has been edited since: ${someOf(work.paths)}.`;
    case 'lost':
      return `Uncommitted work was lost: ${someOf(work.paths)} ${work.paths.length === 1 ? 'is' : 'are'} in no later commit and no stash.`;
    case 'stashed':
      return `${subject(work.part)} was stashed as ${work.at}.`;
    case 'committed':
      return work.isExact
        ? `The uncommitted work was committed in ${shortSha(work.at)}.`
        : `The uncommitted files were committed in ${shortSha(work.at)}, with later changes.`;
    case 'unknown':
      return doubtSentence(work);
  }
}

export const wordWork = (work: Work): WorkView => ({
  fate: work.fate,
  at: 'at' in work ? work.at : null,
  sentence: workSentence(work),
});
