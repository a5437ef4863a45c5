// What a check finds, as data. views/wording/ turns it into sentences.
import type { Commit, DriftState } from '../../../shared/handoff';
import type { Obstacle } from './obstacle';

/** One way in which the repo differs from the baseline. */
export type Reason =
  | { kind: 'operation'; name: string }
  | { kind: 'unmerged'; paths: string[] }
  | { kind: 'other-branch'; now: string; then: string }
  /** The branch is checked out nowhere, and the reasons after this one are about its tip. */
  | { kind: 'parked'; branch: string }
  | { kind: 'branch-gone'; branch: string }
  /** For a task that had no branch. */
  | { kind: 'worktree-removed' }
  | { kind: 'ahead'; commits: number; isCapped: boolean }
  | { kind: 'behind'; commits: number; isAway?: boolean }
  | { kind: 'rewritten'; gone: number; added: number }
  /** Rewritten, but every patch is still there. `added` counts the other commits that came with that. */
  | { kind: 'rebased'; commits: number; added: number; isAmend: boolean; addsFiles: boolean }
  | { kind: 'commit-missing' }
  | { kind: 'ref-missing'; field: string; ref: string }
  /** Paths that a handoff without a fingerprint lists as uncommitted, and that no longer are. */
  | { kind: 'listed-absent'; paths: string[] }
  | { kind: 'tree-changed' };

/** What comes with the work going on, and stops nobody from resuming it. */
export const isOrdinary = ({ kind }: Reason): boolean =>
  kind === 'ahead' || kind === 'rebased' || kind === 'listed-absent' || kind === 'tree-changed';

/** An uncommitted path whose edits the fingerprint can miss. */
export interface BlindSpot {
  path: string;
  cause: 'nested-repo' | 'dirty-submodule' | 'diff-program' | 'unreadable';
}

/** A limit of the verdict, or a reason why another checker may disagree. */
export type Caveat =
  /** `named` is the commit that the handoff itself names, where other work came between the two. */
  | { kind: 'file-commit'; commit: string; named: string | null }
  | { kind: 'renamed'; from: string; to: string }
  | { kind: 'old-operation'; name: string }
  | { kind: 'accepted'; commit: string }
  | { kind: 'observed' }
  | { kind: 'equals-snapshot' }
  | { kind: 'longer-hashes' }
  | { kind: 'blind-spots'; spots: BlindSpot[] };

export interface Drift extends DriftState {
  reasons: Reason[];
  caveats: Caveat[];
  /** Set where the verdict is `unknown`. */
  obstacle: Obstacle | null;
  /** Set where one branch was compared, and not the worktree. */
  branchWork?: { branch: string; isFinished: boolean };
  /** Set where the task is not checked out, so that its commits were compared with no worktree's. */
  isAway?: boolean;
}

/** Whether it was compared with the commit that shipped the handoff. */
export const isShipped = ({ caveats }: Drift): boolean => caveats.some(({ kind }) => kind === 'file-commit');

/** A branch that waits as it should. One that lacks the recorded commit needs a decision. */
export const isParked = ({ reasons, head }: Drift): boolean =>
  reasons[0]?.kind === 'parked' && head !== 'missing';

export type DecisionFact =
  | { kind: 'operation'; name: string }
  | { kind: 'unmerged'; paths: string[] }
  | { kind: 'in-other-worktree'; branch: string; root: string }
  | { kind: 'only-on-remote'; branch: string }
  | { kind: 'not-merged' }
  /** The worktree has uncommitted files that are not this task's, which a switch would take along. */
  | { kind: 'checkout-busy'; root: string }
  | { kind: 'commit-missing' | 'moved-back' | 'rewritten' | 'rebased' };

/** What settles a "Needs decision". */
export interface Decision {
  facts: DecisionFact[];
  /** Commits of the handoff that HEAD no longer holds. */
  commits: Commit[];
  /** The words of a command that leads back. It only moves or adds, and we never run it. */
  command: string[] | null;
}

/** Why a list of changed files may not tell all. */
export type ChangesLimit =
  | { kind: 'not-compared' | 'merged' | 'commits-only' | 'branch-only' | 'no-base' | 'no-snapshot' }
  | { kind: 'partial-snapshot'; omitted: number };
