// Tells a worktree that was renamed or moved from a new one, by what its git folder keeps.
import { dirname, join } from 'node:path';
import { untilSettledOr } from '../../../common/timing';
import { shortDigest } from '../../base/digest';
import { entriesOf, isFolder } from '../../base/files';
import { birthOf, isSameBirth, type SeenWorktree } from '../../base/store/repos';
import type { RepoOf } from '../../repo/repos';
import { isIntact, linkedWorktrees, worktreeAt, type Worktree } from '../../repo/worktrees';

export type Seen = Map<string, SeenWorktree>;

const MAX_NEIGHBOURS = 1000;
/** The list waits this long for git, so that one repo that hangs does not hide the rest. */
export const MAX_GIT_WAIT_MS = 1500;

export const isLinked = ({ gitDir, repo }: Pick<SeenWorktree, 'gitDir' | 'repo'>): boolean =>
  gitDir !== repo.key;

/** Where a disk keeps no time of birth, a linked worktree is still known by its git folder, which does not move. */
const isSameFolder = (seen: SeenWorktree, gitDir: string): boolean =>
  (seen.bornAt > 0 || seen.gitDir === gitDir) && isSameBirth(seen, birthOf(gitDir));

function firstLogOf(worktree: Worktree, repoOf: RepoOf): string | null {
  const [first] = isLinked(worktree) ? [] : repoOf(worktree.repo).logs.ofHead(worktree);
  return first ? shortDigest(first.to, `${first.at}`, first.message) : null;
}

function sightingOf(worktree: Worktree, repoOf: RepoOf): SeenWorktree {
  const { gitDir, repo } = worktree;
  return {
    gitDir,
    repo: { key: repo.key, path: repo.path },
    ...birthOf(gitDir),
    firstLog: firstLogOf(worktree, repoOf),
    formerly: [],
  };
}

const isAsSeen = (seen: SeenWorktree | undefined, { gitDir, repo }: Worktree): boolean =>
  seen?.gitDir === gitDir && seen.repo.key === repo.key && isSameBirth(seen, birthOf(gitDir));

/** Whether the worktree that was seen at `root` is no longer there. A restored backup still is the same one. */
function hasLeft(root: string, seen: SeenWorktree, repoOf: RepoOf): boolean {
  const now = worktreeAt(root);
  if (!now || !isIntact(now)) return true;
  return (
    !isSameBirth(seen, birthOf(now.gitDir)) && !(seen.firstLog && seen.firstLog === firstLogOf(now, repoOf))
  );
}

/** The root at which this worktree was seen before, if it has left that. */
function predecessorOf(root: string, now: SeenWorktree, seen: Seen, repoOf: RepoOf): string | undefined {
  const only = (isMatch: (then: SeenWorktree) => boolean): string | undefined => {
    const roots = [...seen].flatMap(([other, then]) =>
      other !== root && isMatch(then) && hasLeft(other, then, repoOf) ? other : [],
    );
    return roots.length === 1 ? roots[0] : undefined;
  };
  return (
    only((then) => isSameFolder(then, now.gitDir)) ??
    only(({ firstLog }) => firstLog !== null && firstLog === now.firstLog)
  );
}

/** What `worktrees` add to `seen`, by root. Null stands for a worktree that has moved on. */
export async function newsOf(
  worktrees: Worktree[],
  seen: Seen,
  repoOf: RepoOf,
): Promise<Map<string, SeenWorktree | null>> {
  const news = new Map<string, SeenWorktree | null>();
  const fresh = worktrees.filter((each) => !isAsSeen(seen.get(each.root), each) && isIntact(each));
  const loading = fresh.flatMap((each) => (isLinked(each) ? [] : repoOf(each.repo).load()));
  await untilSettledOr(MAX_GIT_WAIT_MS, Promise.allSettled(loading));
  for (const worktree of fresh) {
    const { root } = worktree;
    const [now, here] = [sightingOf(worktree, repoOf), seen.get(root)];
    const from = predecessorOf(root, now, seen, repoOf);
    const then = from === undefined || news.get(from) === null ? undefined : seen.get(from);
    if (from !== undefined && then) {
      now.formerly = [...then.formerly, { root: from, key: then.repo.key }];
      if (!news.has(from)) news.set(from, null);
    } else if (here && !hasLeft(root, here, repoOf)) now.formerly = here.formerly;
    news.set(root, now);
  }
  // Git keeps a worktree on record for a while after its folder is deleted.
  for (const { repo } of new Map(worktrees.map((worktree) => [worktree.repo.key, worktree])).values())
    for (const { root, gitDir } of linkedWorktrees(repo))
      if (!seen.has(root) && !news.has(root) && !worktreeAt(root) && !hasMoved(gitDir, seen, news))
        news.set(root, sightingOf({ root, gitDir, repo }, repoOf));
  return news;
}

/** After a plain `mv`, git's record still names the old folder. */
const hasMoved = (gitDir: string, ...maps: Map<string, SeenWorktree | null>[]): boolean =>
  maps.some((map) => [...map.values()].some((other) => other?.gitDir === gitDir));

/** A renamed worktree lies, as a rule, beside where it was. That finds it outside the folders that are scanned. */
export function besideOldRoot(root: string, seen: SeenWorktree): string[] {
  const wasRemoved = isLinked(seen) && !isFolder(seen.gitDir);
  const now = worktreeAt(root);
  if (wasRemoved || (now && isIntact(now) && isSameBirth(seen, birthOf(now.gitDir)))) return [];
  return entriesOf(dirname(root))
    .slice(0, MAX_NEIGHBOURS)
    .flatMap(({ name }) => worktreeAt(join(dirname(root), name)) ?? [])
    .flatMap(({ root: other, gitDir }) => (isSameFolder(seen, gitDir) ? other : []));
}
