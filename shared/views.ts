// What the engine gives the window to show. All text in here has its secrets masked.
import type { Basis, Commit, Drift, Gate, Problem, Question, Recorded, Repo, State, Work } from './handoff';
import type { Preferences } from './settings';
import type { Badge } from './verdict';

export interface Row {
  id: string;
  format: string;
  revision: string;
  title: string;
  /** When it was written or, failing that, saved. */
  time: string;
  repo: Repo | null;
  branch: string | null;
  state: State;
  supersededBy: string | null;
  badge: Badge;
  basis: Basis;
  summary: string;
  nextStep: string | null;
  questions: number;
  errors: number;
  isLost: boolean;
  isMerged: boolean;
  hasPrompt: boolean;
}

export interface RowUpdate {
  rows: Row[];
  removed: string[];
  /** A large update comes in pieces, and is shown when the last is in. */
  isLast: boolean;
}

/** A part of the overview. Sources describe their handoffs in these, so the window knows no format. */
export type Block = { heading: string } & (
  | { kind: 'markdown'; text: string }
  | { kind: 'facts'; facts: { label: string; text: string }[] }
  | { kind: 'tasks'; tasks: { text: string; isDone: boolean }[] }
  | { kind: 'files'; files: { path: string; note: string; isReadable: boolean }[] }
);

/** The facts that settle a "Needs decision". */
export interface Decision {
  facts: string[];
  /** Commits of the handoff that HEAD no longer holds. */
  commits: Commit[];
  command: string | null;
}

/** The parts of the detail that may wait on git or on a server. */
export interface Overview {
  blocks: Block[];
  decision: Decision | null;
  /** Known clones that hold the recorded commit, for a repo that is not where it was. */
  suggestions: { id: string; path: string }[];
}

export interface Detail {
  id: string;
  path: string | null;
  worktree: string | null;
  recorded: Recorded;
  /** How many paths were uncommitted then, where that is known. */
  uncommitted: number | null;
  /** Null until the check is in. The work is also null for a format that records none. */
  drift: Drift | null;
  work: Work | null;
  snapshot: { files: number; unsaved: string[] } | null;
  openQuestions: Question[];
  nextStep: string | null;
  gates: Gate[];
  problems: Problem[];
  document: { text: string; isMarkdown: boolean };
  prompt: string | null;
  promptHasSecret: boolean;
  /** Labels of other things that this format offers to copy. */
  extras: string[];
  canTrash: boolean;
}

export interface FileText {
  text: string;
  /** Why the text is empty or cut short. */
  note: string | null;
}

export interface SourceStatus {
  format: string;
  label: string;
  where: string;
  isOn: boolean;
  count: number;
  status: string;
  hasFailed: boolean;
  options: { name: string; label: string; value: string; placeholder: string }[];
}

export interface Status {
  home: string;
  isScanning: boolean;
  /** Worktrees with open handoffs, and how many of them have no verdict yet. */
  worktrees: number;
  unchecked: number;
  notices: string[];
  sources: SourceStatus[];
  /** The agent that was last opened. */
  agent: Agent | null;
}

export interface Place {
  id: string;
  path: string;
  kind: 'repo' | 'folder' | 'file' | 'missing';
  origin: 'added' | 'found' | 'hidden';
}

export interface SettingsView {
  preferences: Preferences;
  places: Place[];
  trusted: { id: string; path: string }[];
  snapshotBytes: number;
  dataFolder: string;
}

export interface Agent {
  id: string;
  label: string;
}
