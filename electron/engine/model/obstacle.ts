import { DeskError, type ErrorCode } from '../../../shared/api/errors';
import type { Defect } from './handoff';

/** Why git gave no answer, or was not asked. */
export type GitFault =
  | { kind: 'bare' | 'shallow' }
  /** `distribution` is set for the git of one in WSL. */
  | { kind: 'no-git' | 'old-git'; distribution?: string }
  | { kind: 'no-folder' | 'refused-folder' | 'not-a-repo' | 'dubious-ownership'; folder: string }
  | { kind: 'untrusted'; root: string; programs: string[] }
  | { kind: 'timeout'; seconds: number }
  | { kind: 'missing-program'; program: string }
  | { kind: 'filter-failed'; filter: string }
  | { kind: 'git-failed'; cause: string };

/** All that a handoff says of a repo that was not found. */
export type RepoClue =
  | { kind: 'no-clue' | 'lies-in-no-repo' | 'key' }
  | { kind: 'remote'; url: string }
  | { kind: 'project'; name: string };

/** Why a handoff can't be checked. */
export type Obstacle =
  | GitFault
  | Defect
  | RepoClue
  | { kind: 'unreadable-file'; problem: string }
  | { kind: 'several-clones'; folder: string; clones: string[] }
  | { kind: 'which-worktree'; worktrees: number }
  | { kind: 'worktree-removed' | 'no-commit' | 'no-handoff' }
  | { kind: 'branch-missing'; branch: string }
  | { kind: 'check-failed'; cause: string };

/** For an action that an obstacle stands in the way of. The API puts it into words. */
export class ObstacleError extends DeskError {
  constructor(
    code: ErrorCode,
    readonly obstacle: Obstacle,
  ) {
    super(code, obstacle.kind);
  }
}
