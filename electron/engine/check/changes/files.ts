// Chooses what a baseline's files can honestly be compared with.
import type { ChangedFile, Changes, CommitRange } from '../../../../shared/handoff';
import { snapshotKey, type Baseline } from '../../model/baseline';
import type { ChangesLimit, Drift } from '../../model/drift';
import { changedBetween, emptyTree, patchOf } from '../../repo/diff';
import type { GitTarget } from '../../repo/git/limit';
import type { WorktreeReader } from '../../repo/reader';
import type { CheckpointStore } from '../../work/checkpoints/store';
import { changesInWorktree } from './against-worktree';

export interface Patch {
  bytes: Buffer;
  /** Files whose two sides are not both at hand. */
  omitted: string[];
}

/** The files that differ from a baseline, and the patch for any of them. */
export interface FileChanges extends Pick<Changes, 'files' | 'listed'> {
  limit: ChangesLimit | null;
  patch(files: ChangedFile[], maxBytes?: number): Promise<Patch>;
}

export const noChanges = (limit: ChangesLimit | null): FileChanges => ({
  files: [],
  listed: [],
  limit,
  patch: () => Promise.resolve({ bytes: Buffer.alloc(0), omitted: [] }),
});

export async function changesInCommits(
  at: GitTarget,
  { from, to }: CommitRange,
  kind: 'commits-only' | 'branch-only' | 'merged',
): Promise<FileChanges> {
  const base = from ?? (await emptyTree(at));
  const changes = await changedBetween(at, base, to, true);
  return {
    files: changes.map(({ path, status, from }) => ({ path, status, from })),
    listed: [],
    limit: { kind },
    patch: async (files, maxBytes) => ({
      bytes: await patchOf(at, [base, to], files, maxBytes),
      omitted: [],
    }),
  };
}

export async function changedFiles(
  baseline: Baseline,
  drift: Drift,
  reader: WorktreeReader,
  store: CheckpointStore,
  isHandoffPath: (repoPath: string) => boolean,
): Promise<FileChanges> {
  const { tree, branchWork } = baseline;
  // A branch's range starts at its base. Once something is built, that range is what there is to review.
  const showsRange = branchWork && (branchWork.stage !== 'planned' || drift.tree === 'same');
  const base = branchWork ? baseline.commit : (drift.range?.from ?? null);
  if (tree.kind === 'unknown' || drift.tree === 'unknown' || drift.isAway || showsRange)
    return drift.range
      ? changesInCommits(reader, drift.range, drift.isAway ? 'branch-only' : 'commits-only')
      : noChanges({ kind: 'not-compared' });
  if (drift.tree === 'same' && base === reader.head) return noChanges(null);

  const snapshot = store.snapshot(snapshotKey(baseline));
  if (snapshot || tree.isClean || tree.kind === 'observed') {
    const isSkipped = tree.kind === 'observed' ? isHandoffPath : () => false;
    const changes = await changesInWorktree(reader, store, base, snapshot?.files ?? [], isSkipped);
    if (!base) return { ...changes, limit: { kind: 'no-base' } };
    return snapshot?.omitted
      ? { ...changes, limit: { kind: 'partial-snapshot', omitted: snapshot.omitted } }
      : changes;
  }

  // What the uncommitted files held is unknown, so a diff of them could only mislead.
  const uncommitted = new Set((await reader.uncommitted()).map(({ path }) => path));
  if (drift.tree === 'same')
    return changesInWorktree(reader, store, base, [], (path) => uncommitted.has(path));
  const listed = tree.listedPaths.map(({ path }) => ({ path, uncommitted: uncommitted.has(path) }));
  const paths = new Set(listed.map(({ path }) => path));
  return {
    ...(await changesInWorktree(reader, store, base, [], (path) => paths.has(path))),
    listed,
    limit: { kind: 'no-snapshot' },
  };
}
