export type Verdict = 'in-sync' | 'drifted' | 'needs-decision' | 'unknown';
export type Basis = 'fingerprint' | 'commit' | 'time';
export type State = 'pending' | 'resumed' | 'superseded' | 'done';
export type Fate = 'none' | 'in-tree' | 'edited' | 'committed' | 'stashed' | 'lost' | 'unknown';

/** How a session stopped short. After `shutdown` it was between turns, and open when the machine went down. */
export type Ending =
  | 'usage-limit'
  | 'context-limit'
  | 'credit'
  | 'spend-limit'
  | 'too-large'
  | 'mid-turn'
  | 'shutdown';

/** Nothing stands in its way, so reopening it is enough. */
export const isCutOff = (ending: Ending | null): boolean => ending === 'mid-turn' || ending === 'shutdown';

export const DETACHED = '(detached)';

export interface Problem {
  code: string;
  severity: 'error' | 'warning';
  line: number | null;
  message: string;
}

export interface Gate {
  command: string;
  status: 'green' | 'due';
  note: string;
}

export interface Question {
  text: string;
  /** A recommended answer, or who asked. */
  note: string | null;
}

export interface AnsweredQuestion extends Question {
  /** The user's, once given. */
  answer: string | null;
}

export interface Recorded {
  branch: string | null;
  commit: string | null;
  fingerprint: string | null;
}

export interface RepoId {
  /** The same for a clone and all its linked worktrees. */
  key: string;
  name: string;
  path: string;
}

/** How a branch stands to the one that it tracks, as last fetched. */
export interface Remote {
  upstream: string;
  /** Commits that are not pushed. */
  ahead: number;
  /** Commits that only the upstream has. */
  behind: number;
}

export interface CommitRange {
  /** Null for the start of history. */
  from: string | null;
  to: string;
}

/** How a repo stands to what a handoff left. */
export interface DriftState {
  verdict: Verdict;
  basis: Basis;
  branch: 'same' | 'changed' | 'unknown';
  head: 'same' | 'ahead' | 'behind' | 'rewritten' | 'missing' | 'unknown';
  tree: 'same' | 'changed' | 'unknown';
  /** Set where the tree is compared with how we first saw it, since the handoff records none. */
  observedAt: string | null;
  /** What the repo shows today. */
  now: { branch: string; commit: string | null } | null;
  /** The commits that belong to this handoff's story. */
  range: CommitRange | null;
}

export interface Commit {
  sha: string;
  subject: string;
  author: string;
  time: string;
}

export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  from?: string;
}

/** A cited line that is no longer where the handoff says. */
export interface MovedLine {
  line: number;
  /** For one that was edited or removed, about where it stood. Null where nothing near it is left. */
  now: number | null;
  isEdited: boolean;
}

/** A file or folder that a handoff cites, or that its task changed, and that is no longer as the handoff saw it. */
export interface StaleFile {
  /** As it was then. */
  path: string;
  change: 'changed' | 'moved' | 'deleted';
  /** Where it was moved. Null also for a folder whose files went different ways. */
  to: string | null;
  /** The base or upstream that did it, and whose commits the task lacks. Null for the task's own checkout. */
  on: string | null;
  isCited: boolean;
  lines: MovedLine[];
}

export interface Changes {
  commits: Commit[];
  /** True when there are more commits than are listed. */
  moreCommits: boolean;
  files: ChangedFile[];
  /** Without a snapshot: the paths that the handoff lists, and whether each is still uncommitted. */
  listed: { path: string; uncommitted: boolean }[];
  /** What the files are compared with, or why the list may be incomplete. */
  note: string | null;
}

/** How many of the lines that the work added to a file, or deleted from it, were found. */
export interface Lines {
  found: number;
  total: number;
}

/** What the user did about lost work. */
export type Settlement = 'rescued' | 'dismissed';

export const isOpen = (state: State): boolean => state === 'pending' || state === 'resumed';

/** Lost work keeps a handoff in the open list, even under a newer one. */
export const isWaiting = ({ state, isLost }: { state: State; isLost: boolean }): boolean =>
  isOpen(state) || isLost;

/** A handoff that nobody has touched for this long is folded away. */
export const DORMANT_DAYS = 30;
export const DORMANT_MS = DORMANT_DAYS * 86_400_000;

export const hasErrors = (problems: Problem[]): boolean =>
  problems.some(({ severity }) => severity === 'error');
