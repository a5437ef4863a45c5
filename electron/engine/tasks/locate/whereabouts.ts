// A task follows its branch: from its own worktree to the one that it is checked in.
import { join, relative } from 'node:path';
import { DETACHED, type RepoId } from '../../../../shared/handoff';
import { lastName } from '../../../common/paths';
import { isFolder, realPath } from '../../base/files';
import { formatOf } from '../../formats';
import type { Baseline } from '../../model/baseline';
import type { Whereabouts } from '../../model/whereabouts';
import type { Repo } from '../../repo/repo';
import type { RepoOf } from '../../repo/repos';
import type { Worktree } from '../../repo/worktrees';
import { originOf, type Found, type TaskFolder } from './task-folder';

export interface Located {
  /** Where it is checked. */
  folder: string | null;
  worktree: Worktree | null;
  repo: RepoId | null;
  whereabouts: Whereabouts;
}

/** Under the name that the branch has now. */
export function withBranchRenamed(baseline: Baseline, { logs }: Repo): Baseline {
  const { branch, commit, sawUntil, renamedFrom } = baseline;
  const name =
    branch && branch !== DETACHED && !baseline.branchWork ? logs.nameNow(branch, commit, sawUntil) : branch;
  return name === branch ? baseline : { ...baseline, branch: name, renamedFrom: renamedFrom ?? branch };
}

function worktreeWith(
  { branch, commit, branchWork }: Baseline,
  taskFolder: TaskFolder,
  repo: Repo,
): Worktree | undefined {
  // Such work is checked against its branch from anywhere, and its prompt needs the files of its own worktree.
  if (branchWork) return undefined;
  const holders = repo.worktrees.filter((worktree) =>
    branch === DETACHED
      ? taskFolder.relocation?.kind === 'by-commit' &&
        commit &&
        repo.headOf(worktree)?.commit?.startsWith(commit)
      : branch !== null && repo.branchAt(worktree) === branch,
  );
  return holders.find(({ root }) => root === taskFolder.worktree?.root) ?? holders[0];
}

/** A fingerprint is taken in the very folder that was named. Everything else is about the whole worktree. */
function folderIn({ root }: Worktree, { worktree, folder }: TaskFolder, { tree }: Baseline): string {
  if (tree.kind === 'unknown' || !worktree || !folder) return root;
  if (worktree.root === root) return folder;
  const twin = join(root, relative(worktree.root, realPath(folder)));
  return isFolder(twin) ? twin : root;
}

export function locate(
  found: Found,
  taskFolder: TaskFolder,
  baseline: Baseline,
  repoOf: RepoOf,
  isChosen: boolean,
): Located {
  const { folder, repo, choice, removedWorktree } = taskFolder;
  const now = repo && repoOf(repo);
  const roots = now?.worktrees.map(({ root }) => root) ?? [];
  const isVague = formatOf(found.handoff).traits?.omitsWorktree && roots.length > 1;
  const whereabouts: Whereabouts = {
    origin: originOf(found),
    choice,
    relocation: taskFolder.relocation,
    restoration: null,
    removedWorktree,
    isWithoutWorktree: false,
    clones: repo ? [] : (found.findings?.clones ?? []),
    worktrees: isVague ? roots : [],
    isWorktreeKnown: !isVague || isChosen || choice !== null,
    hasSiblings: roots.length > 1,
  };
  const holder =
    now && (taskFolder.worktree || removedWorktree) ? worktreeWith(baseline, taskFolder, now) : undefined;
  const worktree = holder ?? taskFolder.worktree ?? (removedWorktree ? now?.worktrees[0] : undefined);
  if (!worktree) {
    const standIn = folder ? { key: folder, name: lastName(folder), path: folder } : null;
    return { folder, worktree: null, repo: repo ?? standIn, whereabouts };
  }

  if (taskFolder.worktree && worktree.root !== taskFolder.worktree.root)
    whereabouts.relocation ??= { kind: 'by-branch', from: taskFolder.worktree.root };
  // A clone that was found by its commit stands in for the whole of the missing one.
  const isStandIn = taskFolder.relocation?.kind === 'by-commit';
  whereabouts.isWithoutWorktree = !holder && !taskFolder.worktree && !isStandIn;
  return { folder: folderIn(worktree, taskFolder, baseline), worktree, repo: worktree.repo, whereabouts };
}
