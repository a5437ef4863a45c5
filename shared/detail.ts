// One handoff in full, as the window shows it.
import type { Agent, Resumption, SessionView } from './agents';
import type {
  AnsweredQuestion,
  Commit,
  DriftState,
  Fate,
  Gate,
  Lines,
  Problem,
  Recorded,
  Settlement,
  StaleFile,
} from './handoff';
import type { LossView } from './history';
import type { Badge } from './verdict';
import type { ParentOffer, Suggestion, WhereaboutsView } from './whereabouts';

/** For "Can't check": what to do, and the button that does it, if we have one. */
export interface Fix {
  text: string;
  action: 'trust' | 'locate' | 'choose-worktree' | null;
}

export interface StaleFileView extends StaleFile {
  /** What follows its name in a sentence. */
  fate: string;
  /** Each way in which the handoff writes it. */
  spellings: string[];
}

export interface DriftView extends DriftState {
  badge: Badge;
  /** Those of the next step first. */
  staleFiles: StaleFileView[];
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
  /** The same, less a loss that its row shows, and what goes without saying. */
  news: string | null;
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
export type Block = {
  heading: string;
  /** Set on the likeliest section of a handoff with no sure next step. It is shown in the step's place. */
  standsForStep?: boolean;
} & (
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
  /** Null until the check is in. */
  drift: DriftView | null;
  work: WorkView | null;
  whereabouts: WhereaboutsView;
  /** What the remote says, and why a merge does not finish the task. */
  branchNews: string[];
  /** Set while its row shows lost work. */
  loss: LossView | null;
  /** Of what a rescue would write. */
  snapshot: SnapshotView | null;
  /** True where the file is out of sight, and `path` is our copy. */
  isKept: boolean;
  /** Whether the user can say that it is fine as it is. */
  canAccept: boolean;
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

export interface FileText {
  text: string;
  /** Why the text is empty or cut short. */
  note: string | null;
}
