// The files that differ from a handoff's own state, and the patch for any of them.
import type { ChangedFile, Changes, CommitRange, Drift } from '../../../shared/handoff';
import { count } from '../../../shared/wording';
import { changedBetween, emptyTree, patchOf } from '../git/diff';
import { CLEAN_FINGERPRINT } from '../git/fingerprint-hash';
import type { SnapshotStore } from '../snapshots/store';
import type { Handoff } from '../formats/format';
import type { WorktreeReader } from '../git/worktree-reader';
import { compareWithTree } from './against-worktree';

export interface Patch {
  bytes: Buffer;
  /** Files whose two sides are not both at hand. */
  omitted: string[];
}

export interface Comparison extends Pick<Changes, 'files' | 'listed' | 'note'> {
  patch(files: ChangedFile[], maxBytes?: number): Promise<Patch>;
}

export const noComparison = (note: string | null): Comparison => ({
  files: [],
  listed: [],
  note,
  patch: () => Promise.resolve({ bytes: Buffer.alloc(0), omitted: [] }),
});

async function compareRange(root: string, { from, to }: CommitRange): Promise<Comparison> {
  const base = from ?? (await emptyTree(root));
  const changes = await changedBetween(root, base, to, true);
  return {
    files: changes.map(({ path, status, from }) => ({ path, status, from })),
    listed: [],
    note: 'These are the changes made in the commits. This handoff records nothing about uncommitted files.',
    patch: async (files, maxBytes) => ({
      bytes: await patchOf(root, [base, to], files, maxBytes),
      omitted: [],
    }),
  };
}

export async function compareFiles(
  handoff: Handoff,
  drift: Drift,
  reader: WorktreeReader,
  store: SnapshotStore,
): Promise<Comparison> {
  const { fingerprint } = handoff.recorded;
  const base = drift.range?.from ?? null;
  if (!fingerprint || drift.tree === 'unknown') {
    return drift.range ? compareRange(reader.worktree.root, drift.range) : noComparison(`${drift.summary}.`);
  }
  if (drift.tree === 'same' && base === reader.worktree.head) return noComparison(null);

  const snapshot = reader.snapshotOf(handoff);
  if (snapshot || fingerprint === CLEAN_FINGERPRINT) {
    const comparison = await compareWithTree(reader, store, base, snapshot?.files ?? [], new Set());
    if (!base)
      return {
        ...comparison,
        note: "The recorded commit is not in this clone, so only the snapshot's files are compared.",
      };
    return snapshot?.omitted
      ? {
          ...comparison,
          note: `The snapshot left out ${count(snapshot.omitted, 'file')}, which show here as changed.`,
        }
      : comparison;
  }

  // What the uncommitted files held is unknown, so a diff of them could only mislead.
  const uncommitted = new Set((await reader.uncommitted()).map(({ path }) => path));
  if (drift.tree === 'same') return compareWithTree(reader, store, base, [], uncommitted);
  const listed = (handoff.listedPaths ?? []).map(({ path }) => ({
    path,
    uncommitted: uncommitted.has(path),
  }));
  return {
    ...(await compareWithTree(reader, store, base, [], new Set(listed.map(({ path }) => path)))),
    listed,
    note: "There is no snapshot of this handoff's uncommitted files. We can only compare the paths that it lists with today's, and other files with the recorded commit. That is all we can know.",
  };
}
