import { join } from 'node:path';
import { readSmallText, statOf } from '../system/files';
import type { GitTarget } from './limit';
import { gitLines } from './run';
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
  const lines = await gitLines(worktree, ['stash', 'list', '--no-color', '--format=%H %P']);
  return lines.map((line, index) => {
    const [sha = '', base = '', staged = '', untracked = null] = line.split(' ');
    return { name: `stash@{${index}}`, sha, base, staged, untracked };
  });
}

const AUTOSTASH_FILES = ['rebase-merge/autostash', 'rebase-apply/autostash', 'MERGE_AUTOSTASH'];

/** What a rebase or merge in progress has set aside. No stash list shows it. */
export const autostashesIn = (gitDir: string): string[] =>
  AUTOSTASH_FILES.flatMap((name) => /^[0-9a-f]{40,}/.exec(readSmallText(join(gitDir, name)) ?? '') ?? []);

/** Every ref's hash by its full name, and for a symbolic ref what it points at. */
export type Refs = Map<string, { sha: string; target: string }>;

export async function listRefs(at: GitTarget): Promise<Refs> {
  const lines = await gitLines(at, ['for-each-ref', '--format=%(refname) %(objectname) %(symref)']);
  return new Map(
    lines.map((line) => {
      const [name = '', sha = '', target = ''] = line.split(' ');
      return [name, { sha, target }];
    }),
  );
}

/** Branches and tags. Other refs are tools' own, and a commit that only they lead to is nobody's work. */
export const isUsersRef = (name: string): boolean => /^refs\/(heads|remotes|tags)\//.test(name);

export function defaultBranch(refs: Refs): string | null {
  const named = refs.get('refs/remotes/origin/HEAD')?.target.replace('refs/remotes/origin/', '');
  return named || (['main', 'master', 'trunk'].find((name) => refs.has(`refs/heads/${name}`)) ?? null);
}

/** True for a branch that was made from a local commit and has not moved since. */
export async function hasNeverMoved(at: GitTarget, branch: string): Promise<boolean> {
  const moves = await gitLines(at, [
    'log',
    '-g',
    '-2',
    '--no-color',
    '--format=%gs',
    `refs/heads/${branch}`,
    '--',
  ]);
  return (
    moves.length === 1 &&
    moves.every((move) => move.startsWith('branch: Created from') && !move.endsWith(`/${branch}`))
  );
}
