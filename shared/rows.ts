// The list, as the engine gives it to its doors: already in words.
import type { Basis, Ending, RepoId, State } from './handoff';
import type { Tier } from './tiers';
import type { Badge } from './verdict';

export interface Row {
  id: string;
  /** The id of its task, which lasts whatever becomes of the file. */
  task: string;
  format: string;
  revision: string;
  title: string;
  /** When it was written or, failing that, saved. */
  time: string;
  repo: RepoId | null;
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
  /** Whether files that the task cites or has changed are no longer as it left them. */
  isTouched: boolean;
  /** While it is checked, where it stood before. */
  lastTier?: Tier;
  /** Of the verdict or, while work is lost, of that. */
  summary: string;
  /** What matters most of that, in the few words that a narrow row has room for. */
  fact: string;
  nextStep: string | null;
  /** How many have no answer, and the first of those. */
  questions: number;
  question: string | null;
  errors: number;
  /** Until the user has rescued the work, or dismissed its loss. */
  isLost: boolean;
  /** True for a row that stands for lost work alone. */
  hasNoHandoff: boolean;
  /** What of its worktree's work could not be kept, and why. */
  notKept: string | null;
  /** True where that is all new work. */
  isUnprotected: boolean;
  hasPrompt: boolean;
  /** Whether it also has a folder here to start an agent in. */
  canStart: boolean;
  /** For an interrupted session, what stopped it, and when that resets if we know. */
  ending: Ending | null;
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
  isTouched: false,
  summary: '',
  fact: '',
  isLost: false,
  notKept: null,
  isUnprotected: false,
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

/** Something that has just happened, and that the user has asked to hear of. */
export interface News {
  kind: 'new' | 'lost' | 'drift';
  id: string;
  title: string;
  repoName: string | null;
  text: string;
}

/** The open tasks in brief, for the tray. */
export interface Summary {
  open: number;
  /** The newest that have a prompt. */
  recent: Row[];
}
