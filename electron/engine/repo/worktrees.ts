// Where repos and their worktrees lie, read from their files. This groups the list before git is asked anything.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Repo } from '../../../shared/handoff';
import { entriesOf, exists, isFolder, readSmallText, realPath, statOf } from '../base/files';

export interface Checkout {
  root: string;
  gitDir: string;
  /** Its key is the git folder that all its worktrees share. */
  repo: Repo;
}

const MAX_SHALLOW_BYTES = 16 << 20;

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

export type RepoPlace = Pick<Repo, 'key' | 'path'>;

/** As git has them on record, whether or not their folders still exist. */
export function linkedWorktrees(repo: RepoPlace): { root: string; gitDir: string }[] {
  const registry = join(repo.key, 'worktrees');
  return (exists(registry) ? entriesOf(registry) : []).flatMap(({ name }) => {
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

/** A rebase and a bisect detach HEAD, and come back to the branch that these files name. */
const BRANCH_FILES: [name: string, pattern: RegExp][] = [
  ['HEAD', /^ref: refs\/heads\/(.+)/],
  ['rebase-merge/head-name', /^refs\/heads\/(.+)/],
  ['rebase-apply/head-name', /^refs\/heads\/(.+)/],
  ['BISECT_START', /^(?![0-9a-f]{40})(.+)/],
];

/** The branch that is checked out there. */
export function branchOf({ gitDir }: Pick<Checkout, 'gitDir'>): string | null {
  for (const [name, pattern] of BRANCH_FILES) {
    const branch = pattern.exec(readSmallText(join(gitDir, name)) ?? '')?.[1];
    if (branch) return branch;
  }
  return null;
}

/** False for a worktree that was pruned, or whose main clone was moved, and whose `.git` file leads nowhere. */
export const isIntact = ({ gitDir }: Checkout): boolean => isFolder(gitDir);

/** A common layout keeps a bare repo behind a `.git` file, in the folder that holds its worktrees. */
export const isBare = ({ gitDir, repo }: Checkout): boolean =>
  gitDir === repo.key && /^\s*bare\s*=\s*true\b/im.test(readSmallText(join(gitDir, 'config')) ?? '');

/** The first that has a working tree. */
export const workingCheckoutOf = (repo: RepoPlace): Checkout | null =>
  checkoutsOf(repo).find((checkout) => !isBare(checkout)) ?? null;

/** The commits at which a shallow clone's history ends, one a line. Empty for a whole clone. */
export const shallowCommits = (repoKey: string): string =>
  readSmallText(join(repoKey, 'shallow'), MAX_SHALLOW_BYTES) ?? '';

/** Where people put a further worktree: beside the checkout, and named after it and the branch. */
export const worktreeStem = (root: string, branch: string): string =>
  join(dirname(root), `${basename(root)}-${branch.replace(/[^\w.-]+/g, '-')}`);
