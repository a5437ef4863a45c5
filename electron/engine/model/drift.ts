// What a check finds, as data. wording/ turns it into sentences.
import type { Commit, DriftState } from '../../../shared/handoff';
import type { Obstacle } from './obstacle';

/** One way in which the repo differs from the baseline. */
export type Reason =
  | { kind: 'operation'; name: string }
  | { kind: 'unmerged'; paths: string[] }
  | { kind: 'other-branch'; now: string; then: string }
  | { kind: 'ahead'; commits: number; isCapped: boolean }
  | { kind: 'behind'; commits: number }
  | { kind: 'rewritten'; gone: number; added: number }
  | { kind: 'commit-missing' }
  | { kind: 'ref-missing'; field: string; ref: string }
  | { kind: 'tree-changed' };

/** An uncommitted path whose edits the fingerprint can miss. */
export interface BlindSpot {
  path: string;
  cause: 'nested-repo' | 'dirty-submodule' | 'diff-program' | 'unreadable';
}

/** A limit of the verdict, or a reason why another checker may disagree. */
export type Caveat =
  | { kind: 'file-commit'; commit: string }
  | { kind: 'old-operation'; name: string }
  | { kind: 'observed' }
  | { kind: 'equals-snapshot' }
  | { kind: 'longer-hashes' }
  | { kind: 'blind-spots'; spots: BlindSpot[] };

export interface Drift extends DriftState {
  reasons: Reason[];
  caveats: Caveat[];
  /** Set where the verdict is `unknown`. */
  obstacle: Obstacle | null;
  /** Set where one branch was compared, and not the checkout. */
  branchWork?: { branch: string; isFinished: boolean };
}

export type DecisionFact =
  | { kind: 'operation'; name: string }
  | { kind: 'unmerged'; paths: string[] }
  | { kind: 'in-other-worktree'; branch: string; root: string }
  | { kind: 'branch-exists'; branch: string; movedTo: string | null }
  | { kind: 'only-on-origin' | 'branch-gone'; branch: string }
  | { kind: 'merged'; base: string }
  | { kind: 'commit-missing' | 'moved-back' | 'rewritten' };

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
  | { kind: 'not-compared' | 'commits-only' | 'no-base' | 'no-snapshot' }
  | { kind: 'partial-snapshot'; omitted: number };

/** What has become, by HEAD, of a file that a handoff says its commit holds. */
export type CitedState = 'absent' | 'deleted' | 'changed' | 'unchanged';
