// What has become of a task's branch, as data. views/wording/branch.ts turns it into sentences.
import type { ChangedFile, Remote } from '../../../shared/handoff';

/** What is known of a branch's own commits. Ancestry alone cannot tell them from its base's. */
export interface BranchTrace {
  tip: string;
  /** The newest commit that was made on it. */
  made: string | null;
  /** The commit that it was started from, where it began with none of its own. */
  start: string | null;
}

export interface RemoteNews extends Remote {
  /** The task's own branch, which need not be named as its upstream is. */
  branch: string;
}

/** What a base or an upstream has changed since the task's branch parted from it. */
export interface Incoming {
  /** Such as `main` or `origin/main`. */
  ref: string;
  range: { from: string; to: string };
  /** Without the changes that the task's branch has too. */
  files: ChangedFile[];
  /** The paths that the task's branch has changed meanwhile. */
  ours: string[];
}

export interface Merge {
  into: string;
  /** Whether all uncommitted work, but for any that is lost, went in too. */
  hasAllWork: boolean;
}
