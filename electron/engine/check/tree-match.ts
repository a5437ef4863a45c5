import type { Baseline, RecordedTree, UnknownTree } from '../model/baseline';
import type { BlindSpot, Caveat, Drift } from '../model/drift';
import { logPaths } from '../repo/history';
import type { PathTest } from '../repo/objects';
import { hasSameModes, isAsInSnapshot } from '../work/checkpoints/file-state';
import type { CheckContext } from './context';

export interface TreeMatch {
  tree: Drift['tree'];
  /** False where the tree looks the same but an edit could have been missed. */
  isProven: boolean;
  caveats: Caveat[];
  /** Set where only a list of paths was compared: those that are no longer uncommitted. */
  absent?: string[];
}

export const TREE_UNKNOWN: TreeMatch = { tree: 'unknown', isProven: false, caveats: [] };
const CHANGED: TreeMatch = { tree: 'changed', isProven: true, caveats: [] };

const sameBut = (spots: BlindSpot[], caveats: Caveat[]): TreeMatch => ({
  tree: 'same',
  isProven: spots.length === 0,
  caveats: spots.length > 0 ? [...caveats, { kind: 'blind-spots', spots }] : caveats,
});

/** A snapshot settles what the fingerprint cannot. */
async function matchFingerprint({ fingerprint }: RecordedTree, context: CheckContext): Promise<TreeMatch> {
  const { reader } = context;
  const [now, submodules] = await Promise.all([reader.fingerprint(), reader.dirtySubmodules()]);
  if (!now) return TREE_UNKNOWN;

  if (now.value !== fingerprint && !now.earlier.includes(fingerprint)) {
    const snapshot = context.snapshot();
    if (
      !snapshot ||
      snapshot.omitted > 0 ||
      snapshot.isTrackedOnly ||
      snapshot.files.some(({ kind }) => kind === 'opaque')
    )
      return CHANGED;
    return (await isAsInSnapshot(snapshot, reader)) ? sameBut([], [{ kind: 'equals-snapshot' }]) : CHANGED;
  }

  const caveats: Caveat[] = now.value === fingerprint ? [] : [{ kind: 'longer-hashes' }];
  const spots = [
    ...now.blindSpots,
    ...submodules.map((path): BlindSpot => ({ path, cause: 'dirty-submodule' })),
  ];
  const mayHide = spots.length > 0 || now.hasUntracked || (await reader.submodules()).length > 0;
  const snapshot = mayHide ? context.snapshot() : null;
  if (!snapshot || snapshot.omitted > 0) return sameBut(spots, caveats);
  const hasOpaque = snapshot.files.some(({ kind }) => kind === 'opaque');
  const isSame =
    spots.length > 0 || hasOpaque ? isAsInSnapshot(snapshot, reader) : hasSameModes(snapshot, reader);
  if (!(await isSame)) return CHANGED;
  const covered = new Set(snapshot.files.filter(({ kind }) => kind !== 'opaque').map(({ path }) => path));
  return sameBut(
    spots.filter(({ path }) => !covered.has(path)),
    caveats,
  );
}

/** Handoffs come, go and get committed in such a tree, and none of that is drift. */
async function matchObservation({ reader, snapshot, isHandoffPath }: CheckContext): Promise<TreeMatch> {
  const seen = snapshot();
  if (!seen || seen.omitted > 0) return TREE_UNKNOWN;
  if (!(await isAsInSnapshot(seen, reader, isHandoffPath))) return CHANGED;
  const spots = seen.files
    .filter(({ kind, hash }) => kind === 'opaque' && !hash)
    .map(({ path }): BlindSpot => ({ path, cause: path.endsWith('/') ? 'nested-repo' : 'unreadable' }));
  return sameBut(spots, [{ kind: 'observed' }]);
}

/** The paths that a handoff lists as uncommitted, and that are not among these. */
export function absentAmong(
  paths: string[],
  { listedPaths }: UnknownTree,
  isHandoffPath: PathTest,
): string[] {
  // A listed path may be a folder, or start from a package's folder.
  const present = paths.map((path) => `/${path}/`).join('\0');
  return listedPaths
    .flatMap(({ path }) => (isHandoffPath(path) ? [] : path.replace(/^\.\/|\/$/g, '')))
    .filter((path) => !present.includes(`/${path}/`));
}

/** Paths cannot show that the files are the same, only that some are not. `shipped` may have taken them along. */
async function matchListing(
  tree: UnknownTree,
  { reader, isHandoffPath }: CheckContext,
  shipped?: string,
): Promise<TreeMatch> {
  if (absentAmong([], tree, isHandoffPath).length === 0) return TREE_UNKNOWN;
  const [uncommitted, [commit]] = await Promise.all([
    reader.uncommitted(),
    shipped ? reader.repo.remember('paths', [shipped], () => logPaths(reader, [shipped], { most: 1 })) : [],
  ]);
  const absent = absentAmong(
    [...uncommitted.map(({ path }) => path), ...(commit?.paths ?? [])],
    tree,
    isHandoffPath,
  );
  return absent.length > 0 ? { ...CHANGED, absent } : TREE_UNKNOWN;
}

/** Whether the uncommitted files are as they were left. */
export function matchTree({ tree, commit }: Baseline, context: CheckContext): Promise<TreeMatch> {
  if (tree.kind === 'unknown') return matchListing(tree, context);
  if (!commit) return Promise.resolve(TREE_UNKNOWN);
  return tree.kind === 'recorded' ? matchFingerprint(tree, context) : matchObservation(context);
}

/** The same, where the commit that shipped the handoff may have taken some of those files along. */
export async function matchShippedTree(
  baseline: Baseline,
  shipped: string,
  context: CheckContext,
): Promise<TreeMatch> {
  if (baseline.tree.kind === 'unknown') return matchListing(baseline.tree, context, shipped);
  const { reader, isHandoffPath } = context;
  const match = await matchTree(baseline, context);
  if (match.tree !== 'changed') return match;
  const snapshot = context.snapshot();
  if (snapshot && snapshot.omitted === 0) {
    const isSame = await isAsInSnapshot(snapshot, reader, isHandoffPath, { mayBeCommitted: true });
    return isSame ? sameBut([], []) : CHANGED;
  }
  // Whether that commit holds the work as it was is then for the search of history to prove.
  return (await reader.uncommitted()).every(({ path }) => isHandoffPath(path)) ? TREE_UNKNOWN : CHANGED;
}

export const observedAt = ({ tree }: Baseline, { isProven }: TreeMatch): string | null =>
  tree.kind === 'observed' && isProven ? tree.observation.at : null;
