// What a format declares, and what it is handed. docs/formats.md says how to add one.
// A format runs no git and stores nothing: the engine checks drift, masks secrets, caches and watches for all.
import type { Block } from '../../../../shared/detail';
import type { Adapter } from '../../agents/common/adapter';
import type { Summaries } from '../../base/store/summaries';
import type { Carried } from '../../model/continuation';
import type { Anchor, Handoff, Parsed } from '../../model/handoff';
import type { RepoClue } from '../../model/obstacle';

/** Where a format's files lie. Finding, watching and "is this a handoff's path" all follow from it. */
export interface Location {
  anchor: Anchor;
  /** With forward slashes. In a repo it matches any letter case. */
  glob: string;
  /** Takes the place of the anchor's own folder, where a tool can be told to save elsewhere. */
  start?: () => string | string[];
  /** Globs for what `glob` matches and is no handoff. */
  except?: string[];
  /** In a repo, every match holds one of these in lower case, which narrows a search of the whole tree. */
  keywords?: string[];
  /** Set where many matches are no handoffs. A change to such a file counts as work, unless it is the handoff's own. */
  isDoubtful?: boolean;
  /** Set for the user's own globs, whose matches are listed whatever they hold. */
  isChosen?: boolean;
  /** Set in a folder that every program writes to. Only a change to a file with such a name is news. */
  watchedNames?: RegExp;
  /** Lets `**` enter hidden folders. */
  entersHidden?: boolean;
  /** Set where other formats' files are saved too. A file with another's `signature` goes to that format. */
  isShared?: boolean;
}

export interface HandoffFile {
  path: string;
  foundIn: Anchor | null;
  savedAt: number;
  /** Throws if the file cannot be read, which gives it a row that names the cause. */
  text(): string;
  /** As they were saved. */
  bytes(): Buffer;
  /** Reads a companion file, whose changes then count as the handoff's. */
  companion: (path: string) => string;
  /** Has the handoff read again when this file changes, or a file comes to this folder or leaves it. */
  watch: (path: string) => void;
  /** Has it read again next time, since it rests on more than files. */
  unsettle: () => void;
}

/** Who gets a prompt, and how. */
export interface Audience {
  agent: Adapter;
  /** True where the agent is started with it, and so gets nothing else. */
  isLaunch: boolean;
}

export interface PromptContext extends Audience {
  /** Where the handoff is checked. */
  folder: string | null;
  /** Whether its repo lay elsewhere. */
  hasMoved: boolean;
}

export interface Prompt {
  text: string;
  /** Where the agent must be started, if the top of the worktree will not do. */
  startsIn?: string;
  /** What the user must see to first. */
  note?: string;
  /** How many characters about the repo's state may follow. None, where they would alter a command. */
  roomForNews: number;
}

export type FormatOptions = Record<string, string | undefined>;

export interface DescribeContext {
  options: FormatOptions;
  /** Which of the handoff's `citedFiles` its commit holds. Null while that is not at hand. */
  cited: { commit: string; files: { path: string; exists: boolean }[] } | null;
}

/** One worktree, and a key that all worktrees of its repo share. */
export interface KnownWorktree {
  root: string;
  repo: { key: string };
}

export interface KnownRepos {
  worktrees: KnownWorktree[];
  /** Where renamed ones lay before. */
  oldWorktrees: KnownWorktree[];
  /** Folders that the user added, and that are no repo. */
  folders: string[];
  worktreeAround: (folder: string) => KnownWorktree | null;
  remotesOf: (root: string) => Promise<string[]>;
  hasCommit: (root: string, commit: string) => Promise<boolean>;
}

interface Traits {
  /** A newer handoff on the same branch does not replace an older one. */
  isNeverSuperseded?: boolean;
  /** A handoff that was committed is compared with the commit that shipped it. */
  usesFileCommit?: boolean;
  /** A handoff leads to its repo, but does not say which worktree it came from. */
  omitsWorktree?: boolean;
  /** A file that lies unignored in its own repo gets a warning. */
  belongsOutsideRepos?: boolean;
  /** Its files are an agent's own, are long, and grow while in use. It reads them itself, and lists few of them. */
  isTranscript?: boolean;
  /** Its own tool asks the user after any rewrite of history, even a clean rebase. */
  waitsOnRewrite?: boolean;
}

interface Core<Data> {
  id: string;
  label: string;
  /** Where it looks, for Settings. */
  where: string;
  traits?: Traits;
  /** Matches the words that its template gives every handoff, which a search passes over. It is global. */
  template?: RegExp;
  /** Null if it may not be resumed. */
  prompt(handoff: Handoff<Data>, context: PromptContext): Prompt | null;
  /** The Overview, as blocks that the window shows alike for every format. */
  describe(handoff: Handoff<Data>, context: DescribeContext): Block[] | Promise<Block[]>;
  /** For a handoff that continues it. Without this, its document is read as free text. `isBrief` asks for goal and state alone. */
  carry?(handoff: Handoff<Data>, isBrief: boolean): Partial<Carried>;
}

export interface FileFormat<Data = unknown> extends Core<Data> {
  kind: 'files';
  /** A file in one of these is of this format, whatever it quotes. A commit to it is not drift. */
  locations: Location[];
  /** Globs for other files in a repo that belong to its handoffs. Commits to these are not drift either. */
  companions?: string[];
  /** Whether a loose file, which lies in no format's location, is of this format. */
  sniff(path: string, text: string): boolean;
  /** Text that no other format's file holds. */
  signature?: RegExp;
  parse(file: HandoffFile): Parsed<Data>;

  /** Turns the paths that its globs match into its handoffs' files, where a glob cannot say it all. */
  select?(matches: string[], summaries: Summaries): string[];
  /** The handoff's own file, given its folder or a companion. */
  mainFileOf?(path: string): string | null;
  /** Files with one key are one handoff, and the highest rank stands for it. A version on `laterOn` competes too. */
  twins?(handoff: Handoff<Data>, worktree: KnownWorktree | null): { key: string; rank: number };
  /** For handoffs that name no folder. */
  repoSearch?: {
    find(handoff: Handoff<Data>, known: KnownRepos): string | null | Promise<string | null>;
    clue(handoff: Handoff<Data>): RepoClue;
  };
  /** What to keep in place of its files, by name. `parse` reads that too. */
  keptTexts?(handoff: Handoff<Data>): Map<string, Buffer>;
  /** For a file in the temp folder: its copy's path under `kept`, and what to store there. */
  copy?: {
    pathOf(handoff: Handoff<Data>): string;
    textOf(handoff: Handoff<Data>, text: string, lastCopy: string | null): string | null;
  };
}

export interface ServerFormat<Data = unknown> extends Core<Data> {
  kind: 'server';
  options: { name: string; label: string; placeholder: string }[];
  isOnByDefault(): boolean;
  /** Where it is asked, without any login, and the variable of the environment that says so, if one does. */
  addressOf(options: FormatOptions): { address: string; variable: string | null };
  fetch(
    options: FormatOptions,
    worktreeAround: KnownRepos['worktreeAround'],
  ): Promise<(Parsed<Data> & { key: string })[]>;
}

export type Format = FileFormat | ServerFormat;
