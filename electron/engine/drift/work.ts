// What became of the uncommitted work as a whole.
import { isInside } from '../../common/paths';
import { checkoutsOf, isLocked } from '../git/layout';
import type { WorktreeReader } from '../git/worktree-reader';
import type { Baseline, RecordedTree } from '../model/baseline';
import type { Drift } from '../model/drift';
import { unknownWork, type FileFate, type Holder, type Work } from '../model/work';
import type { Snapshot } from '../snapshots/manifest';
import type { SnapshotStore } from '../snapshots/store';
import { realPath } from '../system/files';
import { followFiles } from '../work/follow';
import { findInHistory } from '../work/proof';
import type { Subject } from '../work/searches';
import type { DriftContext } from './context';

/** The fate that most needs the user's attention speaks for all files. */
const GRAVEST_FIRST: FileFate['fate'][] = ['lost', 'unknown', 'stashed', 'edited', 'in-tree', 'committed'];

const orderOf = (holder: Holder | null): number => (holder?.kind === 'commit' ? holder.order : 0);

async function followSnapshot(subject: Subject, store: SnapshotStore): Promise<Work> {
  const { snapshot, isRemoved } = subject;
  const files = await followFiles(subject, store);
  const fate = GRAVEST_FIRST.find((candidate) => files.some((file) => file.fate === candidate)) ?? 'none';
  const facts = { files, isRemoved, isFromSnapshot: true };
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
  if (drift.tree === 'same') return { fate: 'in-tree', holder: { kind: 'tree' }, files: [] };
  return drift.obstacle ? unknownWork({ kind: 'unchecked' }) : null;
}

export async function followWork(
  { tree, branch }: Baseline,
  drift: Drift,
  context: DriftContext,
): Promise<Work> {
  const { reader, store } = context;
  const { root, folder } = reader.worktree;
  const snapshot = context.snapshot();
  const home = snapshot?.worktree?.root ?? root;
  // Git takes what is left of a removed worktree for a folder of the checkout around it.
  const isRemoved = home !== root && isInside(realPath(folder), home);
  const work = snapshot && (await followSnapshot({ snapshot, branch, reader, isRemoved }, store));
  if (tree.kind !== 'recorded') return work ?? unknownWork({ kind: 'no-snapshot' });
  if (work && work.fate !== 'unknown') return work;

  const proof = drift.range?.from ? findInHistory(tree, drift.range.from, reader) : null;
  // What the snapshot told of each file stands if this search fails too.
  const holder = await (work ? proof?.catch(() => null) : proof);
  if (holder) return { fate: holder.kind === 'commit' ? 'committed' : 'stashed', holder, files: [] };
  return work ?? listedWork(tree, reader);
}

/** For a worktree whose folder is gone. Null unless it was a linked one, and its repo is still there. */
export async function followRemovedWork(
  { branch }: Baseline,
  snapshot: Snapshot,
  store: SnapshotStore,
  open: (folder: string) => Promise<WorktreeReader>,
): Promise<Work | null> {
  if (!snapshot.worktree) return null;
  const { root, repo } = snapshot.worktree;
  const checkouts = checkoutsOf(repo).filter((checkout) => checkout.repo.key === repo.key);
  const [other] = checkouts;
  if (!other || isLocked(repo, root) || checkouts.some((checkout) => checkout.root === root)) return null;
  return followSnapshot({ snapshot, branch, reader: await open(other.root), isRemoved: true }, store);
}
