import { isAbsolute, sep } from 'node:path';
import type { RepoId } from '../../../../shared/handoff';
import { upsert } from '../../../../shared/memo';
import { isInside } from '../../../common/paths';
import { statOf } from '../../base/files';
import { worktreeAround, type Worktree } from '../../repo/worktrees';
import type { RepoMemory } from '../locate/repo-memory';
import { TaskFolders } from '../locate/task-folder';

/** Which handoffs the caller wants. Git is run in no other repo, unless to find a wanted handoff's clone. */
export type Scope =
  | { kind: 'everything' }
  /** This file, wherever it lies, and what could supersede it. */
  | { kind: 'file'; path: string }
  /** Those of the repo around this folder, or else of the repos below it. */
  | { kind: 'repo'; folder: string }
  /** All that can be listed without git, which is enough to look up most ids. */
  | { kind: 'without-git' };

export const EVERYTHING: Scope = { kind: 'everything' };

/** The test for whether a worktree belongs to the repo around `folder`, or else lies below it. */
export function worktreesAt(folder: string): (worktree: Worktree) => boolean {
  const key = worktreeAround(folder)?.repo.key;
  return ({ root, repo }) => (key ? repo.key === key : isInside(root, folder));
}

/** What to read again. Repos that have newly become known are always read. */
export interface Rescan {
  fixedLocations?: boolean;
  places?: boolean;
  repos?: 'all' | Set<string>;
}

/** The test for whether a folder plainly is in another repo than these, and was whenever a handoff named it. */
export function inOtherRepo(
  own: RepoId[],
  memory: RepoMemory,
  taskFolders: TaskFolders,
): (folder: string) => boolean {
  const keys = own.map(({ key }) => key);
  const inodes = keys.map((key) => statOf(key)?.ino);
  const known = new Map<string, boolean>();
  const isOther = (folder: string): boolean => {
    if (own.length === 0 || !isAbsolute(folder) || memory.pathNow(folder, 0) !== null) return false;
    // Most are the top of a clone, which one look tells.
    const key = `${folder}${sep}.git`;
    const stats = statOf(key);
    if (stats?.isDirectory()) return !keys.includes(key) && !inodes.includes(stats.ino);
    const { worktree } = taskFolders.at(folder);
    return worktree !== null && !keys.includes(worktree.repo.key);
  };
  return (folder) => upsert(known, folder, () => isOther(folder));
}
