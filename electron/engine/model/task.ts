// A task is the work that goes on, and a revision one text of its handoff in one place.
import * as z from 'zod/mini';
import type { Reason } from './drift';
import type { Handoff } from './handoff';

/** The worktree that a task was brought back in. */
export const restoredSchema = z.object({
  at: z.string(),
  root: z.string(),
  /** Where it is checked: the root, or the folder below it that stands for the one that the handoff names. */
  folder: z.string(),
  branch: z.string(),
  commit: z.string(),
  /** What its snapshot goes by, whichever copy of the handoff is listed. */
  subject: z.string(),
  /** For a task from another machine, where its handoff was put. */
  importedAs: z.nullable(z.string()),
});

export type Restored = z.infer<typeof restoredSchema>;

/** The user has said of this state of the repo that it is fine. */
export interface Accepted {
  at: string;
  branch: string;
  commit: string;
  reasons: Reason[];
}

/** What the user has said of a task, whichever revision is its latest. */
export interface TaskMark {
  isPinned?: boolean;
  snoozedUntil?: string | null;
  /** For the next agent. */
  note?: string;
  /** By the question's text, which a reader that finds more questions does not shift. */
  answers?: { question: string; answer: string }[];
  /** When the user last answered or left a note. */
  touchedAt?: string;
  /** The checkpoints whose lost work the user gave up by marking it done. */
  closedLosses?: string[];
  /** The handoffs that the user wrote as other tasks, each by its path less the ending. */
  apartFrom?: string[];
  /** Its ids and revisions on other machines. */
  origins?: Origins;
}

export interface Origins {
  ids: string[];
  revisions: string[];
}

const TASK_MARKS = [
  'isPinned',
  'snoozedUntil',
  'note',
  'answers',
  'touchedAt',
  'closedLosses',
  'apartFrom',
  'origins',
];

/** What was done with one revision. The next one takes over what still holds. */
export interface RevisionMark {
  /** The task is done while its latest revision is. Null where the user reopened it, which also overrules the format's own "done". */
  doneAt?: string | null;
  resumedAt?: string;
  launch?: { agent: string; at: string };
  /** The user has made it a task of its own. */
  isKeptOpen?: boolean;
  /** The one that the user chose, for a handoff that does not say. */
  worktree?: string;
  restored?: Restored;
  accepted?: Accepted;
}

export type Mark = TaskMark & RevisionMark;

export function splitMark(mark: Mark): { ofTask: TaskMark; own: RevisionMark } {
  const where = (isOfTask: boolean): Mark =>
    Object.fromEntries(Object.entries(mark).filter(([name]) => TASK_MARKS.includes(name) === isOfTask));
  return { ofTask: where(true), own: where(false) };
}

/** What we note of a handoff's file when we first see it with this text. */
export interface Revision extends Pick<
  Handoff,
  'format' | 'path' | 'foundIn' | 'title' | 'nextStep' | 'writtenAt' | 'savedAt' | 'recorded' | 'identity'
> {
  /** A digest of `slot` and `digest`. */
  key: string;
  /** Stands for where it lies. The same in all worktrees of a repo. */
  slot: string;
  /** The handoff's `revision`. */
  digest: string;
  /** The same for texts that differ only in spacing. */
  gist: string;
  task: string;
  /** Of a task's revisions, the highest is the latest. */
  order: number;
  /** The handoff's id. */
  file: string;
  /** For a file in a repo, its path there. */
  repoPath: string | null;
  /** The folder that it names, and the one that it was last checked in. */
  named: string | null;
  checkedIn: string | null;
  /** The one that it names, or else the one that it was written on. Null where that is not known. */
  branch: string | null;
  /** Set where it was committed on another branch than that. */
  movedTo?: string;
  sawUntil: number;
  /** What an observation of its tree goes by. */
  subject: { revision: string; folder: string | null };
  /** The key of its snapshot. */
  snapshot: string | null;
  /** Set where it counts only while it is in sight: a session, a server's record, a half-written file, an outdated copy. */
  isPassing?: boolean;
  /** Set where no later revision may continue it. */
  isApart?: boolean;
  /** What became of its file. `parked` says that it went by no one's wish, and after the last two it has no row. */
  gone?: { how: 'parked' | 'deleted' | 'trashed' | 'expired'; at: number };
  /** The base that it was last seen merged into, for when its commits have been pruned. */
  mergedInto?: string;
  mark: Mark;
}

/** Why a task's file is out of sight. */
export type Absence =
  | { kind: 'deleted' | 'overwritten' | 'worktree-removed' | 'temp-cleared' | 'missing' }
  | { kind: 'stashed'; stash: string }
  /** `isNew` says that we knew the task on another branch. */
  | { kind: 'other-branch'; branch: string; isNew?: boolean };

/** The evidence that a task is finished. */
export type Finish =
  | { kind: 'merged'; branch: string | null; into: string }
  | { kind: 'pushed'; upstream: string; commits: number }
  | { kind: 'says-so' };
