import type { Fix } from '../../../shared/detail';
import { someOf } from '../../../shared/wording';
import { shortLine } from '../../common/secrets';
import { shellWord } from '../../common/shell';
import type { Obstacle } from '../model/obstacle';

const MAX_PROGRAM_CHARS = 160;
const MAX_PROGRAMS = 8;
const MAX_CAUSE_CHARS = 200;
const FIX_PROBLEMS = 'Fix the problems that are listed for it.';

interface Words {
  summary: string;
  fix: Fix;
}

const say = (summary: string, text: string, action: Fix['action'] = null): Words => ({
  summary,
  fix: { text, action },
});

const notHere = (summary: string): Words =>
  say(summary, 'If the repo moved or lives on another machine, locate its clone here.', 'locate');

const notFound = (summary: string): Words =>
  say(summary, 'Locate its repo, or add the repo in Settings.', 'locate');

const programNames = (programs: string[]): string =>
  someOf(
    programs.map((program) => shortLine(program, MAX_PROGRAM_CHARS)),
    MAX_PROGRAMS,
  );

export const trustQuestion = (programs: string[]): string =>
  `This repo is not trusted yet. Reading it would let git run ${programNames(programs)}.`;

/** Why a handoff can't be checked, and what to do about it. */
export function wordObstacle(obstacle: Obstacle): Words {
  switch (obstacle.kind) {
    case 'no-git':
      return say('Git was not found', 'Install git, or put it on your PATH, then refresh.');
    case 'no-folder':
      return notHere(`The folder ${obstacle.folder} does not exist`);
    case 'not-a-repo':
      return say(
        `${obstacle.folder} is not a git repo, or its .git is damaged`,
        'If it is a worktree whose clone was moved, run git worktree repair in that clone. Otherwise locate the repo.',
        'locate',
      );
    case 'bare':
      return say('This is a bare repo, with no working tree', 'Locate a clone that has one.', 'locate');
    case 'dubious-ownership':
      return say(
        'Git refuses this repo: dubious ownership',
        `If you trust its owner, run: git config --global --add safe.directory ${shellWord(obstacle.folder)}`,
      );
    case 'untrusted':
      return say(
        "Not trusted yet: the repo's own config names a program",
        `Checking it would let git run ${programNames(obstacle.programs)}. If you trust the repo, say so in the window or run: handoff-desk add --trust ${shellWord(obstacle.root)}`,
        'trust',
      );
    case 'timeout':
      return say(
        `Git timed out after ${obstacle.seconds} s and was stopped`,
        'See whether git status hangs in this repo too, then refresh.',
      );
    case 'shallow':
      return say(
        'This shallow clone lacks the history between then and now',
        'Run git fetch --unshallow, then refresh.',
      );
    case 'missing-program':
      return say(
        `Git needs ${shortLine(obstacle.program, MAX_PROGRAM_CHARS)} to read this repo, and it was not found`,
        'Your git config names it as a filter or diff program. Install it, or put it on your PATH, then refresh.',
      );
    case 'filter-failed':
      return say(
        `Git's filter "${obstacle.filter}" failed`,
        'Run git diff in the repo to see what the filter says, then refresh.',
      );
    case 'git-failed':
      return say(
        `Git failed: ${shortLine(obstacle.cause, MAX_CAUSE_CHARS)}`,
        'Run git status and git fsck in the repo to see what is wrong, then refresh.',
      );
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
    case 'no-commit':
      return say(
        'The repo has no commit yet, so nothing can be compared',
        'Make a first commit, then write a new handoff.',
      );
    case 'branch-missing':
      return say(`The branch ${obstacle.branch} is not in this clone`, 'Fetch it, then refresh.');
    case 'check-failed':
      return say(`The check failed: ${obstacle.cause}`, 'Refresh to try again.');
  }
}

/** Both in one, for an error. */
export function obstacleMessage(obstacle: Obstacle): string {
  const { summary, fix } = wordObstacle(obstacle);
  return `${summary}. ${fix.text}`;
}
