// Which worktrees a repo has, and which branch each has checked out.
import type { Repo } from '../../../shared/handoff';
import { groupBy, upsert } from '../../../shared/memo';
import { BranchLogs } from '../repo/branch-logs';
import { branchOf, checkoutAt, checkoutsOf, isBare, isIntact, type Checkout } from '../repo/worktrees';

export interface Layout {
  /** The main one first. */
  worktrees: (Checkout & { branch: string | null })[];
  logs: BranchLogs;
}

export const branchAt = ({ worktrees }: Layout, { root }: Checkout): string | null =>
  worktrees.find((worktree) => worktree.root === root)?.branch ?? null;

/** Reads each repo once, so make a new one to see what has changed. */
export class Layouts {
  private readonly known: Map<string, Checkout[]>;
  private readonly layouts = new Map<string, Layout>();

  /** `known` has the worktrees that were renamed without git's knowledge too. */
  constructor(known: Iterable<Checkout>) {
    this.known = groupBy(known, ({ repo }) => repo.key);
  }

  of(repo: Repo): Layout {
    return upsert(this.layouts, repo.key, () => this.read(repo));
  }

  /** Whether a worktree has come, gone or switched branches since the repo was read. */
  hasChanged(repo: Repo): boolean {
    const summary = ({ worktrees }: Layout): string => JSON.stringify(worktrees);
    const then = this.layouts.get(repo.key);
    return then !== undefined && summary(then) !== summary(this.read(repo));
  }

  private read(repo: Repo): Layout {
    const listed = checkoutsOf(repo);
    const unlisted = (this.known.get(repo.key) ?? []).flatMap(({ root }) =>
      listed.some((other) => other.root === root) ? [] : (checkoutAt(root) ?? []),
    );
    const all = [...listed, ...unlisted].filter(
      (checkout) => checkout.repo.key === repo.key && isIntact(checkout),
    );
    const worktrees = all
      .filter((checkout) => all.length === 1 || !isBare(checkout))
      .map((checkout) => ({ ...checkout, branch: branchOf(checkout) }));
    return { worktrees, logs: new BranchLogs(repo) };
  }
}
