// Checkpoints, revisions and the lines that a loss took, as the doors show them.
import type { Settlement } from './handoff';

/** When a connected agent runs our hook. */
export type Moment = 'session-start' | 'turn-start' | 'turn-end' | 'session-end';

/** Why a checkpoint was taken. */
export type Cause = Moment | 'handoff' | 'check' | 'edit' | 'restore';

/** What became of one file between a checkpoint and the one before it. */
export interface Step {
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'committed' | 'stashed' | 'moved' | 'removed';
}

export interface CheckpointView {
  id: string;
  at: string;
  cause: Cause;
  /** The agent's session that it was taken for. */
  session: string | null;
  /** The cause in words, with the agent. */
  label: string;
  worktree: string;
  branch: string | null;
  commit: string | null;
  /** How many paths were uncommitted. */
  files: number;
  /** Whether the handoff that was asked about points at it. */
  isBaseline: boolean;
  /** What it changed, in a few words. Null past the number of checkpoints that were to be compared. */
  summary: string | null;
}

/** One text of a task's handoff. */
export interface RevisionView {
  id: string;
  at: string;
  title: string;
  path: string | null;
  isLatest: boolean;
  /** What the one before it said and it does not, by heading. Null for the first, and where a text was not kept. */
  dropped: { heading: string; lines: string[] }[] | null;
}

export interface Timeline {
  /** Both are newest first. A worktree has no revisions. */
  checkpoints: CheckpointView[];
  revisions: RevisionView[];
  /** Why there are none, or why there will be no more. */
  note: string | null;
}

export interface MissingLines {
  path: string;
  /** The first of them, with their numbers in the file as it was. A line that the work had deleted has none. */
  lines: { number: number | null; text: string }[];
  more: number;
  /** For a file that has no lines to show. */
  note: string | null;
}

export interface LossView {
  /** The last state before it. */
  checkpoint: string;
  /** Whether the handoff points at that one. */
  isBaseline: boolean;
  sentence: string;
  /** How many files it took. */
  files: number;
}

/** Work that went, and is in no commit, stash or worktree. */
export interface RemovalView {
  /** The last state before it. */
  checkpoint: string;
  files: string[];
  /** It happened after `since`, and by `until` where that is known. */
  since: string;
  until: string | null;
  turn: { agent: string; session: string | null } | null;
  isAlarm: boolean;
  settled: Settlement | null;
}

/** Newest first. A handoff is written before the checkpoint of its moment is taken. */
export const inOrder = ({ checkpoints, revisions }: Timeline): (CheckpointView | RevisionView)[] =>
  [...checkpoints, ...revisions].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
