// Where repos lie, read from their files. This groups the list before git has been asked anything;
// no verdict rests on it.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Repo } from '../../../shared/handoff';
import { entriesOf, isFolder, readSmallText, realPath, statOf } from '../system/files';

export interface Checkout {
  root: string;
  gitDir: string;
  /** Its key is the git folder that all its worktrees share. */
  repo: Repo;
}

function pointer(file: string, prefix = ''): string | null {
  const text = readSmallText(file)?.trim();
  return text?.startsWith(prefix) ? realPath(resolve(dirname(file), text.slice(prefix.length))) : null;
}

/** The checkout whose root is exactly `root`, which must be a real path. */
export function checkoutAt(root: string): Checkout | null {
  const dotGit = join(root, '.git');
  const stats = statOf(dotGit);
  const gitDir = stats && (stats.isDirectory() ? dotGit : pointer(dotGit, 'gitdir: '));
  if (!gitDir) return null;
  const linkedTo = stats.isDirectory() ? null : pointer(join(gitDir, 'commondir'));
  const path = !linkedTo ? root : basename(linkedTo).startsWith('.') ? dirname(linkedTo) : linkedTo;
  return { root, gitDir, repo: { key: linkedTo ?? gitDir, name: basename(path), path } };
}

export function checkoutAround(folder: string): Checkout | null {
  if (!isAbsolute(folder) || !isFolder(folder)) return null;
  for (let current = realPath(folder); ; current = dirname(current)) {
    const checkout = checkoutAt(current);
    if (checkout || current === dirname(current)) return checkout;
  }
}

type RepoPlace = Pick<Repo, 'key' | 'path'>;

/** As git has them on record, whether or not their folders still exist. */
function linkedWorktrees(repo: RepoPlace): { root: string; gitDir: string }[] {
  const registry = join(repo.key, 'worktrees');
  return entriesOf(registry).flatMap(({ name }) => {
    const dotGit = pointer(join(registry, name, 'gitdir'));
    return dotGit ? { root: dirname(dotGit), gitDir: join(registry, name) } : [];
  });
}

/** The main worktree first, then the linked ones that still exist. */
export function checkoutsOf(repo: RepoPlace): Checkout[] {
  return [repo.path, ...linkedWorktrees(repo).map(({ root }) => root)].flatMap(
    (root) => checkoutAt(root) ?? [],
  );
}

/** People lock a worktree that lies on a drive which is not always there. */
export const isLocked = (repo: RepoPlace, root: string): boolean =>
  linkedWorktrees(repo).some((linked) => linked.root === root && statOf(join(linked.gitDir, 'locked')));

export const detachedHeadOf = ({ gitDir }: Checkout): string | null =>
  /^[0-9a-f]{40,}/.exec(readSmallText(join(gitDir, 'HEAD')) ?? '')?.[0] ?? null;

export function branchOf({ gitDir }: Checkout): string | null {
  return /^ref: refs\/heads\/(.+)/.exec(readSmallText(join(gitDir, 'HEAD')) ?? '')?.[1] ?? null;
}
