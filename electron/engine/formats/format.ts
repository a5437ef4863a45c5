import type { Drift, Gate, Problem, Question, Recorded } from '../../../shared/handoff';
import type { Block, FileText } from '../../../shared/views';
import type { WorktreeReader } from '../git/worktree-reader';
import type { Checkout } from '../git/layout';
import type { Listing } from './listing';

/** What a source makes of one file. It is cached as JSON. */
export interface Parsed {
  title: string;
  writtenAt: string | null;
  /** The folder that the handoff names, or for an in-repo format the one that it lies in. */
  folder: string | null;
  recorded: Recorded;
  nextStep: string | null;
  openQuestions: Question[];
  gates: Gate[];
  problems: Problem[];
  /** What a state belongs to, where that is not the whole content. */
  revision?: string;
  ownState?: 'resumed' | 'done';
  listedPaths?: { path: string; isUntracked: boolean }[];
  baseBranch?: string;
  /** What to show and search, where that is not the file's own text. */
  document?: string;
  /** Whatever else the source wants back later. Never shown or printed as it is. */
  data?: Record<string, string>;
}

export interface Handoff extends Parsed {
  id: string;
  format: string;
  path: string | null;
  savedAt: number;
  revision: string;
  /** With its secrets masked. */
  document: string;
  isUnreadable: boolean;
}

export interface HandoffFile {
  path: string;
  savedAt: number;
  /** Throws if the file cannot be read, which gives it a row that names the cause. */
  text(): string;
  /** Reads a companion file, whose changes then count as the handoff's. */
  companion(path: string): string;
}

/** A folder outside any repo where a format keeps its handoffs. */
export interface Shelf {
  folder: string;
  depth: number;
  accepts(path: string): boolean;
}

export interface Findings {
  drift: Drift;
  problems: Problem[];
}

export interface PromptFacts {
  /** The worktree, if the handoff has one. */
  folder: string | null;
  /** Sentences about drift and a moved repo, with a leading space; empty if there is nothing to say. */
  news: string;
}

export interface KnownPlaces {
  checkouts: Checkout[];
  folders: string[];
  remotesOf(root: string): Promise<string[]>;
}

export type SourceOptions = Record<string, string | undefined>;

/** The reader of one format. docs/formats.md says how to add one. */
export interface Source {
  format: string;
  label: string;
  /** Where it looks, for Settings. */
  where: string;
  /** Set where the document is not Markdown. */
  isPlainText?: boolean;
  /** Set where a newer handoff on the same branch does not replace an older one. */
  neverSupersedes?: boolean;
  isOnByDefault?(): boolean;
  options?: { name: string; label: string; placeholder: string }[];

  // Find
  shelves?(): Shelf[];
  findIn?(root: string, listing: Listing): string[] | Promise<string[]>;
  fetch?(options: SourceOptions): Promise<(Parsed & { key: string })[]>;
  /** Whether a path relative to a repo's root is part of such a handoff. Commits to these are not drift. */
  ownsRepoPath?(path: string): boolean;
  /** The handoff's own file, given its folder or a companion. */
  mainFileOf?(path: string): string | null;

  // Parse
  claims?(path: string, text: string): boolean;
  parse?(file: HandoffFile): Parsed;
  /** Called after a file was read afresh, for a format whose files may vanish. */
  keep?(handoff: Handoff): Promise<void>;
  /** Finds the folder for a format that does not name one. */
  place?(handoff: Handoff, known: KnownPlaces): string | null | Promise<string | null>;
  whyUnplaced?(handoff: Handoff): string;
  /** Files with one key are one handoff, and the highest rank stands for it. */
  sameness?(handoff: Handoff, checkout: Checkout | null): { key: string; rank: number };

  // Check and show
  check(handoff: Handoff, reader: WorktreeReader): Promise<Findings>;
  prompt(handoff: Handoff, facts: PromptFacts): string | null;
  describe(
    handoff: Handoff,
    context: { reader: WorktreeReader | null; options: SourceOptions },
  ): Block[] | Promise<Block[]>;
  extras?(handoff: Handoff): { label: string; text: string }[];
  /** The text of a file that `describe` listed as readable. */
  readListed?(handoff: Handoff, reader: WorktreeReader, index: number): Promise<FileText>;
  /** All that Move to Trash takes, where that is more than the one file. */
  trashFiles?(handoff: Handoff): string[];
}
