// Where a task lives now, as data. views/wording/whereabouts.ts turns it into sentences.

/** Why a task is not checked in the folder that its handoff names. */
export interface Relocation {
  /**
   * `moved`: the clone or worktree was renamed. `removed`: it is no worktree any more. `chosen`: the user said where.
   * `by-commit`: one clone holds the recorded commit. `by-branch`: the branch is checked out elsewhere.
   */
  kind: 'moved' | 'removed' | 'chosen' | 'by-commit' | 'by-branch';
  from: string;
}

/** For a task that is checked where it was restored or imported. */
export interface Restoration {
  isImported: boolean;
  /** Set where it got a branch of another name than the recorded one. */
  branches: { recorded: string; own: string } | null;
}

export interface Whereabouts {
  /** What the user's choice of a clone is remembered under. */
  origin: string;
  /** The choice that applies, which may be one for a parent folder. */
  choice: { from: string; to: string } | null;
  relocation: Relocation | null;
  restoration: Restoration | null;
  /** The task's former worktree, where that is none now and its work may have gone with it. */
  removedWorktree: string | null;
  /** True where the task has no worktree. It is then checked through another of its repo, but not against it. */
  isWithoutWorktree: boolean;
  /** For a task that could not be placed, the clones that hold its commit. */
  clones: string[];
  /** For a handoff that does not say which worktree it came from, those to choose from. */
  worktrees: string[];
  /** False until the user has chosen among them. */
  isWorktreeKnown: boolean;
  /** Whether the repo has more than one worktree, so that it matters which. */
  hasSiblings: boolean;
}

export const hasMoved = ({ relocation }: Whereabouts): boolean =>
  relocation?.kind === 'moved' || relocation?.kind === 'chosen';
