// Worktrees whose work has no handoff, and exists nowhere else.
import type { Agent } from './agents';
import type { RepoId } from './handoff';
import { count } from './wording';

export interface LeftBehind {
  /** Stands for its worktree. */
  id: string;
  repo: RepoId;
  worktree: string;
  /** Null where HEAD is detached. */
  branch: string | null;
  /** When it was last worked in. */
  idleSince: string;
  uncommittedFiles: number;
  unpushedCommits: number;
  lastRequest: { text: string; agent: Agent } | null;
  /** Until there is new work. */
  isHidden: boolean;
}

export interface LeftBehindList {
  /** The most recent first. */
  worktrees: LeftBehind[];
  /** A sentence for each that could not be read. */
  faults: string[];
}

export const workText = ({ uncommittedFiles, unpushedCommits }: LeftBehind): string =>
  [
    uncommittedFiles > 0 && count(uncommittedFiles, 'uncommitted file'),
    unpushedCommits > 0 && count(unpushedCommits, 'unpushed commit'),
  ]
    .filter(Boolean)
    .join(', ');
