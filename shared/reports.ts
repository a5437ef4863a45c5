// What the command line prints.
import type { Resumption } from './agents';
import type { DriftView, FileFateView, SnapshotView, WorkView } from './detail';
import type { AnsweredQuestion, Changes, Gate, Problem, Recorded, Remote } from './handoff';
import type { LossView, RemovalView } from './history';
import type { Row } from './rows';

/** One handoff with its finished check, for the command line. */
export interface Report {
  row: Row;
  path: string | null;
  writtenAt: string | null;
  worktree: string | null;
  recorded: Recorded;
  drift: DriftView;
  mergedInto: string | null;
  /** The evidence that it looks finished. */
  finished: string | null;
  /** Set where its file is out of sight: where that lay, and why it went. */
  parked: { path: string; reason: string } | null;
  remote: Remote | null;
  branchNews: string[];
  session: { agent: string; id: string } | null;
  resumed: Resumption | null;
  /** The ids of the agents that are running in its worktree. */
  running: string[];
  openQuestions: AnsweredQuestion[];
  note: string | null;
  gates: Gate[];
  problems: Problem[];
  prompt: string | null;
  /** Newest first. */
  removals: RemovalView[];
}

export interface Pending {
  reports: Report[];
  /** What of the worktree's work could not be kept, and why. */
  notKept: string | null;
}

export interface FullReport extends Report {
  changes: Changes;
  work: WorkView;
  loss: LossView | null;
  workFiles: FileFateView[];
  snapshot: SnapshotView | null;
  rescueCommand: string;
  /** False for a handoff that says nothing of uncommitted work. */
  tracksWork: boolean;
}

export interface Listing<Item> {
  /** Newest first. */
  items: Item[];
  /** The folder that was asked about, as a real path. */
  folder: string | null;
  /** Whether there is any handoff at all, listed or not. */
  isAnyKnown: boolean;
  /** Sources that could not be read whole. */
  faults: { label: string; status: string }[];
}

export interface PromptText {
  exact: string;
  /** The same, to be shown. */
  masked: string;
  hasSecret: boolean;
  /** What the prompt leaves unsaid, where the repo is not in sync or work is lost. */
  untold: string | null;
}

export interface Diff extends Pick<Changes, 'listed' | 'note'> {
  bytes: Uint8Array;
  /** Files that the patch leaves out. */
  omitted: string[];
  hasSecret: boolean;
}
