// Where a restored worktree starts, as data. views/wording/transfer.ts turns it into sentences.

/** Why a task does not get the branch that it had. */
export type BranchObstacle =
  | { kind: 'none-recorded' | 'bad-name' | 'barred-name' | 'moved' | 'behind' }
  | { kind: 'checked-out'; root: string }
  | { kind: 'name-clash'; other: string };

export interface Start {
  branch: string;
  commit: string;
  isNewBranch: boolean;
  /** True where git still has a deleted worktree on record for the branch. */
  isHeld: boolean;
  obstacle: BranchObstacle | null;
  /** Set where it starts at the tip of a branch that has moved on, with the paths that this changed. */
  tip: { ahead: number; behind: number; changed: string[] } | null;
}

/** Submodules stay empty, and the files of Git LFS stay pointers, since both would have to be fetched. */
export interface Lacking {
  hasSubmodules: boolean;
  hasLargeFiles: boolean;
}
