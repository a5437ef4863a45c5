import type { Placement } from '../model/placement';
import type { WorktreeReader } from '../repo/reader';
import type { Snapshot } from '../work/snapshots/manifest';
import type { SnapshotStore } from '../work/snapshots/store';

/** What a baseline is compared with, and what helps to judge it. */
export interface DriftContext {
  reader: WorktreeReader;
  placement: Placement;
  /** The baseline's snapshot, read only when it is needed. */
  snapshot: () => Snapshot | null;
  store: SnapshotStore;
  /** Whether a path in a repo belongs to this handoff or another. Commits to these are not drift. */
  isHandoffPath: (repoPath: string) => boolean;
  /** The files of all handoffs that are checked here, so that git is asked about them together. */
  handoffFiles: string[];
}
