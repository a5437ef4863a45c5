// Lists of refs and stashes, from git. `Repo` asks for them.
import { join, normalize } from 'node:path';
import { localPath } from '../../../common/system/path-forms';
import { exists } from '../../base/files';
import type { GitTarget } from '../git/limit';
import { git, gitLines } from '../git/run';
import { endOfSecond } from './source';

export interface Stash {
  name: string;
  message: string;
  sha: string;
  base: string;
  /** The commit that holds what was staged. */
  staged: string;
  /** The commit that holds its untracked files, if it took them. */
  untracked: string | null;
  at: number;
}

export async function listStashes(at: GitTarget, key: string): Promise<Stash[]> {
  if (!exists(join(key, 'logs', 'refs', 'stash')) && !exists(join(key, 'reftable'))) return [];
  // `git stash list` would start a second git to do this.
  const args = [
    'log',
    '-g',
    '--no-color',
    '--format=%H %P%x00%ct%x00%s',
    '--ignore-missing',
    'refs/stash',
    '--',
  ];
  return (await gitLines(at, args)).map((line, index) => {
    const [hashes = '', seconds, message = ''] = line.split('\0');
    const [sha = '', base = '', staged = '', untracked = null] = hashes.split(' ');
    return { name: `stash@{${index}}`, message, sha, base, staged, untracked, at: endOfSecond(seconds) };
  });
}

export interface Ref {
  sha: string;
  /** The full name of the ref that a branch tracks, or empty. */
  upstream: string;
  /** For a ref that stands for another, that one's full name, or else empty. */
  target: string;
  /** The worktree that git has on record for a branch, or empty. Its folder may be gone. */
  worktree: string;
  /** When its commit or tag was made. */
  at: number;
}

/** By full name. */
export type Refs = Map<string, Ref>;

export const BRANCH_SPACES = ['refs/heads', 'refs/remotes'];

/** All of them, or those under `spaces`. */
export async function listRefs(at: GitTarget, spaces: string[] = []): Promise<Refs> {
  const format =
    '--format=%(refname) %(objectname) %(upstream) %(symref) %(creatordate:unix) %(worktreepath)';
  return new Map(
    (await gitLines(at, ['for-each-ref', format, ...spaces])).map((line) => {
      const [name = '', sha = '', upstream = '', target = '', seconds, ...words] = line.split(' ');
      const worktree = words[0] ? normalize(localPath(words.join(' '), at.root)) : '';
      return [name, { sha, upstream, target, at: endOfSecond(seconds), worktree }];
    }),
  );
}

/** Branches and tags. Other refs are tools' own, and a commit that only they lead to is nobody's work. */
export const isUsersRef = (name: string): boolean => /^refs\/(heads|remotes|tags)\//.test(name);

/** For a name that may come from a handoff or another machine. */
export async function isBranchName(at: GitTarget, name: string): Promise<boolean> {
  if (/^-|^(HEAD|@)$|\p{Cc}/u.test(name)) return false;
  return (await git(at, ['check-ref-format', `refs/heads/${name}`], { accept: [0, 1] })).code === 0;
}
