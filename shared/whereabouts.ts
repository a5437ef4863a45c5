// Where a task is checked, and the other places that the user may choose.

/** A known clone that holds the recorded commit, or has the recorded name. */
export interface Suggestion {
  id: string;
  path: string;
  holdsCommit: boolean;
}

/** To look in `to` for all that handoffs name under `from`. */
export interface ParentOffer {
  /** The id of the clone that this handoff then leads to. */
  clone: string;
  from: string;
  to: string;
  /** How many other handoffs that places. */
  others: number;
}

export interface WhereaboutsView {
  /** Why that is not the folder that the handoff names. */
  sentence: string | null;
  /** Whether a restore or an import gave it a branch of another name. */
  hasNewBranch: boolean;
  canLocate: boolean;
  /** The id of the user's choice that applies, to forget it by. */
  choice: string | null;
  /** For a handoff that does not say which one it came from. */
  worktrees: { id: string; path: string; isChosen: boolean }[];
}
