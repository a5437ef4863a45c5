// What has become of the files that a handoff cites, or that its task changed. views/wording/stale.ts words it.
import type { StaleFile } from '../../../shared/handoff';

export interface Stale extends StaleFile {
  /** Each way in which the handoff writes it. Empty for a file that only the task's work names. */
  spellings: string[];
  /** The two commits that were compared. `to` is null for the worktree. */
  range: { from: string; to: string | null };
  /** For a folder, the files that it held. */
  contents?: string[];
}

export const MAX_STALE_FILES = 200;

export interface Staleness {
  /** Those of the next step first. */
  files: Stale[];
  /** True where the task has files, and the commits since the handoff left all of them alone. */
  isUntouched: boolean;
}

export const NOTHING_STALE: Staleness = { files: [], isUntouched: false };
