// What a repo's refs say, wherever git keeps them. `Repo` is the only one that asks.
import type { WorktreePaths } from '../worktrees';

export interface Head {
  /** Null while it is detached. */
  branch: string | null;
  /** Set while it is detached. */
  commit: string | null;
}

export interface RefMove {
  from: string;
  to: string;
  /** The end of the second in which it happened, since git keeps no finer time. */
  at: number;
  message: string;
}

/** Refs that belong to one worktree, and last while an operation is in progress. */
export const PASSING_REFS = ['CHERRY_PICK_HEAD', 'REVERT_HEAD', 'MERGE_AUTOSTASH'] as const;

export type PassingRef = (typeof PASSING_REFS)[number];

/** Logs are oldest first, and empty where git keeps none. */
export interface RefSource {
  /** Null where it cannot be read. */
  head(worktree: WorktreePaths): Head | null;
  passingRef(worktree: WorktreePaths, name: PassingRef): string | null;
  headLog(worktree: WorktreePaths): RefMove[];
  /** For the full name of a branch, here or on origin as last fetched. */
  tipOf(ref: string): string | null;
  /** The branch that origin names as its default. */
  originHead(): string | null;
  /** Differs once `git replace` has put other commits in the place of some. */
  replacements(): string;
  loggedBranches(): string[];
  branchLog(branch: string): RefMove[];
}

export const MAX_REFLOG_BYTES = 8 << 20;

export const endOfSecond = (seconds: string | undefined): number => Number(seconds) * 1000 + 999;

export const ORIGIN_HEAD = 'refs/remotes/origin/HEAD';

export const originBranch = (ref = ''): string | null =>
  /^refs\/remotes\/origin\/(.+)/.exec(ref)?.[1] ?? null;

export const REPLACE_SPACE = 'refs/replace';
