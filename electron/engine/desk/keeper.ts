// Decides when a snapshot is taken.
import { causeOf } from '../../common/errors';
import { isInside } from '../../common/paths';
import type { Check } from '../checks/check';
import type { DriftContext } from '../drift/context';
import { observe } from '../drift/observe';
import { GitError } from '../git/errors';
import { snapshotKey, type Baseline } from '../model/baseline';
import { isShipped } from '../model/drift';
import type { SnapshotStore } from '../snapshots/store';
import { takeSnapshot } from '../snapshots/take';
import { NotSavedError } from '../store/write';
import type { Entry } from '../tasks/entry';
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
  // The commit that shipped a handoff may hold some of its work, which a new snapshot would leave out.
  if (drift.tree !== 'same' || isShipped(drift)) return null;
  // Even an empty snapshot shows that a file in a submodule is new.
  const isEmpty =
    tree.kind === 'recorded' && tree.isClean && (await context.reader.submodules()).length === 0;
  return isEmpty ? null : baseline;
}

function unlessUntrusted(error: unknown): null {
  if (error instanceof GitError && error.fault.kind === 'untrusted') return null;
  throw error;
}
