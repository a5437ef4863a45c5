import type { KnownTree } from '../model/baseline';
import type { Caveat, Drift } from '../model/drift';
import { isAsInSnapshot } from '../snapshots/file-state';
import type { DriftContext } from './context';

export interface TreeMatch {
  tree: Drift['tree'];
  /** False where the tree looks the same but an edit could have been missed. */
  isProven: boolean;
  caveats: Caveat[];
}

export const TREE_UNKNOWN: TreeMatch = { tree: 'unknown', isProven: false, caveats: [] };
const CHANGED: TreeMatch = { tree: 'changed', isProven: true, caveats: [] };

/** Whether the uncommitted files are as they were left. A snapshot settles what the fingerprint cannot. */
export async function matchFingerprint(
  { fingerprint }: KnownTree,
  context: DriftContext,
): Promise<TreeMatch> {
  const { reader } = context;
  const now = await reader.fingerprint();
  if (!now) return TREE_UNKNOWN;

  if (now.value !== fingerprint && !now.earlier.includes(fingerprint)) {
    const snapshot = context.snapshot();
    if (!snapshot || snapshot.omitted > 0 || snapshot.files.some(({ kind }) => kind === 'opaque'))
      return CHANGED;
    return (await isAsInSnapshot(snapshot, reader))
      ? { tree: 'same', isProven: true, caveats: [{ kind: 'equals-snapshot' }] }
      : CHANGED;
  }

  const caveats: Caveat[] = now.value === fingerprint ? [] : [{ kind: 'longer-hashes' }];
  if (now.blindSpots.length === 0) return { tree: 'same', isProven: true, caveats };

  const snapshot = context.snapshot();
  const isUsable = snapshot !== null && snapshot.omitted === 0;
  if (isUsable && !(await isAsInSnapshot(snapshot, reader))) return CHANGED;
  const covered = new Set(
    isUsable ? snapshot.files.filter(({ kind }) => kind !== 'opaque').map(({ path }) => path) : [],
  );
  const spots = now.blindSpots.filter(({ path }) => !covered.has(path));
  if (spots.length > 0) caveats.push({ kind: 'blind-spots', spots });
  return { tree: 'same', isProven: spots.length === 0, caveats };
}
