// Our copy of a worktree's uncommitted files at one moment.
import * as z from 'zod/mini';
import type { Cause, Moment } from '../../../shared/history';
import type { fileSchema, observationSchema } from './checkpoint-schemas';

/** What we saw of a repo whose handoff records no tree, while it was still as that handoff left it. */
export type Observation = z.infer<typeof observationSchema>;

export type KeptFile = z.infer<typeof fileSchema> & {
  /** For a tracked file, the hash of git's patch from the commit, so that one can be given after the repo is gone. */
  patch?: string;
  /** When these contents were written. */
  changedAt?: number;
  /** The same stamp later means the same contents, which spares reading them. */
  stamp?: string;
};

/** What a connected agent has told us. */
export interface AgentEvent {
  cause: Moment;
  agent: string;
  session: string | null;
  transcript: string | null;
  at: number;
}

/** Git's times are whole seconds, so the place in a reflog is a time and the number of entries that have it. */
export interface LogEnd {
  at: number;
  count: number;
}

/** All but its files. */
export interface CheckpointHeader {
  id: string;
  /** Orders checkpoints by when their reading began, whatever the clock has done. */
  order: number;
  at: number;
  cause: Cause;
  /** The event that it was taken for. */
  event: AgentEvent | null;
  /** The worktree's last event, for as long as this was its state. */
  lastEvent: AgentEvent | null;
  root: string;
  repo: { key: string; path: string };
  /** Null where that is not known. */
  branch: string | null;
  /** HEAD. Null before the first commit. */
  commit: string | null;
  /** Set before the first commit. Its length tells the repo's kind of ids, which a patch must have. */
  emptyTree?: string;
  /** How many paths it lists, and how many more were uncommitted. */
  listed: number;
  omitted: number;
  /** Set where some of those were the user's own, and no dependency or build output. */
  omitsOwn?: boolean;
  /** Set while the omitted ones are still to be read. */
  isUnfinished?: boolean;
  /** Set where the home folder is the repo. */
  isTrackedOnly?: boolean;
  /** Set where it came from format 1 or another machine, and so is no neighbour of the worktree's others. */
  isApart?: boolean;
  /** Those that the tree had, by which a handoff that we see only later finds it. */
  fingerprints: string[];
  /** Where the worktree's reflog ended when this state was first and last seen. */
  logEnds?: { first: LogEnd; last: LogEnd };
  /** Of git's index then, since staging changes a fingerprint. */
  indexStamp?: string;
}

export interface Checkpoint extends CheckpointHeader {
  files: KeptFile[];
}

/** How a handoff points at a checkpoint. */
export interface Pointer {
  checkpoint: string;
  handoffPath: string | null;
  /** Set where the handoff records no tree, and the checkpoint is its baseline. */
  observation?: Observation;
  /** Handoffs' own files, which are no part of an observed tree. */
  leftOut?: string[];
}

/** The checkpoint that a handoff points at, without the files that are left out. */
export type Snapshot = Checkpoint & Pick<Pointer, 'observation'>;

/** The last time at which we know that the tree was in this state. */
export const seenUntil = ({ at, lastEvent }: CheckpointHeader): number => Math.max(at, lastEvent?.at ?? 0);
