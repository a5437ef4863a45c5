import { join } from 'node:path';
import { readSmallText, statOf } from '../base/files';
import { USUAL_DEFAULTS, type BranchLogs } from './branch-logs';
import type { GitTarget } from './git/limit';
import { git, gitLines } from './git/run';
import type { Worktree } from './worktree';

export interface Stash {
  name: string;
  sha: string;
  base: string;
  /** The commit that holds what was staged. */
  staged: string;
  /** The commit that holds its untracked files, if it took them. */
  untracked: string | null;
}

export async function listStashes(worktree: Worktree): Promise<Stash[]> {
  const { commonDir } = worktree;
  if (!statOf(join(commonDir, 'logs', 'refs', 'stash')) && !statOf(join(commonDir, 'reftable'))) return [];
  // `git stash list` would start a second git to do this.
  const args = ['log', '-g', '--no-color', '--format=%H %P', '--ignore-missing', 'refs/stash', '--'];
  const lines = await gitLines(worktree, args);
  return lines.map((line, index) => {
    const [sha = '', base = '', staged = '', untracked = null] = line.split(' ');
    return { name: `stash@{${index}}`, sha, base, staged, untracked };
  });
}

const AUTOSTASH_FILES = ['rebase-merge/autostash', 'rebase-apply/autostash', 'MERGE_AUTOSTASH'];

/** What a rebase or merge in progress has set aside. No stash list shows it. */
export const autostashesIn = (gitDir: string): string[] =>
  AUTOSTASH_FILES.flatMap((name) => /^[0-9a-f]{40,}/.exec(readSmallText(join(gitDir, name)) ?? '') ?? []);

export interface Ref {
  sha: string;
  /** The full name of the ref that a branch tracks, or empty. */
  upstream: string;
  /** The worktree that git has on record for a branch, or empty. Its folder may be gone. */
  worktree: string;
}

/** By full name. */
export type Refs = Map<string, Ref>;

/** All of them, or those under `spaces`. */
export async function listRefs(at: GitTarget, spaces: string[] = []): Promise<Refs> {
  const format = '--format=%(refname) %(objectname) %(upstream) %(worktreepath)';
  return new Map(
    (await gitLines(at, ['for-each-ref', format, ...spaces])).map((line) => {
      const [name = '', sha = '', upstream = '', ...words] = line.split(' ');
      return [name, { sha, upstream, worktree: words.join(' ') }];
    }),
  );
}

/** Branches and tags. Other refs are tools' own, and a commit that only they lead to is nobody's work. */
export const isUsersRef = (name: string): boolean => /^refs\/(heads|remotes|tags)\//.test(name);

/** The branch that work is merged into, unless a handoff names another. */
export const defaultBranch = (refs: Refs, logs: BranchLogs): string | null =>
  [logs.defaultBranch() ?? [], USUAL_DEFAULTS]
    .flat()
    .find((name) => refs.has(`refs/heads/${name}`) || refs.has(`refs/remotes/origin/${name}`)) ?? null;

/** For a name that may come from a handoff or another machine. */
export async function isBranchName(at: GitTarget, name: string): Promise<boolean> {
  if (/^-|^(HEAD|@)$|\p{Cc}/u.test(name)) return false;
  return (await git(at, ['check-ref-format', `refs/heads/${name}`], { accept: [0, 1] })).code === 0;
}
