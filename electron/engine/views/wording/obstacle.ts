import { someOf } from '../../../../shared/wording';
import type { Obstacle } from '../../model/obstacle';
import { messageOf, say, wordFault, type Explanation } from '../../repo/git/faults';

const FIX_PROBLEMS = 'Fix the problems that are listed for it.';

const notFound = (summary: string): Explanation =>
  say(summary, 'Locate its repo, or add the repo in Settings.', 'locate');

/** Why a handoff can't be checked, and what to do about it. */
export function wordObstacle(obstacle: Obstacle): Explanation {
  switch (obstacle.kind) {
    case 'invalid':
      return say(`The file is not a valid ${obstacle.label}`, FIX_PROBLEMS);
    case 'no-status':
      return say('The package has no valid status', FIX_PROBLEMS);
    case 'legacy':
      return say('Legacy package: archive only', 'Migrate it by hand, as its problem describes.');
    case 'no-clue':
      return notFound('The handoff names no repo');
    case 'project':
      return notFound(`No known repo is the project ${obstacle.name}`);
    case 'lies-in-no-repo':
      return notFound('The handoff names no repo and lies in none');
    case 'key':
      return notFound("Unplaced: no known repo has this record's key");
    case 'remote':
      return notFound(`No known clone has the remote ${obstacle.url}`);
    case 'unreadable-file':
      return say('The file cannot be read', obstacle.problem);
    case 'several-clones':
      return say(
        `${obstacle.folder} is not a repo here, and ${obstacle.clones.length} clones hold the recorded commit`,
        `Locate the right one in the window: ${someOf(obstacle.clones)}.`,
        'locate',
      );
    case 'which-worktree':
      return say(
        `The record does not say which of ${obstacle.worktrees} worktrees it came from`,
        'Choose its worktree in the window.',
        'choose-worktree',
      );
    case 'worktree-removed':
      return say(
        'It names no branch to follow, and its worktree is gone',
        'If the task goes on elsewhere, locate that worktree.',
        'locate',
      );
    case 'no-handoff':
      return say('No handoff was written for this work', 'Rescue it, or dismiss its loss as meant.');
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
