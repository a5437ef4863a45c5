import { someOf } from '../../../../shared/wording';
import type { Obstacle } from '../../model/obstacle';
import { messageOf, say, wordFault, type Explanation } from '../../repo/git/faults';

const FIX_PROBLEMS = 'Fix the errors listed under Problems.';

const notFound = (summary: string): Explanation =>
  say(summary, 'Locate its repo, or add the repo in Settings.', 'locate');

/** Why a handoff can't be checked, and what to do about it. */
export function wordObstacle(obstacle: Obstacle): Explanation {
  switch (obstacle.kind) {
    case 'invalid':
      return say(`The file is not a valid ${obstacle.label}`, FIX_PROBLEMS);
    case 'no-status':
      return say('The hyperflow package has no valid status', FIX_PROBLEMS);
    case 'legacy':
      return say(
        'A legacy hyperflow package cannot be resumed',
        'Migrate it by hand, as described under Problems.',
      );
    case 'no-clue':
      return notFound('The handoff names no repo');
    case 'project':
      return notFound(`No known repo matches the project ${obstacle.name}`);
    case 'lies-in-no-repo':
      return notFound('The handoff names no repo, and is not inside one');
    case 'key':
      return notFound('No known repo matches this handoff');
    case 'remote':
      return notFound(`No known clone has the remote ${obstacle.url}`);
    case 'unreadable-file':
      return say('The file cannot be read', obstacle.problem);
    case 'several-clones':
      return say(
        `${obstacle.folder} is not a repo here, and ${obstacle.clones.length} clones contain the recorded commit`,
        `Locate the right one in the window: ${someOf(obstacle.clones)}.`,
        'locate',
      );
    case 'which-worktree':
      return say(
        `The handoff does not say which of ${obstacle.worktrees} worktrees it came from`,
        'Choose its worktree in the window.',
        'choose-worktree',
      );
    case 'worktree-removed':
      return say(
        'It names no branch to follow, and its worktree is gone',
        'If the task continues in another worktree, locate that one.',
        'locate',
      );
    case 'no-handoff':
      return say('No handoff was written for this work', 'Rescue the files, or dismiss the loss.');
    case 'no-commit':
      return say(
        'The repo has no commit yet, so nothing can be compared',
        'Make a first commit, then write a new handoff.',
      );
    case 'branch-missing':
      return say(`The branch ${obstacle.branch} is not in this clone`, 'Fetch it, then refresh.');
    case 'check-failed':
      return say(`The check failed: ${obstacle.cause}`, 'Refresh to try again.');
    default:
      return wordFault(obstacle);
  }
}

export const obstacleMessage = (obstacle: Obstacle): string => messageOf(wordObstacle(obstacle));
