// Tells from a worktree's reflog which later versions followed from a checkpoint's own files.
import { seenUntil, type CheckpointHeader } from '../model/checkpoint';
import type { Holder } from '../model/work';
import type { WorktreeReader } from '../repo/reader';
import { makesCommit } from '../repo/refs/branch-logs';
import type { Lineage } from './rework';

export interface Lineages {
  tree: Lineage;
  /** Those that were made in this worktree. Any other may be someone else's. */
  commits: Record<string, Lineage>;
}

/** For work that a checkpoint has seen gone. */
export const NO_LINEAGE: Lineages = { tree: 'none', commits: {} };

/** From the last time that the checkpoint's state was seen, until then. A stash counts as a reset. */
export function lineagesAfter(
  checkpoint: CheckpointHeader,
  reader: WorktreeReader,
  isRemoved: boolean,
  until = Infinity,
): Lineages {
  const { logs } = reader.repo;
  // A worktree takes its log along.
  const moves = isRemoved ? logs.ofBranch(checkpoint.branch ?? '') : logs.ofHead(reader);
  const lineages: Lineages = { tree: 'all', commits: {} };
  const since = seenUntil(checkpoint);
  const later = moves.filter(({ at }) => at >= since && at - 1000 < until);
  // Git's times are whole seconds. What led to the checkpoint's own commit came before it.
  const start = later.findLastIndex(
    (move) => move.at - 1000 < since && move.to === checkpoint.commit && makesCommit(move),
  );
  for (const move of later.slice(start + 1)) {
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
