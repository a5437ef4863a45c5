// What an action answers with.
import type { Place } from './status';

export interface Rescued extends Saved {
  isWhole: boolean;
}

/** What a command did, and what the user should know besides. */
export interface Saved {
  message: string;
  warnings: string[];
}

export interface Copied {
  hasSecret: boolean;
  /** What the text had to leave out. */
  warning?: string;
}

export interface Added {
  message: string;
  /** The handoff, for a file. */
  id: string | null;
  /** Set where it was remembered. */
  place?: Pick<Place, 'path' | 'kind'>;
  /** For a folder that the command line has added, how many repos are in it. */
  repos?: number;
  /** For a handoff that the command line has written, the task's last one before it. */
  superseded?: { id: string; title: string }[];
  /** Set for an exported task, which is not added but offered for import under this id. */
  task?: string;
  /** The id of its worktree, for a place that is in one or holds just one. */
  repo?: string;
}
