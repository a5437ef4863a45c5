// What became of a handoff's uncommitted work, as data. views/wording/work.ts turns it into sentences.
import type { Fate, Lines, Settlement } from '../../../shared/handoff';
import type { AgentEvent, CheckpointHeader } from './checkpoint';

/** Where a file's changes were found. */
export type Holder =
  | { kind: 'tree' | 'index' }
  | { kind: 'worktree'; root: string }
  /** Of several commits, the one with the lowest `order` speaks for the work. */
  | { kind: 'commit'; sha: string; order: number }
  | { kind: 'stash'; name: string }
  | { kind: 'autostash'; sha: string }
  /** A commit that only a tool's own ref, or a reflog, leads to. Work that is there alone counts as lost. */
  | { kind: 'stray'; sha: string; ref: string | null };

/** Why a fate is unknown. */
export type Doubt =
  | { kind: 'not-recorded' | 'unchecked' | 'no-snapshot' | 'absent' }
  /** The work was left in another clone, which is not to be found. */
  | { kind: 'other-clone'; root: string }
  | { kind: 'cap' | 'not-comparable' | 'scattered' }
  | { kind: 'failed'; cause: string };

export interface FileFate {
  path: string;
  fate: Exclude<Fate, 'none'>;
  holder: Holder | null;
  /** Null where lines were not counted: for an untouched file, a binary one, a link or a deletion. */
  lines: Lines | null;
  doubt?: Doubt;
  /** True where the tree has its changes under another name. */
  isMoved?: boolean;
  /** Set where a later checkpoint had the file, and so answers for its loss. */
  isSeenToGo?: boolean;
  /** For an unknown fate, whether we have the file as it was. */
  isKept?: boolean;
}

export interface Work {
  /** The gravest of the files' fates. */
  fate: Fate;
  holder: Holder | null;
  /** Empty where the verdict alone tells the fate, and where no path is known. */
  files: FileFate[];
  /** Where it is about the work as a whole. */
  doubt?: Doubt;
  /** True where `files` are a snapshot's, which can be rescued. */
  isFromSnapshot?: boolean;
  /** True where the worktree that held the work was removed. */
  isRemoved?: boolean;
}

/** Where lost work stands with the user. Null where none is lost. */
export type Loss = 'open' | Settlement | null;

export const unknownWork = (doubt: Doubt): Work => ({ fate: 'unknown', holder: null, files: [], doubt });

const isWhole = ({ fate, lines }: FileFate): boolean =>
  fate !== 'lost' && fate !== 'unknown' && lines?.found === lines?.total;

/** Whether every change, to the last line, was found somewhere. */
export const isAccountedFor = (work: Work | null): boolean =>
  work !== null && work.fate !== 'unknown' && work.files.every(isWhole);

export const holdersOf = (work: Work | null): Holder[] =>
  [work?.holder, ...(work?.files ?? []).map(({ holder }) => holder)].flatMap((holder) => holder ?? []);

/** Whether all of it is in the tree or committed, so that nothing has to be fetched back first. */
export const isInPlace = (work: Work | null): boolean =>
  isAccountedFor(work) && holdersOf(work).every(({ kind }) => kind === 'tree' || kind === 'commit');

/** The names of the stashes that hold some of it. */
export const stashesOf = (work: Work | null): string[] => [
  ...new Set(holdersOf(work).flatMap((holder) => (holder.kind === 'stash' ? holder.name : []))),
];

/** One file of a checkpoint that the next one did not carry on in its place. With neither field, it was committed. */
export interface Departure {
  path: string;
  /** Where a later checkpoint has its changes. */
  to?: { checkpoint: string; path: string };
  /** What the last search found, while that may yet change. */
  found?: FileFate;
  wasStashed?: boolean;
  /** How much work it held, in lines. */
  weight?: number;
  isScratch?: boolean;
  /** Set where its work was nothing but debug lines. */
  isDebug?: boolean;
  /** Set where its work only laid out the same code anew. That weighs nothing. */
  isFormatting?: boolean;
  isKept?: boolean;
}

/** What became of a checkpoint's files by the next checkpoint, or by now. */
export interface Sequel {
  /** Null where the tree as it is now stands in. */
  next: { id: string; at: number } | null;
  departures: Departure[];
  /** The event that began or ended the turn in which it happened. */
  turn: AgentEvent | null;
  /** Whether something was written or committed in the same step. */
  isAdvanced: boolean;
  /** Set where files went back to versions that only an agent's own undo has, or its transcript has told of one. */
  isRewind?: boolean;
  /** Set where a session was open, between two turns. Its transcript may tell of a rewind. */
  idleSince?: AgentEvent;
  isWorktreeRemoved?: boolean;
  /** How much work the checkpoint held, in lines. Counted once some has left. */
  weight: number;
  /** The order of the last checkpoint in which the departed files were sought. */
  soughtUntil: number;
}

/** By what the user did, the lost paths that it covers. */
export type Settled = Partial<Record<Settlement, string[]>>;

/** Work that went at one stroke, and is in no commit, stash or worktree. */
export interface Removal {
  /** The last state before it. */
  before: CheckpointHeader;
  /** The checkpoints that it took work from, that one first. */
  steps: string[];
  files: FileFate[];
  /** It happened after `since`, and by `until`, which is null where no checkpoint has seen it. */
  since: number;
  until: number | null;
  turn: AgentEvent | null;
  /** False where none of its files could be kept, so that a rescue would give nothing. */
  canBeRescued: boolean;
  how: 'put-back' | 'stash-dropped' | 'worktree-removed';
  /** The lines that count towards an alarm, and their share of all the work. */
  weight: number;
  share: number;
  isDebug: boolean;
  isFormatting: boolean;
  isAdvanced: boolean;
  isRewind: boolean;
  idleSince?: AgentEvent;
  settled: Settlement | null;
}

/** A removal that a row answers for. Without an alarm, it gets one calm line. */
export type OwnRemoval = Removal & { isAlarm: boolean };
