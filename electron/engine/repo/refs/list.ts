// Lists of refs and stashes, from git. `Repo` asks for them.
import { join, normalize } from 'node:path';
import { localPath } from '../../../common/system/path-forms';
import { exists } from '../../base/files';
import type { GitTarget } from '../git/limit';
import { git, gitLines } from '../git/run';
import { endOfSecond } from './source';

export interface Stash {
  name: string;
  /** The one that it was made on, where its message says. */
  branch: string | null;
  sha: string;
  base: string;
  /** The commit that holds what was staged. */
  staged: string;
  /** The commit that holds its untracked files, if it took them. */
  untracked: string | null;
  at: number;
}

/** Newest first. `git stash list` would start a second git to do this. */
async function stashLog(at: GitTarget, key: string, format: string): Promise<string[]> {
  if (!exists(join(key, 'logs', 'refs', 'stash')) && !exists(join(key, 'reftable'))) return [];
  return gitLines(at, [
    'log',
    '-g',
    '--no-color',
    `--format=${format}`,
    '--ignore-missing',
    'refs/stash',
    '--',
  ]);
}

export async function listStashes(at: GitTarget, key: string): Promise<Stash[]> {
  return (await stashLog(at, key, '%ct %H %P%x00%s')).map((line, index) => {
    const [words = '', message = ''] = line.split('\0');
    const [seconds, sha = '', base = '', staged = '', untracked = null] = words.split(' ');
    const branch = /^(?:WIP on|On) ([^:]+):/.exec(message)?.[1] ?? null;
    return { name: `stash@{${index}}`, branch, sha, base, staged, untracked, at: endOfSecond(seconds) };
  });
}

/** Each with its name and its message. */
export async function describeStashes(at: GitTarget, key: string): Promise<string[]> {
  return (await stashLog(at, key, ': %s')).map((line, index) => `stash@{${index}}${line}`);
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
