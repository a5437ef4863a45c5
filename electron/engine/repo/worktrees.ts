// Where repos and their worktrees lie. Git keeps that in the same files, however it stores its refs.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { RepoId } from '../../../shared/handoff';
import { localPath } from '../../common/system/path-forms';
import { entriesOf, exists, isFolder, isOutOfReach, readSmallText, realPath, statOf } from '../base/files';

export interface Worktree {
  root: string;
  gitDir: string;
  /** Its key is the git folder that all its worktrees share. */
  repo: RepoId;
}

function pointer(file: string, prefix = ''): string | null {
  const text = readSmallText(file)?.trim();
  if (!text?.startsWith(prefix)) return null;
  return realPath(resolve(dirname(file), localPath(text.slice(prefix.length), file)));
}

/** The worktree whose root is exactly `root`, which must be a real path. */
export function worktreeAt(root: string): Worktree | null {
  const dotGit = join(root, '.git');
  const stats = statOf(dotGit);
  const gitDir = stats && (stats.isDirectory() ? dotGit : pointer(dotGit, 'gitdir: '));
  if (!gitDir) return null;
  const linkedTo = stats.isDirectory() ? null : pointer(join(gitDir, 'commondir'));
  const path = !linkedTo ? root : basename(linkedTo).startsWith('.') ? dirname(linkedTo) : linkedTo;
  return { root, gitDir, repo: { key: linkedTo ?? gitDir, name: basename(path), path } };
}

export function worktreeAround(folder: string): Worktree | null {
  if (!isAbsolute(folder) || !isFolder(folder)) return null;
  for (let current = realPath(folder); ; current = dirname(current)) {
    const worktree = worktreeAt(current);
    if (worktree || current === dirname(current)) return worktree;
  }
}

export type WorktreePaths = Pick<Worktree, 'root' | 'gitDir'>;
type RepoPaths = Pick<RepoId, 'key' | 'path'>;

/** As git has them on record, whether or not their folders still exist. */
export function linkedWorktrees(repo: RepoPaths): WorktreePaths[] {
  const registry = join(repo.key, 'worktrees');
  return (exists(registry) ? entriesOf(registry) : []).flatMap(({ name }) => {
    const dotGit = pointer(join(registry, name, 'gitdir'));
    return dotGit ? { root: dirname(dotGit), gitDir: join(registry, name) } : [];
  });
}

/**
 * Those that exist, the main one first. `known` adds those that were renamed without git's knowledge. A bare repo's
 * folder counts only where it has no other.
 */
export function worktreesOf(repo: RepoPaths, known: Worktree[] = []): Worktree[] {
  const roots = new Set([repo.path, ...[...linkedWorktrees(repo), ...known].map(({ root }) => root)]);
  const all = [...roots]
    .flatMap((root) => worktreeAt(root) ?? [])
    .filter((each) => each.repo.key === repo.key && isIntact(each));
  return all.filter((each) => all.length === 1 || !isBare(each));
}

/** Whether a worktree that we cannot see may still be there. People lock one that lies on a drive which comes and goes. */
export const mayStillExist = (repo: RepoPaths, root: string): boolean =>
  isOutOfReach(root) ||
  linkedWorktrees(repo).some((linked) => linked.root === root && statOf(join(linked.gitDir, 'locked')));

/** False for a worktree that was pruned, or whose main clone was moved, and whose `.git` file leads nowhere. */
export const isIntact = ({ gitDir }: Worktree): boolean => isFolder(gitDir);

/** A common layout keeps a bare repo behind a `.git` file, in the folder that holds its worktrees. */
export const isBare = ({ gitDir, repo }: Worktree): boolean =>
  gitDir === repo.key && /^\s*bare\s*=\s*true\b/im.test(readSmallText(join(gitDir, 'config')) ?? '');

/** The first that has a working tree. */
export const firstWorktreeOf = (repo: RepoPaths): Worktree | null =>
  worktreesOf(repo).find((worktree) => !isBare(worktree)) ?? null;

/** Where people put a further worktree: beside this one, and named after it and the branch. */
export const worktreeStem = (root: string, branch: string): string =>
  join(dirname(root), `${basename(root)}-${branch.replace(/[^\w.-]+/g, '-')}`);

/** Something is renamed in one of these when the worktree's HEAD changes. */
export const headFoldersOf = ({ gitDir }: Pick<Worktree, 'gitDir'>): string[] => [
  gitDir,
  join(gitDir, 'reftable'),
];
