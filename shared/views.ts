// What the engine gives its doors to show, already in words.
import type { Agent, Resumption, SessionView } from './agents';
import type {
  AnsweredQuestion,
  Basis,
  Changes,
  Commit,
  DriftState,
  Fate,
  Gate,
  Limit,
  Lines,
  Problem,
  Recorded,
  Remote,
  Repo,
  Settlement,
  State,
} from './handoff';
import type { ParentOffer, PlacementView, Suggestion } from './placement';
import type { Badge } from './verdict';

export interface Row {
  id: string;
  format: string;
  revision: string;
  title: string;
  /** When it was written or, failing that, saved. */
  time: string;
  repo: Repo | null;
  /** Under its present name. */
  branch: string | null;
  /** The name of its worktree's folder, where that is not the repo's main one. */
  worktreeName: string | null;
  state: State;
  supersededBy: string | null;
  badge: Badge;
  basis: Basis;
  /** Whether the tree is compared with how we first saw it. */
  isObserved: boolean;
  /** Of the verdict or, while work is lost, of that. */
  summary: string;
  /** What matters most of that, in the few words that a narrow row has room for. */
  fact: string;
  nextStep: string | null;
  /** How many have no answer, and the first of those. */
  questions: number;
  question: string | null;
  errors: number;
  /** Until the user has rescued the work, or dismissed its loss as meant. */
  isLost: boolean;
  hasPrompt: boolean;
  /** For an interrupted session, what stopped it, and when that resets if we know. */
  limit: Limit | null;
  resetsAt: string | null;
  /** The names of the agents that are running in its worktree. */
  running: string | null;
  isPinned: boolean;
  /** Null once that time has come, and while its work is lost. */
  snoozedUntil: string | null;
  /** When it was last written or saved, or the user last did something with it. */
  touchedAt: number;
}

/** For when nothing is watching its repo. */
export const withoutVerdict = (row: Row): Row => ({
  ...row,
  badge: 'checking',
  basis: 'fingerprint',
  isObserved: false,
  summary: '',
  fact: '',
  isLost: false,
});

export interface RowUpdate {
  rows: Row[];
  removed: string[];
  /** A large update comes in pieces, and is shown when the last is in. */
  isLast: boolean;
  /** Set where these rows replace all that came before. */
  isWhole: boolean;
  /** False while the rows are the last run's, and the disk has not been read. */
  hasScanned: boolean;
}

/** For "Can't check": what to do, and the button that does it, if we have one. */
export interface Fix {
  text: string;
  action: 'trust' | 'locate' | 'choose-worktree' | null;
}

export interface DriftView extends DriftState {
  badge: Badge;
  /** True where the task is not checked out, and `now` is about its branch. */
  isAway: boolean;
  summary: string;
  /** Whether to go ahead, where the summary leaves that open. */
  advice: string | null;
  /** Limits of this verdict, and reasons why another checker may disagree. */
  notes: string[];
  fix: Fix | null;
}

/** What became of a handoff's uncommitted work. */
export interface WorkView {
  fate: Fate;
  /** The commit's hash, or the stash's name. */
  at: string | null;
  sentence: string;
  /** Whether every change was found, to the last line. */
  isAccountedFor: boolean;
  /** For lost work that the user has dealt with. */
  settled: Settlement | null;
}

export interface FileFateView {
  path: string;
  fate: Fate;
  at: string | null;
  /** The other worktree that holds it. */
  worktree: string | null;
  lines: Lines | null;
}

export interface SnapshotView {
  /** How many files a rescue into a folder writes. */
  files: number;
  /** The paths that no rescue can give back, and how many more the snapshot does not even list. */
  unsaved: string[];
  omitted: number;
  /** The same in sentences. */
  gaps: string[];
}

/** A part of the overview. Formats describe their handoffs in these, so the window knows no format. */
export type Block = { heading: string } & (
  | { kind: 'markdown'; text: string }
  | { kind: 'facts'; facts: { label: string; text: string }[] }
  | { kind: 'tasks'; tasks: { text: string; isDone: boolean }[] }
  | { kind: 'files'; files: { path: string; note: string; isReadable: boolean }[] }
);

/** The facts that settle a "Needs decision". */
export interface DecisionView {
  facts: string[];
  /** Commits of the handoff that HEAD no longer holds. */
  commits: Commit[];
  command: string | null;
}

/** The parts of the detail that may wait on git or on a server. */
export interface Overview {
  blocks: Block[];
  decision: DecisionView | null;
  /** For a repo that is not where it was. */
  suggestions: Suggestion[];
  parentOffer: ParentOffer | null;
}

export interface Detail {
  id: string;
  path: string | null;
  worktree: string | null;
  recorded: Recorded;
  /** How many paths were uncommitted then, where that is known. */
  uncommitted: number | null;
  /** Null until the check is in. The work is also null for a format that records none. */
  drift: DriftView | null;
  work: WorkView | null;
  placement: PlacementView;
  /** What the remote says, and why a merge does not finish the task. */
  branchNews: string[];
  snapshot: SnapshotView | null;
  /** True where the file is gone or was written over, and this is our copy. */
  isFormer: boolean;
  session: SessionView | null;
  resumed: Resumption | null;
  openQuestions: AnsweredQuestion[];
  /** The user's, for the next agent. */
  note: string | null;
  nextStep: string | null;
  gates: Gate[];
  problems: Problem[];
  document: { text: string; isMarkdown: boolean };
  prompt: string | null;
  /** What to see to before it is pasted. */
  promptNote: string | null;
  /** Those that it can be worded for. Empty where it is the same for all. */
  promptAgents: (Agent & { isChosen: boolean })[];
  promptHasSecret: boolean;
  /** Set where there are answers or a note, and the prompt cannot carry them. */
  answersWarning: string | null;
  /** Labels of other things that this format offers to copy. */
  extras: string[];
  /** Whether it can be restored or exported. */
  canTransfer: boolean;
  canHide: boolean;
  canTrash: boolean;
}

/** One handoff with its finished check, for the command line. */
export interface Report {
  row: Row;
  path: string | null;
  writtenAt: string | null;
  worktree: string | null;
  recorded: Recorded;
  drift: DriftView;
  mergedInto: string | null;
  remote: Remote | null;
  branchNews: string[];
  session: SessionView | null;
  resumed: Resumption | null;
  /** The ids of the agents that are running in its worktree. */
  running: string[];
  openQuestions: AnsweredQuestion[];
  note: string | null;
  gates: Gate[];
  problems: Problem[];
  prompt: string | null;
}

export interface FullReport extends Report {
  changes: Changes;
  work: WorkView;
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

export interface Rescued extends Saved {
  isWhole: boolean;
}

/** What a command did, and what the user should know besides. */
export interface Saved {
  message: string;
  warnings: string[];
}

export interface Copied {
  hasSecret: boolean;
  /** What the text had to leave out. */
  warning?: string;
}

export interface Added {
  message: string;
  /** The handoff, for a file. */
  id: string | null;
  /** Set for an exported task, which is not added but offered for import under this id. */
  task?: string;
  /** The id of its worktree, for a place that is in one or holds just one. */
  repo?: string;
}

/** Something that has just happened, and that the user has asked to hear of. */
export interface News {
  kind: 'new' | 'lost' | 'drift';
  id: string;
  title: string;
  repoName: string | null;
  text: string;
}

export interface FileText {
  text: string;
  /** Why the text is empty or cut short. */
  note: string | null;
}

/** The open handoffs in brief, for the tray. */
export interface Summary {
  open: number;
  /** The newest that have a prompt. */
  recent: Row[];
}
