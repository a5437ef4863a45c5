// Which branch and commit a task's new worktree can start from. No branch that exists is ever moved.
import { join } from 'node:path';
import { shortSha } from '../../../shared/wording';
import { foldName, ignoresSpelling, nameProblem } from '../base/file-names';
import { freePath } from '../base/new-files';
import type { BranchObstacle, Start } from '../model/restore';
import { changedBetween } from '../repo/diff';
import { isBranchName, type Refs } from '../repo/refs/list';
import type { Repo } from '../repo/repo';
import { mayStillExist, linkedWorktrees, worktreeAt } from '../repo/worktrees';
import { parentsOf } from './paths';
import type { PackedTask } from './task';

const SUFFIX = '-restored';

interface Holder {
  root: string;
  branch: string | null;
  isGone: boolean;
}

/** A locked worktree may be on a drive that is away. */
function holdersIn(repo: Repo, refs: Refs): Holder[] {
  const live = repo.worktrees.map((each) => ({
    root: each.root,
    branch: repo.branchAt(each),
    isGone: false,
  }));
  const recorded = [
    ...linkedWorktrees(repo).map((linked) => ({ root: linked.root, branch: repo.branchAt(linked) })),
    ...[...refs].flatMap(([name, { worktree }]) =>
      worktree ? { root: worktree, branch: name.slice('refs/heads/'.length) } : [],
    ),
  ];
  return [
    ...live,
    ...recorded.map((each) => ({
      ...each,
      isGone: !worktreeAt(each.root) && !mayStillExist(repo, each.root),
    })),
  ];
}

/** Git keeps a branch as a file, so `a` rules out `a/b`, and on some disks `A`. */
const isAtOrUnder = (name: string, other: string): boolean =>
  `${foldName(name)}/`.startsWith(`${foldName(other)}/`);

const clashOf = (name: string, taken: string[]): string | undefined =>
  taken.find((other) => isAtOrUnder(name, other) || isAtOrUnder(other, name));

/** Where a disk ignores case, `Fix/b` would be put into the folder of `fix/a`, and be listed as `fix/b`. */
const folderClashOf = (name: string, taken: string[]): string | undefined =>
  taken.find((other) =>
    parentsOf(name).some((folder) => isAtOrUnder(other, folder) && !other.startsWith(`${folder}/`)),
  );

/** Git writes it under a longer name first. */
export const canHoldBranch = (name: string, platform: NodeJS.Platform): boolean =>
  nameProblem(`${name}.lock`, platform) === null;

/** First at the recorded commit; then, if its branch is free and has moved on, at that one's tip. */
export async function startsFor(
  { branch, commit }: PackedTask,
  repo: Repo,
): Promise<[Start] | [Start, Start]> {
  const refs = await repo.branches();
  const holders = holdersIn(repo, refs);
  const namesIn = (space: RegExp): string[] =>
    [...refs.keys()].flatMap((name) => (space.test(name) ? name.replace(space, '') : []));
  const local = [
    ...namesIn(/^refs\/heads\//),
    ...holders.flatMap((holder) => (holder.isGone ? [] : (holder.branch ?? []))),
  ];
  const taken = [...local, ...namesIn(/^refs\/remotes\/[^/]+\//)];
  const besideFolders = ignoresSpelling(join(repo.key, 'HEAD')) ? local : [];
  const unnamed = `handoff-${shortSha(commit)}`;
  const newName = (stem: string): string => {
    const isFolderTaken =
      taken.some((other) => parentsOf(stem).some((folder) => foldName(folder) === foldName(other))) ||
      folderClashOf(stem, besideFolders);
    const name = freePath(isFolderTaken ? stem.replaceAll('/', '-') : stem, '', (each) =>
      clashOf(each, taken),
    );
    return canHoldBranch(name, process.platform) ? name : newName(unnamed);
  };
  const fresh = (obstacle: BranchObstacle, stem: string): Start => ({
    branch: newName(stem),
    commit,
    obstacle,
    isNewBranch: true,
    isHeld: false,
    tip: null,
  });
  if (branch === null || !(await isBranchName(repo.at, branch)))
    return [fresh({ kind: branch === null ? 'none-recorded' : 'bad-name' }, unnamed)];
  if (!canHoldBranch(branch, process.platform)) return [fresh({ kind: 'barred-name' }, unnamed)];

  const stem = branch.replace(/-restored(-\d+)?$/, '') + SUFFIX;
  const holder = holders.find((each) => each.branch === branch && !each.isGone);
  if (holder) return [fresh({ kind: 'checked-out', root: holder.root }, stem)];
  const own = refs.get(`refs/heads/${branch}`)?.sha;
  const other = own ? undefined : (clashOf(branch, local) ?? folderClashOf(branch, besideFolders));
  if (other) return [fresh({ kind: 'name-clash', other }, stem)];

  const isHeld = holders.some((each) => each.branch === branch);
  const named: Start = { branch, commit, isNewBranch: !own, isHeld, obstacle: null, tip: null };
  const tip = own ?? refs.get(`refs/remotes/origin/${branch}`)?.sha;
  if (!tip || tip === commit) return [named];
  // A commit that is yet to be imported is in no branch here.
  const apart = await repo.apart(commit, tip);
  const asRecorded = own ? fresh({ kind: apart?.ahead ? 'moved' : 'behind' }, stem) : named;
  if (!apart?.ahead) return [asRecorded];
  const changed = (await changedBetween(repo.at, commit, tip)).map(({ path }) => path);
  return [asRecorded, { ...named, commit: tip, tip: { ahead: apart.ahead, behind: apart.behind, changed } }];
}
