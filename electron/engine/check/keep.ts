// Decides when a snapshot is taken: while the repo is known to be as the handoff left it.
import { dirname, join } from 'node:path';
import { causeOf } from '../../common/errors';
import { isInside } from '../../common/paths';
import { linkStatOf } from '../base/files';
import { pace } from '../base/pace';
import { NotSavedError } from '../base/store/write';
import { observedBaseline, snapshotKey, type Baseline } from '../model/baseline';
import { isShipped, type Drift } from '../model/drift';
import { GitError } from '../repo/git/errors';
import { wordFault } from '../repo/git/faults';
import type { Entry } from '../tasks/entry';
import type { SnapshotStore } from '../work/snapshots/store';
import { takeSnapshot } from '../work/snapshots/take';
import type { Check } from './check';
import type { CheckContext } from './context';
import { commitOfFile } from './file-commit';
import { movementSince } from './head-movement';

/** An agent often tidies up after it has saved its handoff. */
const GRACE_MS = 5 * 60_000;
/** A date without a clock, or from another time zone, can lie this long before the save. */
const DATE_SLACK_MS = 36 * 3_600_000;

/** A deletion shows in the time of the folder that held the file. */
const changedAt = (path: string): number => linkStatOf(path)?.mtimeMs ?? changedAt(dirname(path));

/** A clone, a checkout or a copy gives an old note a new file time, so its own date and its commit count too. */
async function leftAt({ savedAt, writtenAt, file }: Baseline, context: CheckContext): Promise<number> {
  const committedAt = (file && (await commitOfFile(file, context))?.time) || Infinity;
  return Math.min(savedAt, writtenAt + DATE_SLACK_MS, committedAt);
}

/** The baseline with the tree as it is now, if the evidence says that nothing has happened since the handoff. */
async function observe(baseline: Baseline, drift: Drift, context: CheckContext): Promise<Baseline | null> {
  const { reader, store, isHandoffPath } = context;
  const { root, branch, head } = reader;
  const isOnBranch = !drift.isAway && drift.branch !== 'changed' && drift.now?.branch === branch;
  if (!head || !isOnBranch || drift.head !== 'same' || drift.tree === 'changed') return null;
  const [time, uncommitted] = await Promise.all([leftAt(baseline, context), reader.uncommitted()]);
  // A date in the future would hide later commits from the verdict.
  if (drift.basis === 'time' && (await movementSince(reader, time, head, isHandoffPath)).ahead > 0)
    return null;

  const paths = uncommitted.filter(({ path }) => !isHandoffPath(path));
  if (paths.length > store.limits.files) return null;
  for (const { path } of paths) {
    await pace();
    if (changedAt(join(root, path)) > time + GRACE_MS) return null;
  }
  const observation = { at: new Date().toISOString(), branch, commit: head, basis: drift.basis };
  return observedBaseline(baseline, observation, paths.length === 0);
}

/** Takes or repairs the snapshot of a handoff whose tree is as it was left. Gives a notice if that fails. */
export async function keepSnapshot(
  entry: Entry,
  check: Check,
  context: CheckContext,
): Promise<string | null> {
  const { reader, store } = context;
  try {
    const baseline = await baselineToKeep(check, context);
    if (!baseline) return null;
    const { tree } = baseline;
    await takeSnapshot(baseline, reader, store, tree.kind === 'observed' ? context.isHandoffPath : undefined);
    if (tree.kind === 'observed' && !tree.isClean) await copyHandoff(entry, reader.root, store);
    return null;
  } catch (error) {
    reader.signal?.throwIfAborted();
    const cause =
      error instanceof GitError
        ? wordFault(error.fault).summary
        : causeOf(error instanceof NotSavedError ? error.cause : error);
    return `No snapshot was taken of ${reader.root}: ${cause}.`;
  }
}

async function copyHandoff(
  { handoff, baseline, markKey }: Entry,
  root: string,
  store: SnapshotStore,
): Promise<void> {
  const { format, path, revision, title, writtenAt, savedAt, nextStep, document } = handoff;
  const key = snapshotKey(baseline);
  if (!key || !store.has(key) || !path || !isInside(path, root) || handoff.former) return;
  await store.handoffs.add(key, {
    version: 1,
    ...{ format, path, revision, markKey, title, writtenAt, savedAt, nextStep, document },
    folder: root,
    subject: baseline.subject,
    branch: handoff.recorded.branch,
  });
}

/** Null where there is nothing to keep, or the tree is not known to be as the handoff left it. */
async function baselineToKeep(
  { baseline, drift, handoff }: Check,
  context: CheckContext,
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
