// Bringing a task back in a new worktree, or on another machine, as the doors show it.
import type { Saved } from './results';

export const TASK_ENDING = '.handoff-task';

export const IGNORED_STAY = 'Ignored files, such as .env and dependencies, are not included.';

export interface Fact {
  label: string;
  text: string;
}

/** One way to make the worktree. */
export interface RestoreChoice {
  label: string;
  facts: Fact[];
  warnings: string[];
  /** Stands for all that the facts say, so that nothing else is made than what was shown. */
  stamp: string;
}

export interface RestoreOffer {
  title: string;
  /** The likeliest first. Empty while there is a problem. */
  choices: RestoreChoice[];
  problem: { text: string; isAbout: 'clone' | 'folder' } | null;
  /** Set for an import whose task has newer work here. */
  older: string | null;
  /** Where several would do. */
  clones: { id: string; path: string }[];
}

export interface Transferred extends Saved {
  /** The one that the handoff has now. Null where nothing was made. */
  id: string | null;
  facts: Fact[];
  /** False where something was left out, or the result is not as recorded. */
  isWhole: boolean;
}

export interface ExportContents {
  title: string;
  /** For its file. */
  name: string;
  facts: Fact[];
  commits: { sha: string; subject: string }[];
  files: { path: string; note: string }[];
  /** What has been done since the handoff, whether or not it goes in. */
  laterWork: string | null;
  /** Says where something looks like a secret. */
  secrets: string | null;
  warnings: string[];
  isWhole: boolean;
}
