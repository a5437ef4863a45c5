import {
  hasErrors,
  type Ending,
  type Gate,
  type Problem,
  type Question,
  type Recorded,
} from '../../../shared/handoff';
import type { FoundSecrets } from '../../common/secrets';

/** What a format's locations are relative to. `kept` is the format's own folder among our data. */
export type Anchor = 'repo' | 'home' | 'temp' | 'kept';

/** Work that belongs to one branch, and is checked against that branch whichever one is checked out. */
export interface BranchWork {
  branch: string;
  stage: 'planned' | 'built' | 'finished';
  /** Each as the handoff spells it, with the name of its field. */
  base: { field: string; ref: string };
  /** Null until something has been built. */
  head: { field: string; ref: string } | null;
}

/** Why a handoff that could be read still gives nothing to compare. */
export type Defect = { kind: 'invalid'; label: string } | { kind: 'no-status' } | { kind: 'legacy' };

/** How a session stopped short. */
export interface Stop {
  ending: Ending;
  at: number;
  resetsAt: string | null;
}

/** The agent's session that a handoff was read from. */
export interface Session {
  agent: string;
  id: string;
  /** The folder of the account that has it, and the folder in which it has to be resumed. */
  home: string | null;
  startedIn: string | null;
  /** How its first request opens, which may be a prompt of ours. */
  opening: string;
  /** Null where it is at work, or ended as usual. */
  stop: Stop | null;
}

/** What a format makes of one file. It is cached as JSON. */
export interface Parsed<Data = unknown> {
  title: string;
  writtenAt: string | null;
  /** Set where it gives no date, so that `writtenAt` is its file's or its commit's. */
  isUndated?: boolean;
  /** The folder that the handoff names, or for an in-repo format the one that it lies in. */
  folder: string | null;
  recorded: Recorded;
  /** Set where the branch was noted at this earlier time, and may have been switched since. */
  branchSeenAt?: number;
  nextStep: string | null;
  openQuestions: Question[];
  gates: Gate[];
  problems: Problem[];
  /** True where the format's own tool would accept the file, so that no problem of ours is an error. */
  passesOwnChecker?: boolean;
  /** What stays the same while its tool updates the file, and with it the baseline. */
  identity?: string;
  /** Set where it says that its work is done, and has no step open. */
  saysDone?: boolean;
  ownState?: 'resumed' | 'done';
  /** The paths that it says were uncommitted. */
  listedPaths?: { path: string; isUntracked: boolean; note?: string }[];
  /** The paths that it says the recorded commit holds. */
  citedFiles?: { path: string; line: number }[];
  baseBranch?: string;
  branchWork?: BranchWork;
  /** A branch on which a later version of its files may have been committed. */
  laterOn?: string;
  /** Set where the text shows that a file with a handoff's name is none. It is listed only if the user asks for it. */
  isNoHandoff?: boolean;
  /** The path that stands for it, where its files come and go. */
  slotPath?: string;
  session?: Session;
  /** The revision of the handoff that this one says it continues. */
  continues?: string;
  defect?: Defect;
  /** What to show and search, where that is not the file's own text. */
  document?: string;
  /** Set where the document is not Markdown. */
  isPlainText?: boolean;
  /** Other things to copy, exactly as written. */
  extras?: { label: string; text: string }[];
  /** Files that go to the Trash with it. */
  attachments?: string[];
  /** The format's own, for its prompt and its overview. Absent where the file was unreadable or rejected. */
  data?: Data;
}

export interface Handoff<Data = unknown> extends Parsed<Data> {
  id: string;
  format: string;
  path: string | null;
  /** Null for a loose file, and for a server's handoff. */
  foundIn: Anchor | null;
  savedAt: number;
  /** Set where some were masked in its document. It is then never cached. */
  secrets?: FoundSecrets;
  /** Set where a checkout has made the file seem newer than the commit that last changed it. */
  committedAt?: number;
  /** When its file was made, where the system knows. `touch` leaves that alone. */
  createdAt?: number;
  /** A digest of the text of `files`. A transcript and a server's record have only their `identity` to go by. */
  revision: string;
  /** Those that it was read from, itself and its companions. */
  files: string[];
  /** With its secrets masked. */
  document: string;
  isUnreadable: boolean;
  /** Set where this is the version at the tip of a branch, and not the one on disk. */
  readFrom?: string;

  /** Set where there never was a handoff. It stands for the work in this worktree that no task answers for. */
  guards?: { root: string; repo: { key: string; path: string } };
}

export const timeOf = ({ writtenAt, savedAt }: Handoff): number =>
  writtenAt ? Date.parse(writtenAt) : savedAt;

/** An editor or an agent may be half way through it. */
export const isHalfWritten = ({ isUnreadable, problems, nextStep }: Handoff): boolean =>
  isUnreadable || (hasErrors(problems) && !nextStep);

/** For a session that was between turns. It has a row only while it has work left, so it may take no other's place. */
export const wasIdle = ({ session }: Handoff): boolean => session?.stop?.ending === 'shutdown';
