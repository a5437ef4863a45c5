// Tells a checkout that was renamed or moved from a new one, by what its git folder keeps.
import { dirname, join } from 'node:path';
import { shortDigest } from '../../base/digest';
import { entriesOf, isFolder, statOf } from '../../base/files';
import type { SeenCheckout } from '../../base/store/repos';
import { readReflog } from '../../repo/reflog';
import { checkoutAt, isIntact, linkedWorktrees, type Checkout } from '../../repo/worktrees';

type Birth = Pick<SeenCheckout, 'inode' | 'bornAt'>;
export type Seen = Map<string, SeenCheckout>;

const MAX_NEIGHBOURS = 1000;

export const isLinked = ({ gitDir, repo }: Pick<SeenCheckout, 'gitDir' | 'repo'>): boolean =>
  gitDir !== repo.key;

/** A disk hands a freed inode to the next new folder, so it counts only with its time of birth. */
function birthOf(gitDir: string): Birth {
  const stats = statOf(gitDir);
  return { inode: stats?.ino ?? 0, bornAt: stats?.birthtimeMs ?? 0 };
}

const isSameBirth = (a: Birth, b: Birth): boolean => a.inode === b.inode && a.bornAt === b.bornAt;

const isSameFolder = (a: Birth, b: Birth): boolean => a.bornAt > 0 && isSameBirth(a, b);

function firstLogOf(checkout: Checkout): string | null {
  const [first] = isLinked(checkout) ? [] : readReflog(join(checkout.gitDir, 'logs', 'HEAD'));
  return first ? shortDigest(first.to, `${first.at}`, first.message) : null;
}

function sightingOf(checkout: Checkout): SeenCheckout {
  const { gitDir, repo } = checkout;
  return {
    gitDir,
    repo: { key: repo.key, path: repo.path },
    ...birthOf(gitDir),
    firstLog: firstLogOf(checkout),
    formerly: [],
  };
}

const isAsSeen = (seen: SeenCheckout | undefined, { gitDir, repo }: Checkout): boolean =>
  seen?.gitDir === gitDir && seen.repo.key === repo.key && isSameBirth(seen, birthOf(gitDir));

/** Whether the checkout that was seen at `root` is no longer there. A restored backup still is the same one. */
function hasLeft(root: string, seen: SeenCheckout): boolean {
  const now = checkoutAt(root);
  if (!now || !isIntact(now)) return true;
  return !isSameBirth(seen, birthOf(now.gitDir)) && !(seen.firstLog && seen.firstLog === firstLogOf(now));
}

/** The root at which this checkout was seen before, if it has left that. */
function predecessorOf(root: string, now: SeenCheckout, seen: Seen): string | undefined {
  const only = (isMatch: (then: SeenCheckout) => boolean): string | undefined => {
    const roots = [...seen].flatMap(([other, then]) =>
      other !== root && isMatch(then) && hasLeft(other, then) ? other : [],
    );
    return roots.length === 1 ? roots[0] : undefined;
  };
  return (
    only((then) => isSameFolder(then, now)) ??
    only(({ firstLog }) => firstLog !== null && firstLog === now.firstLog)
  );
}

/** What `checkouts` add to `seen`, by root. Null stands for a checkout that has moved on. */
export function newsOf(checkouts: Checkout[], seen: Seen): Map<string, SeenCheckout | null> {
  const news = new Map<string, SeenCheckout | null>();
  for (const checkout of checkouts.filter((each) => !isAsSeen(seen.get(each.root), each) && isIntact(each))) {
    const { root } = checkout;
    const [now, here] = [sightingOf(checkout), seen.get(root)];
    const from = predecessorOf(root, now, seen);
    const then = from === undefined || news.get(from) === null ? undefined : seen.get(from);
    if (from !== undefined && then) {
      now.formerly = [...then.formerly, { root: from, key: then.repo.key }];
      if (!news.has(from)) news.set(from, null);
    } else if (here && !hasLeft(root, here)) now.formerly = here.formerly;
    news.set(root, now);
  }
  // Git keeps a worktree on record for a while after its folder is deleted.
  for (const { repo } of new Map(checkouts.map((checkout) => [checkout.repo.key, checkout])).values())
    for (const { root, gitDir } of linkedWorktrees(repo))
      if (!seen.has(root) && !news.has(root) && !checkoutAt(root) && !hasMoved(gitDir, seen, news))
        news.set(root, sightingOf({ root, gitDir, repo }));
  return news;
}

/** After a plain `mv`, git's record still names the old folder. */
const hasMoved = (gitDir: string, ...maps: Map<string, SeenCheckout | null>[]): boolean =>
  maps.some((map) => [...map.values()].some((other) => other?.gitDir === gitDir));

/** A renamed checkout lies, as a rule, beside where it was. That finds it outside the folders that are scanned. */
export function besideFormer(root: string, seen: SeenCheckout): string[] {
  const wasRemoved = isLinked(seen) && !isFolder(seen.gitDir);
  if (wasRemoved || !hasLeft(root, seen)) return [];
  return entriesOf(dirname(root))
    .slice(0, MAX_NEIGHBOURS)
    .flatMap(({ name }) => checkoutAt(join(dirname(root), name)) ?? [])
    .flatMap(({ root: other, gitDir }) => (isSameFolder(seen, birthOf(gitDir)) ? other : []));
}
