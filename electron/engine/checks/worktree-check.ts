// One pass over one worktree, for all its handoffs: verdicts first, then snapshots, then history.
import { isOpen } from '../../../shared/handoff';
import { upsert } from '../../../shared/memo';
import { isInside, repoRelative } from '../../common/paths';
import { isHandoffPath } from '../catalog/locations';
import type { DriftContext } from '../drift/context';
import { followRemovedWork } from '../drift/work';
import type { WorktreeReader } from '../git/worktree-reader';
import { snapshotKey } from '../model/baseline';
import type { Snapshot } from '../snapshots/manifest';
import type { SnapshotStore } from '../snapshots/store';
import { pace } from '../system/pace';
import type { Entry } from '../tasks/entries';
import { checkEntry, failedCheck, searchHistory, withSnapshot, type Check } from './check';

export interface Pass {
  folder: string;
  entries: Entry[];
  inFull: Set<string>;
  toKeep: Set<string>;
  snapshots: SnapshotStore;
  signal?: AbortSignal;
  open: (folder: string) => Promise<WorktreeReader>;
  /** Takes or repairs the entry's snapshot, if the tree is as it was left. */
  keep: (entry: Entry, check: Check, context: DriftContext) => Promise<void>;
  lastResult: (entry: Entry) => Check | null;
  /** `isCurrent` is false while some of `checks` carry the last pass's findings. */
  publish: (checks: Map<Entry, Check>, isCurrent: boolean) => void;
}

/** Whether its work is followed, so that a loss would show. */
export const isGuarded = ({ state, baseline }: Entry, snapshots: SnapshotStore): boolean =>
  state !== 'done' && snapshots.has(snapshotKey(baseline));

/** Whether the paths of a repo belong to this handoff or to another. */
export function handoffPathsOf({ baseline: { file } }: Entry, root: string): (repoPath: string) => boolean {
  const own = file && isInside(file, root) ? repoRelative(root, file) : null;
  return (path) => path === own || isHandoffPath(path);
}

const isIncomplete = ({ work, drift }: Check): boolean => !work || drift.branch === 'changed';

/** The verdict goes out before history is searched. So that no flag flickers, the last findings stand until then. */
function withLastFindings(check: Check, last: Check | null): Check {
  const isAlike = last?.drift.tree === check.drift.tree && last.drift.branch === check.drift.branch;
  return isAlike ? { ...check, work: check.work ?? last.work, isMerged: last.isMerged } : check;
}

/** The work of a removed worktree can still be looked for in the rest of its repo. */
async function checkUnreadable(
  entry: Entry,
  error: unknown,
  { snapshots, open, signal }: Pass,
): Promise<Check> {
  const snapshot = snapshots.read(snapshotKey(entry.baseline));
  const check = failedCheck(
    withSnapshot(entry, () => snapshot),
    error,
  );
  const cause = check.drift.obstacle?.kind;
  if (!snapshot || check.work?.fate === 'none' || (cause !== 'no-folder' && cause !== 'not-a-repo'))
    return check;
  const work = await followRemovedWork(check.baseline, snapshot, snapshots, open).catch(() => null);
  signal?.throwIfAborted();
  return work ? { ...check, work } : check;
}

export async function checkWorktree(pass: Pass): Promise<void> {
  const { entries, snapshots, signal, publish } = pass;
  const checks = new Map<Entry, Check>();
  let reader: WorktreeReader;
  try {
    reader = await pass.open(pass.folder);
  } catch (error) {
    signal?.throwIfAborted();
    for (const entry of entries) checks.set(entry, await checkUnreadable(entry, error, pass));
    return publish(checks, true);
  }
  const read = new Map<string | null, Snapshot | null>();
  const contextOf = (entry: Entry): DriftContext => ({
    reader,
    store: snapshots,
    isHandoffPath: handoffPathsOf(entry, reader.worktree.root),
    snapshot: () => {
      const key = snapshotKey(entry.baseline);
      return upsert(read, key, () => snapshots.read(key));
    },
  });
  // A row shows only whether work is lost, which takes a snapshot, and whether its branch was merged.
  const needsHistory = (entry: Entry, check: Check): boolean =>
    isIncomplete(check) &&
    (pass.inFull.has(entry.id) ||
      (isOpen(entry.state) && check.drift.branch === 'changed') ||
      isGuarded(entry, snapshots));

  const unfinished = new Map<Entry, Check>();
  for (const entry of entries) {
    await pace();
    const check = await checkEntry(entry, contextOf(entry));
    if (needsHistory(entry, check)) unfinished.set(entry, check);
    checks.set(entry, unfinished.has(entry) ? withLastFindings(check, pass.lastResult(entry)) : check);
  }
  publish(checks, unfinished.size === 0);

  const finished = new Map<Entry, Check>();
  for (const [entry, check] of checks) {
    if (!pass.toKeep.has(entry.id)) continue;
    await pass.keep(entry, check, contextOf(entry));
    const key = snapshotKey(entry.baseline);
    const isNewlyObserved = check.baseline.tree.kind === 'unknown' && snapshots.has(key) && read.delete(key);
    if (isNewlyObserved) finished.set(entry, await checkEntry(entry, contextOf(entry)));
  }
  for (const [entry, check] of unfinished) finished.set(entry, await searchHistory(check, contextOf(entry)));
  publish(finished, true);
}
