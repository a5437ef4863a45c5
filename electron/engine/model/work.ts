// What became of a handoff's uncommitted work, as data. views/wording/work.ts turns it into sentences.
import type { Fate, Lines, Settlement } from '../../../shared/handoff';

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

export const isWhole = ({ fate, lines }: FileFate): boolean =>
  fate !== 'lost' && fate !== 'unknown' && lines?.found === lines?.total;

/** Whether every change, to the last line, was found somewhere. */
export const isAccountedFor = (work: Work | null): boolean =>
  work !== null && work.fate !== 'unknown' && work.files.every(isWhole);

export const lostFiles = (work: Work | null): FileFate[] =>
  work?.fate === 'lost' ? work.files.filter(({ fate }) => fate === 'lost') : [];
