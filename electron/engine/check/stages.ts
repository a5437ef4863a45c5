// One pass over one worktree, for all its handoffs: verdicts first, then snapshots, then history.
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { groupBy, upsert } from '../../../shared/memo';
import { isInside, repoRelative } from '../../common/paths';
import { pace } from '../base/pace';
import { snapshotKey } from '../model/baseline';
import type { WorktreeReader } from '../repo/reader';
import type { Worktree } from '../repo/worktree';
import type { Entry } from '../tasks/entry';
import { isHandoffPath } from '../tasks/find/locations';
import type { Snapshot } from '../work/snapshots/manifest';
import type { SnapshotStore } from '../work/snapshots/store';
import {
  branchIn,
  mayBeAway,
  mayBeMerged,
  withBranchFacts,
  withMerge,
  type CheckContext,
} from './branch/check';
import type { BranchSurvey } from './branch/survey';
import { checkEntry, entryToCheck, failedCheck, withSnapshot, withWork, type Check } from './check';
import type { DriftContext } from './context';

export interface Pass {
  entries: Entry[];
  /** Of all the folder's handoffs, checked or not. */
  handoffFiles: string[];
  inFull: Set<string>;
  showsDone: boolean;
  toKeep: Set<string>;
  snapshots: SnapshotStore;
  signal?: AbortSignal;
  open: () => Promise<WorktreeReader>;
  survey: (worktree: Worktree) => BranchSurvey;
  /** Takes or repairs the entry's snapshot, if the tree is as it was left. */
  keep: (entry: Entry, check: Check, context: DriftContext) => Promise<void>;
  lastResult: (entry: Entry) => Check | null;
  /** `isCurrent` is false while some of `checks` carry the last pass's findings. */
  publish: (checks: Map<Entry, Check>, isCurrent: boolean) => void;
}

const PARALLEL_SEARCHES = 10;

/** Whether its work is followed, so that a loss would show. */
export const isGuarded = ({ state, baseline }: Entry, snapshots: SnapshotStore): boolean =>
  state !== 'done' && snapshots.has(snapshotKey(baseline));

/** Whether the paths of a repo belong to this handoff or to another. */
export function handoffPathsOf({ baseline: { file } }: Entry, root: string): (repoPath: string) => boolean {
  const own = file && isInside(file, root) ? repoRelative(root, file) : null;
  return (path) => path === own || isHandoffPath(path);
}

/** The verdict goes out before history is searched. So that no flag flickers, the last findings stand until then. */
function withLastFindings(check: Check, last: Check | null): Check {
  if (last?.drift.tree !== check.drift.tree || last.drift.branch !== check.drift.branch) return check;
  const { branchFacts, remote } = last;
  const merge = last.drift.now?.commit === check.drift.now?.commit ? last.merge : null;
  return { ...check, work: check.work ?? last.work, branchFacts, remote, merge };
}

/** Most checks are whole with their verdict, and need not be told twice. */
const addsTo = (shown: Check | null, { drift, work, remote, merge }: Check): boolean =>
  shown?.drift !== drift ||
  shown.work !== work ||
  drift.branch === 'changed' ||
  !isDeepStrictEqual([shown.remote, shown.merge], [remote, merge]);

function contextsOf(
  pass: Pass,
  reader: WorktreeReader,
): { of: (entry: Entry) => CheckContext; forget: (entry: Entry) => void } {
  const { handoffFiles, snapshots: store } = pass;
  const { worktree } = reader;
  const read = new Map<string | null, Snapshot | null>();
  const shared = {
    reader,
    store,
    handoffFiles,
    survey: pass.survey(worktree),
    branchHere: branchIn(worktree),
  };
  return {
    of: (entry) => ({
      ...shared,
      placement: entry.placement,
      isHandoffPath: handoffPathsOf(entry, worktree.root),
      snapshot: () => {
        const key = snapshotKey(entry.baseline);
        return upsert(read, key, () => store.read(key));
      },
    }),
    forget: ({ baseline }) => void read.delete(snapshotKey(baseline)),
  };
}

export async function checkWorktree(pass: Pass): Promise<void> {
  const { entries, snapshots, signal, publish } = pass;
  let reader: WorktreeReader;
  try {
    reader = await pass.open();
  } catch (error) {
    signal?.throwIfAborted();
    const failed = (entry: Entry): Check =>
      failedCheck(
        withSnapshot(entry, () => snapshots.read(snapshotKey(entry.baseline))),
        error,
      );
    return publish(new Map(entries.map((entry) => [entry, failed(entry)])), true);
  }
  const contexts = contextsOf(pass, reader);
  const checks = new Map<Entry, Check>();
  // A row shows only whether work is lost, which takes a snapshot, and whether its branch was merged.
  const needsWork = (entry: Entry, check: Check): boolean =>
    !check.work &&
    (pass.inFull.has(entry.id) ||
      isGuarded(entry, snapshots) ||
      ((pass.showsDone || entry.state !== 'done') && mayBeMerged(check)));
  const complete = async (entry: Entry, check: Check): Promise<Check> => {
    const context = contexts.of(entry);
    const surveyed = await withBranchFacts(check, context);
    return withMerge(needsWork(entry, surveyed) ? await withWork(surveyed, context) : surveyed, context);
  };

  const byPlace = groupBy(entries, (entry) => {
    const context = contexts.of(entry);
    return mayBeAway(entryToCheck(entry, context).baseline, context);
  });
  const judge = async (group: Entry[], isLast: boolean): Promise<void> => {
    const shown = new Map<Entry, Check>();
    for (const entry of group) {
      await pace();
      const check = await checkEntry(entry, contexts.of(entry));
      checks.set(entry, check);
      // A branch that is gone is an alarm, unless it was merged. So it is never shown before that is known.
      const mustWait = check.drift.isAway && !check.drift.now;
      if (!mustWait) shown.set(entry, withLastFindings(check, pass.lastResult(entry)));
    }
    const isCurrent =
      isLast && [...checks].every(([entry, check]) => !needsWork(entry, check) && !check.drift.isAway);
    publish(shown, isCurrent);
  };
  const away = byPlace.get(true) ?? [];
  await judge(byPlace.get(false) ?? [], away.length === 0);
  if (away.length > 0) await judge(away, true);

  for (const [entry, check] of checks) {
    if (!pass.toKeep.has(entry.id)) continue;
    await pass.keep(entry, check, contexts.of(entry));
    if (check.baseline.tree.kind !== 'unknown' || !snapshots.has(snapshotKey(entry.baseline))) continue;
    contexts.forget(entry);
    checks.set(entry, await checkEntry(entry, contexts.of(entry)));
  }
  // Together, so that their questions share git calls.
  const wholes = await pLimit(PARALLEL_SEARCHES).map(
    [...checks],
    async ([entry, check]) => [entry, await complete(entry, check)] as const,
  );
  publish(new Map(wholes.filter(([entry, whole]) => addsTo(pass.lastResult(entry), whole))), true);
}
