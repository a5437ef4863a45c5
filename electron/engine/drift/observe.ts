// Whether a repo is still as a handoff left it, where the handoff itself records no tree.
import { dirname, join } from 'node:path';
import { observedBaseline, type Baseline } from '../model/baseline';
import type { Drift } from '../model/drift';
import { linkStatOf } from '../system/files';
import { pace } from '../system/pace';
import type { DriftContext } from './context';
import { commitOfFile } from './file-commit';
import { movementSince } from './head-movement';

/** An agent often tidies up after it has saved its handoff. */
const GRACE_MS = 5 * 60_000;
/** A date without a clock, or from another time zone, can lie this long before the save. */
const DATE_SLACK_MS = 36 * 3_600_000;

/** A deletion shows in the time of the folder that held the file. */
const changedAt = (path: string): number => linkStatOf(path)?.mtimeMs ?? changedAt(dirname(path));

/** A clone, a checkout or a copy gives an old note a new file time, so its own date and its commit count too. */
async function leftAt({ savedAt, writtenAt, file }: Baseline, context: DriftContext): Promise<number> {
  const committedAt = (file && (await commitOfFile(file, context))?.time) || Infinity;
  return Math.min(savedAt, writtenAt + DATE_SLACK_MS, committedAt);
}

/** The baseline with the tree as it is now, if the evidence says that nothing has happened since the handoff. */
export async function observe(
  baseline: Baseline,
  drift: Drift,
  context: DriftContext,
): Promise<Baseline | null> {
  const { reader, store, isHandoffPath } = context;
  const { root, branch, head } = reader.worktree;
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
