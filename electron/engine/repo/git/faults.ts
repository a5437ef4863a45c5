// Why git gave no answer, and what to do about it. Errors need these words, so they lie below the views.
import type { Fix } from '../../../../shared/detail';
import { someOf } from '../../../../shared/wording';
import { refusal, refusalFix } from '../../../common/errors';
import { cautiousLine } from '../../../common/masking/cautious';
import { shellWord } from '../../../common/shell';
import type { GitFault } from '../../model/obstacle';

const MAX_PROGRAM_CHARS = 160;
const MAX_PROGRAMS = 8;
const MAX_CAUSE_CHARS = 200;

export interface Explanation {
  summary: string;
  fix: Fix;
}

export const say = (summary: string, text: string, action: Fix['action'] = null): Explanation => ({
  summary,
  fix: { text, action },
});

const programNames = (programs: string[]): string =>
  someOf(
    programs.map((program) => cautiousLine(program, MAX_PROGRAM_CHARS)),
    MAX_PROGRAMS,
  );

export const trustQuestion = (programs: string[]): string =>
  `This repo is not trusted yet. Reading it would let git run ${programNames(programs)}.`;

export function wordFault(fault: GitFault): Explanation {
  switch (fault.kind) {
    case 'no-git':
      return fault.distribution
        ? say(`Git was not found in ${fault.distribution}`, 'Install git in that distribution, then refresh.')
        : say('Git was not found', 'Install git, or put it on your PATH, then refresh.');
    case 'old-git':
      return say(
        `Git${fault.distribution ? ` in ${fault.distribution}` : ''} is too old: Handoff Desk needs 2.31 or later`,
        'Upgrade git, or put a newer one first on your PATH, then refresh.',
      );
    case 'refused-folder':
      return say(refusal(fault.folder), refusalFix());
    case 'no-folder':
      return say(
        `The folder ${fault.folder} does not exist`,
        'If the repo moved or lives on another machine, locate its clone here.',
        'locate',
      );
    case 'not-a-repo':
      return say(
        `${fault.folder} is not a git repo, or its .git is damaged`,
        'If it is a worktree whose clone was moved, run git worktree repair in that clone. Otherwise locate the repo.',
        'locate',
      );
    case 'bare':
      return say('This is a bare repo, with no working tree', 'Locate a clone that has one.', 'locate');
    case 'dubious-ownership':
      return say(
        'Git refuses this repo: dubious ownership',
        `If you trust its owner, run: git config --global --add safe.directory ${shellWord(fault.folder)}`,
      );
    case 'untrusted':
      return say(
        "Not trusted yet: the repo's git config runs a program",
        `Checking it would let git run ${programNames(fault.programs)}. If that is fine, trust the repo in the window or run: handoff-desk add --trust ${shellWord(fault.root)}`,
        'trust',
      );
    case 'timeout':
      return say(
        `Git timed out after ${fault.seconds} s and was stopped`,
        'See whether git status hangs in this repo too, then refresh.',
      );
    case 'shallow':
      return say(
        'This shallow clone lacks the history since the handoff',
        'Run git fetch --unshallow, then refresh.',
      );
    case 'missing-program':
      return say(
        `Git needs ${cautiousLine(fault.program, MAX_PROGRAM_CHARS)} to read this repo, and it was not found`,
        'Your git config names it as a filter or diff program. Install it, or put it on your PATH, then refresh.',
      );
    case 'filter-failed':
      return say(
        `Git's filter "${fault.filter}" failed`,
        'Run git diff in the repo to see what the filter says, then refresh.',
      );
    case 'git-failed':
      return say(
        `Git failed: ${cautiousLine(fault.cause, MAX_CAUSE_CHARS)}`,
        'Run git status and git fsck in the repo to see what is wrong, then refresh.',
      );
  }
}

export const messageOf = ({ summary, fix }: Explanation): string => `${summary}. ${fix.text}`;
