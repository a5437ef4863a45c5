import { DeskError } from '../../common/errors';
import { shellWord } from '../../common/shell';

export type GitFault = 'no-git' | 'no-repo' | 'bare' | 'unsafe' | 'untrusted' | 'timeout' | 'failed';

export class GitError extends DeskError {
  constructor(
    readonly fault: GitFault,
    readonly summary: string,
    readonly fix: string,
  ) {
    super(`${summary}. ${fix}`);
  }
}

export const noGit = (): GitError =>
  new GitError('no-git', 'Git was not found', 'Install git, or put it on your PATH, then refresh.');

export const noRepo = (summary: string): GitError =>
  new GitError('no-repo', summary, 'If the repo moved or lives on another machine, locate its clone here.');

/** Reads git's complaint, which the runner keeps in English. */
export function gitFailure(folder: string, stderr: string): GitError {
  if (stderr.includes('dubious ownership')) {
    const command = `git config --global --add safe.directory ${shellWord(folder)}`;
    return new GitError(
      'unsafe',
      'Git refuses this repo: dubious ownership',
      `If you trust its owner, run: ${command}`,
    );
  }
  if (stderr.includes('not a git repository'))
    return noRepo(`${folder} is not a git repo, or its .git is damaged`);
  if (stderr.includes('must be run in a work tree')) {
    return new GitError('bare', 'This is a bare repo, with no working tree', 'Locate a clone that has one.');
  }
  const cause =
    /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? (stderr.trim().split('\n')[0] || 'it gave no reason');
  return new GitError(
    'failed',
    `Git failed: ${cause.slice(0, 200)}`,
    'Run git status and git fsck in the repo to see what is wrong, then refresh.',
  );
}
