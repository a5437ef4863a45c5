// What became of the uncommitted work as a whole.
import { isFolder, realPath } from '../base/files';
import type { Baseline, RecordedTree } from '../model/baseline';
import type { Snapshot } from '../model/checkpoint';
import { isShipped, type Drift } from '../model/drift';
import { unknownWork, type FileFate, type Holder, type Work } from '../model/work';
import type { WorktreeReader } from '../repo/reader';
import type { Entry } from '../tasks/entry';
import { followFiles } from '../work/follow';
import { lineagesAfter } from '../work/lineage';
import { findInHistory } from '../work/proof';
import { followOnward } from '../work/removals/onward';
import type { CheckContext } from './context';
import { courseOf, followedIn, rootsOf } from './courses';

/** The fate that most needs the user's attention speaks for all files. */
const GRAVEST_FIRST: FileFate['fate'][] = ['lost', 'unknown', 'stashed', 'edited', 'in-tree', 'committed'];

const orderOf = (holder: Holder | null): number => (holder?.kind === 'commit' ? holder.order : 0);

async function followSnapshot(
  entry: Entry,
  baseline: Baseline,
  snapshot: Snapshot,
  context: CheckContext,
): Promise<Work> {
  const { reader, store } = context;
  const removed = abandonedRoot(baseline, context);
  const lineages = lineagesAfter(snapshot, reader, removed !== null);
  const subject = { checkpoint: snapshot, branch: baseline.branch, reader, removed, lineages };
  const isOnCourse = !snapshot.isApart && rootsOf(entry).includes(snapshot.root);
  for (const root of isOnCourse ? rootsOf(entry) : []) await followedIn(root, context);
  const files = await (isOnCourse
    ? followOnward(snapshot, subject, courseOf(snapshot.root, context))
    : followFiles(snapshot.files, subject, store));
  const fate = GRAVEST_FIRST.find((candidate) => files.some((file) => file.fate === candidate)) ?? 'none';
  const facts = { files, isRemoved: removed !== null, isFromSnapshot: true };
  if (snapshot.omitted > 0 && fate !== 'lost') return { ...unknownWork({ kind: 'cap' }), ...facts };
  const [first] = files
    .filter((file) => file.fate === fate)
    .sort((a, b) => orderOf(a.holder) - orderOf(b.holder));
  return { fate, holder: fate === 'lost' ? null : (first?.holder ?? null), ...facts };
}

/** With no snapshot, all that can be said of a listed path is whether it is still uncommitted. */
async function listedWork({ listedPaths }: RecordedTree, reader: WorktreeReader): Promise<Work> {
  const uncommitted = (await reader.uncommitted()).map(({ path }) => path);
  const known = new Set(uncommitted);
  const isThere = (path: string): boolean =>
    known.has(path) || (path.endsWith('/') && uncommitted.some((other) => other.startsWith(path)));
  const files = listedPaths.map(({ path }): FileFate => {
    const doubt = { kind: isThere(path) ? 'no-snapshot' : 'absent' } as const;
    return { path, fate: 'unknown', holder: null, lines: null, doubt };
  });
  return { ...unknownWork({ kind: 'no-snapshot' }), files };
}

/** What the verdict alone says about the work, or null if it must be looked for. */
export function evidentWork({ tree }: Baseline, drift: Drift): Work | null {
  if (tree.kind === 'unknown') return unknownWork({ kind: 'not-recorded' });
  if (tree.isClean) return { fate: 'none', holder: null, files: [] };
  // The commit that shipped the handoff may have taken the work along.
  if (drift.tree === 'same' && !isShipped(drift))
    return { fate: 'in-tree', holder: { kind: 'tree' }, files: [] };
  return drift.obstacle ? unknownWork({ kind: 'unchecked' }) : null;
}

/** A task whose branch is checked out here again has this tree for its own, unless files were left in the old one. */
function abandonedRoot({ branch }: Baseline, { reader, whereabouts }: CheckContext): string | null {
  const { removedWorktree, isWithoutWorktree, relocation } = whereabouts;
  if (!removedWorktree) return null;
  const isHere =
    relocation?.kind === 'by-commit' || (!isWithoutWorktree && reader.repo.branchAt(reader) === branch);
  return !isHere || isFolder(removedWorktree) ? removedWorktree : null;
}

/** That work is missing from a stand-in says nothing of the clone that it was left in, which may be on another drive. */
function unlessInOtherClone(
  work: Work,
  { root, repo }: Snapshot,
  { reader, whereabouts }: CheckContext,
): Work {
  const isStandIn = whereabouts.relocation?.kind === 'by-commit';
  if (work.fate !== 'lost' || !isStandIn || !root || realPath(repo.key) === realPath(reader.repo.key))
    return work;
  const doubt = { kind: 'other-clone', root } as const;
  const files = work.files.map((file): FileFate =>
    file.fate === 'lost'
      ? { ...file, fate: 'unknown', holder: null, lines: null, doubt, isKept: true }
      : file,
  );
  return { ...work, fate: 'unknown', files };
}

export async function followWork(
  entry: Entry,
  { baseline, drift }: { baseline: Baseline; drift: Drift },
  context: CheckContext,
): Promise<Work> {
  const { reader } = context;
  const { tree } = baseline;
  const snapshot = context.snapshot();
  const work =
    snapshot &&
    unlessInOtherClone(await followSnapshot(entry, baseline, snapshot, context), snapshot, context);
  if (tree.kind !== 'recorded') return work ?? unknownWork({ kind: 'no-snapshot' });
  if (work && work.fate !== 'unknown') return work;

  const base = drift.range?.from;
  const proof = base ? findInHistory(tree, base, reader) : null;
  // What the snapshot told of each file stands if this search fails too.
  const holder = await (work ? proof?.catch(() => null) : proof);
  if (holder) return { fate: holder.kind === 'commit' ? 'committed' : 'stashed', holder, files: [] };
  return (
    work ??
    (context.whereabouts.isWithoutWorktree ? unknownWork({ kind: 'no-snapshot' }) : listedWork(tree, reader))
  );
}
