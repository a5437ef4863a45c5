// Decides when a snapshot is taken, and how long it is kept.
import { causeOf } from '../../common/errors';
import { isInside } from '../../common/paths';
import type { Check } from '../checks/check';
import { hasLostWork } from '../checks/loss';
import type { DriftContext } from '../drift/context';
import { observe } from '../drift/observe';
import { GitError } from '../git/errors';
import { snapshotKey, type Baseline } from '../model/baseline';
import { isAccountedFor } from '../model/work';
import { expire, KEEP_MS, pruneSnapshots, type Need } from '../snapshots/prune';
import type { SnapshotStore } from '../snapshots/store';
import { takeSnapshot } from '../snapshots/take';
import { NotSavedError } from '../store/write';
import { linkStatOf } from '../system/files';
import type { Entry } from '../tasks/entries';
import { wordObstacle } from '../wording/obstacle';
import type { Notices } from './notices';

export class Keeper {
  constructor(
    private readonly store: SnapshotStore,
    private readonly notices: Notices,
  ) {}

  /** Takes or repairs the snapshot of a handoff whose tree is as it was left. A failure is only a notice. */
  async keep(entry: Entry, check: Check, context: DriftContext): Promise<void> {
    const { root, signal } = context.reader.worktree;
    try {
      const baseline = await baselineToKeep(check, context);
      if (!baseline) return;
      const isObserved = baseline.tree.kind === 'observed';
      await takeSnapshot(
        baseline,
        context.reader,
        this.store,
        isObserved ? context.isHandoffPath : undefined,
      );
      if (baseline.tree.kind === 'observed' && !baseline.tree.isClean) await this.copyHandoff(entry, root);
    } catch (error) {
      signal?.throwIfAborted();
      const cause =
        error instanceof GitError
          ? wordObstacle(error.fault).summary
          : causeOf(error instanceof NotSavedError ? error.cause : error);
      this.notices.add(`No snapshot was taken of ${root}: ${cause}.`);
    }
  }

  /** Stops following a former handoff's work once that is committed, is in a later snapshot's care, or is old. */
  async release(entry: Entry, check: Check, neighbours: Entry[]): Promise<boolean> {
    const { handoff, baseline } = entry;
    const key = snapshotKey(baseline);
    const { work } = check;
    if (!handoff.former || !key || !work || hasLostWork(entry, check)) return false;
    const takenAt = (other: Baseline): string => this.store.read(snapshotKey(other))?.takenAt ?? '';
    const isSucceeded = (): boolean =>
      neighbours.some(
        (other) => other.handoff.path === handoff.path && takenAt(other.baseline) > takenAt(baseline),
      );
    const isDue =
      !(Date.now() - Date.parse(takenAt(baseline)) < KEEP_MS) ||
      (work.fate === 'committed' && isAccountedFor(work)) ||
      (['in-tree', 'edited', 'committed'].includes(work.fate) && isSucceeded());
    if (isDue) await this.store.handoffs.remove(key);
    return isDue;
  }

  /** `isWhole` says that `entries` are all there are. Otherwise only snapshots that none of them needs are read. */
  async prune(entries: Entry[], isWhole: boolean): Promise<void> {
    const keys = this.store.keys();
    if (keys.length === 0) return;
    const needed = new Set(
      entries.flatMap(({ state, baseline }) => (state === 'done' ? [] : snapshotKey(baseline))),
    );
    const read = new Set(entries.flatMap(({ handoff }) => (handoff.isUnreadable ? [] : handoff.path)));
    const recorded = new Set(
      entries.flatMap(({ baseline }) => (baseline.tree.kind === 'recorded' ? baseline.file : [])),
    );
    const isNeeded: Need = (key, { handoffPath: path, observation }) => {
      if (needed.has(key)) return true;
      // A server that did not answer may still have it.
      if (path === null) return observation && !isWhole ? null : false;
      // A file that exists but is not listed, or is damaged for now, is neither done nor gone.
      const isUnlisted = !(observation ? read : recorded).has(path) && linkStatOf(path) !== null;
      return isUnlisted && (isWhole || null);
    };
    let isSweepDue = isWhole;
    for (const key of isWhole ? [] : keys.filter((each) => !needed.has(each) && !each.includes('.'))) {
      const snapshot = this.store.read(key);
      if (snapshot && (await expire(this.store, key, snapshot, isNeeded))) isSweepDue = true;
    }
    if (isSweepDue) await pruneSnapshots(this.store, isNeeded);
  }

  private async copyHandoff({ handoff, baseline, markKey }: Entry, root: string): Promise<void> {
    const { format, path, revision, title, writtenAt, savedAt, nextStep, document } = handoff;
    const key = snapshotKey(baseline);
    if (!key || !this.store.has(key) || !path || !isInside(path, root) || handoff.former) return;
    await this.store.handoffs.add(key, {
      version: 1,
      ...{ format, path, revision, markKey, title, writtenAt, savedAt, nextStep, document },
      folder: root,
      subject: baseline.subject,
      branch: handoff.recorded.branch,
    });
  }
}

/** Null where there is nothing to keep, or the tree is not known to be as the handoff left it. */
async function baselineToKeep(
  { baseline, drift, handoff }: Check,
  context: DriftContext,
): Promise<Baseline | null> {
  const { tree } = baseline;
  if (tree.kind === 'unknown') {
    // Such a handoff gets its verdict without the tree, so a repo that is not trusted is no fault.
    return handoff.former ? null : observe(baseline, drift, context).catch(unlessUntrusted);
  }
  if (drift.tree !== 'same') return null;
  // Even an empty snapshot shows that a file in a submodule is new.
  const isEmpty =
    tree.kind === 'recorded' && tree.isClean && (await context.reader.submodules()).length === 0;
  return isEmpty ? null : baseline;
}

function unlessUntrusted(error: unknown): null {
  if (error instanceof GitError && error.fault.kind === 'untrusted') return null;
  throw error;
}
