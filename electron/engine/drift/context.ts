import type { WorktreeReader } from '../git/worktree-reader';
import type { Snapshot } from '../snapshots/manifest';

/** What a baseline is compared with, and what helps to judge it. */
export interface DriftContext {
  reader: WorktreeReader;
  /** The baseline's snapshot, read only when it is needed. */
  snapshot: () => Snapshot | null;
  /** Whether a path in a repo belongs to some handoff. Commits to these are not drift. */
  isHandoffPath: (repoPath: string) => boolean;
}
