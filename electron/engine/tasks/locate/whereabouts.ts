// A task follows its branch: from its own worktree to the one that it is checked in.
import { join, relative } from 'node:path';
import { DETACHED, type Repo } from '../../../../shared/handoff';
import { lastName } from '../../../common/paths';
import { isFolder, realPath } from '../../base/files';
import { formatOf } from '../../formats';
import type { Baseline } from '../../model/baseline';
import type { Placement } from '../../model/placement';
import { detachedHeadOf, type Checkout } from '../../repo/worktrees';
import type { Layout, Layouts } from '../layouts';
import { originOf, type Found, type Site } from './own-worktree';

export interface Place {
  /** Where it is checked. */
  folder: string | null;
  checkout: Checkout | null;
  repo: Repo | null;
  placement: Placement;
}

/** Under the name that the branch has now. */
export function withBranchRenamed(baseline: Baseline, logs: Layout['logs']): Baseline {
  const { branch, commit, sawUntil, formerBranch } = baseline;
  const name =
    branch && branch !== DETACHED && !baseline.branchWork ? logs.nameNow(branch, commit, sawUntil) : branch;
  return name === branch ? baseline : { ...baseline, branch: name, formerBranch: formerBranch ?? branch };
}

function worktreeWith(
  { branch, commit, branchWork }: Baseline,
  site: Site,
  { worktrees }: Layout,
): Checkout | undefined {
  // Such work is checked against its branch from anywhere, and its prompt needs the files of its own worktree.
  if (branchWork) return undefined;
  const holders = worktrees.filter((worktree) =>
    branch === DETACHED
      ? site.relocation?.kind === 'by-commit' && commit && detachedHeadOf(worktree)?.startsWith(commit)
      : branch !== null && worktree.branch === branch,
  );
  return holders.find(({ root }) => root === site.checkout?.root) ?? holders[0];
}

/** A fingerprint is taken in the very folder that was named. Everything else is about the whole worktree. */
function folderIn({ root }: Checkout, { checkout, folder }: Site, { tree }: Baseline): string {
  if (tree.kind === 'unknown' || !checkout || !folder) return root;
  if (checkout.root === root) return folder;
  const twin = join(root, relative(checkout.root, realPath(folder)));
  return isFolder(twin) ? twin : root;
}

export function placeOf(
  found: Found,
  site: Site,
  baseline: Baseline,
  layouts: Layouts,
  isChosen: boolean,
): Place {
  const { folder, repo, choice, formerWorktree } = site;
  const layout = repo && layouts.of(repo);
  const roots = layout?.worktrees.map(({ root }) => root) ?? [];
  const isVague = formatOf(found.handoff).traits?.omitsWorktree && roots.length > 1;
  const placement: Placement = {
    origin: originOf(found),
    choice,
    relocation: site.relocation,
    restoration: null,
    formerWorktree,
    isWithoutWorktree: false,
    clones: repo ? [] : (found.findings?.clones ?? []),
    worktrees: isVague ? roots : [],
    isWorktreeKnown: !isVague || isChosen || choice !== null,
    hasSiblings: roots.length > 1,
  };
  const holder =
    layout && (site.checkout || formerWorktree) ? worktreeWith(baseline, site, layout) : undefined;
  const checkout = holder ?? site.checkout ?? (formerWorktree ? layout?.worktrees[0] : undefined);
  if (!checkout) {
    const standIn = folder ? { key: folder, name: lastName(folder), path: folder } : null;
    return { folder, checkout: null, repo: repo ?? standIn, placement };
  }

  if (site.checkout && checkout.root !== site.checkout.root)
    placement.relocation ??= { kind: 'by-branch', from: site.checkout.root };
  // A clone that was found by its commit stands in for the whole of the missing one.
  const isStandIn = site.relocation?.kind === 'by-commit';
  placement.isWithoutWorktree = !holder && !site.checkout && !isStandIn;
  return { folder: folderIn(checkout, site, baseline), checkout, repo: checkout.repo, placement };
}
