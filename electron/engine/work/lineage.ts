// Tells from a worktree's reflog which later versions followed from a checkpoint's own files.
import { seenUntil, type CheckpointHeader, type LogEnd } from '../model/checkpoint';
import type { Holder } from '../model/work';
import type { WorktreeReader } from '../repo/reader';
import { makesCommit } from '../repo/refs/branch-logs';
import type { RefMove } from '../repo/refs/source';
import type { Lineage } from './rework';

export interface Lineages {
  tree: Lineage;
  /** Those that were made in this worktree. Any other may be someone else's. */
  commits: Record<string, Lineage>;
}

/** For work that a checkpoint has seen gone. */
export const NO_LINEAGE: Lineages = { tree: 'none', commits: {} };

export function logEndOf(reader: WorktreeReader): LogEnd {
  const moves = reader.repo.logs.ofHead(reader);
  const at = moves.at(-1)?.at ?? 0;
  return { at, count: moves.length - 1 - moves.findLastIndex((move) => move.at !== at) };
}

/** How many of the moves came before that end. One that the log no longer has counts by its time. */
function movesBefore(moves: RefMove[], { at, count }: LogEnd): number {
  const last = moves.findLastIndex((move) => move.at === at);
  if (last < 0) return moves.findLastIndex((move) => move.at < at) + 1;
  return moves.findLastIndex((move, index) => index < last && move.at !== at) + 1 + count;
}

/** From the checkpoint to the next one, or else to now. A stash counts as a reset. */
export function lineagesAfter(
  checkpoint: CheckpointHeader,
  reader: WorktreeReader,
  isRemoved: boolean,
  next?: CheckpointHeader,
): Lineages {
  const { logs } = reader.repo;
  // A worktree takes its log along.
  const moves = isRemoved ? logs.ofBranch(checkpoint.branch ?? '') : logs.ofHead(reader);
  const isOwnLog = !isRemoved && checkpoint.root === reader.root;
  const from = (isOwnLog && checkpoint.logEnds?.last) || { at: seenUntil(checkpoint), count: 0 };
  const to = next && ((isOwnLog && next.logEnds?.first) || { at: next.at + 1000, count: 0 });
  const lineages: Lineages = { tree: 'all', commits: {} };
  for (const move of moves.slice(movesBefore(moves, from), to && movesBefore(moves, to))) {
    if (move.message.startsWith('reset: ')) lineages.tree = 'new-files';
    else if (makesCommit(move)) lineages.commits[move.to] = lineages.tree;
  }
  return lineages;
}

export const lineageOf = ({ tree, commits }: Lineages, holder: Holder): Lineage =>
  holder.kind === 'tree' ? tree : holder.kind === 'commit' ? (commits[holder.sha] ?? 'none') : 'none';

/** For work that is known to have outlived any reset: it was seen in a stash, or in a commit. */
export function appliedAfter(checkpoint: CheckpointHeader, reader: WorktreeReader): Lineages {
  const commits = Object.keys(lineagesAfter(checkpoint, reader, false).commits);
  return { tree: 'all', commits: Object.fromEntries(commits.map((sha) => [sha, 'all'])) };
}
