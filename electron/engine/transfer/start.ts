// Which branch and commit a task's new worktree can start from. No branch that exists is ever moved.
import { shortSha } from '../../../shared/wording';
import { freePath } from '../base/new-files';
import type { BranchObstacle, Start } from '../model/restore';
import { changedBetween } from '../repo/diff';
import { isBranchName, type Refs } from '../repo/refs/list';
import type { Repo } from '../repo/repo';
import { mayStillExist, linkedWorktrees, worktreeAt } from '../repo/worktrees';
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
function clashOf(name: string, taken: string[]): string | undefined {
  const own = `${name.toLowerCase()}/`;
  return taken.find(
    (other) => own.startsWith(`${other.toLowerCase()}/`) || `${other.toLowerCase()}/`.startsWith(own),
  );
}

function newName(stem: string, taken: string[]): string {
  const isUnderBranch = taken.some((other) => stem.toLowerCase().startsWith(`${other.toLowerCase()}/`));
  return freePath(isUnderBranch ? stem.replaceAll('/', '-') : stem, '', (name) => clashOf(name, taken));
}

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
  const fresh = (obstacle: BranchObstacle, stem: string): Start => ({
    branch: newName(stem, [...local, ...namesIn(/^refs\/remotes\/[^/]+\//)]),
    ...{ commit, obstacle, isNewBranch: true, isHeld: false, tip: null },
  });
  if (branch === null || !(await isBranchName(repo.at, branch)))
    return [fresh({ kind: branch === null ? 'none-recorded' : 'bad-name' }, `handoff-${shortSha(commit)}`)];

  const stem = branch.replace(/-restored(-\d+)?$/, '') + SUFFIX;
  const holder = holders.find((each) => each.branch === branch && !each.isGone);
  if (holder) return [fresh({ kind: 'checked-out', root: holder.root }, stem)];
  const own = refs.get(`refs/heads/${branch}`)?.sha;
  const other = own ? undefined : clashOf(branch, local);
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
