// Decides which checkpoint a handoff points at: one that was taken while the repo was as the handoff left it.
import { join } from 'node:path';
import { DETACHED } from '../../../shared/handoff';
import { isInside } from '../../common/paths';
import { pace } from '../base/pace';
import { NotSavedError } from '../base/store/write';
import { snapshotKey, type Baseline } from '../model/baseline';
import { seenUntil, type Checkpoint, type Snapshot } from '../model/checkpoint';
import { isShipped } from '../model/drift';
import { GitError } from '../repo/git/errors';
import type { Entry } from '../tasks/entry';
import { keep } from '../work/checkpoints/not-kept';
import { changedAt } from '../work/checkpoints/read-files';
import { pathsToKeep } from '../work/own-work';
import type { Check } from './check';
import type { CheckContext } from './context';
import { rootsOf } from './courses';
import { commitOfFile } from './file-commit';
import { movementFrom, movementSince } from './head-movement';
import { absentAmong } from './tree-match';

/** An agent often tidies up after it has saved its handoff. */
const GRACE_MS = 5 * 60_000;
/** A date without a clock, or from another time zone, can lie this long before the save. */
const DATE_SLACK_MS = 36 * 3_600_000;
/** An agent may write to its transcript once more after our hook has run. A turn that was cut off ran none. */
const TRANSCRIPT_SLACK_MS = 5000;
const SECOND_MS = 1000;

/** A clone, a checkout or a copy gives an old note a new file time, so its own date and its commit count too. */
async function leftAt(baseline: Baseline, context: CheckContext): Promise<number> {
  const { savedAt, writtenAt } = baseline;
  const committedAt = (await commitOfFile(baseline, context))?.time ?? Infinity;
  return Math.min(savedAt, writtenAt + DATE_SLACK_MS, committedAt);
}

/** Whether nothing was written or committed after a handoff that records no tree. */
async function isUntouched(
  { baseline, drift }: Check,
  head: string,
  changeTimes: number[],
  context: CheckContext,
): Promise<boolean> {
  const time = await leftAt(baseline, context);
  if (changeTimes.some((changed) => changed > time + GRACE_MS)) return false;
  // A date in the future would hide later commits from the verdict.
  return (
    drift.basis !== 'time' ||
    (await movementSince(context.reader, time, head, context.isHandoffPath)).ahead === 0
  );
}

async function isAsLeftNow(check: Check, context: CheckContext): Promise<boolean> {
  const { reader, isHandoffPath, store } = context;
  const { baseline, drift, absence } = check;
  const { root, branch, head } = reader;
  // The commit that shipped a handoff may hold some of its work, which a new snapshot would leave out.
  if (baseline.tree.kind !== 'unknown') return drift.tree === 'same' && !isShipped(drift);
  const isOnBranch = !drift.isAway && drift.branch !== 'changed' && drift.now?.branch === branch;
  if (
    (absence && check.handoff.foundIn !== 'kept') ||
    baseline.accepted ||
    !head ||
    !isOnBranch ||
    drift.head !== 'same' ||
    drift.tree === 'changed'
  )
    return false;

  // Such a handoff gets its verdict without the tree, so a repo that is not trusted is no fault.
  const paths = (await pathsToKeep(reader).catch(unlessUntrusted))?.filter(
    ({ path }) => !isHandoffPath(path),
  );
  if (!paths || paths.length > store.limits.files) return false;
  const times: number[] = [];
  for (const { path } of paths) {
    await pace();
    times.push(changedAt(join(root, path)));
  }
  return isUntouched(check, head, times, context);
}

export function unlessUntrusted(error: unknown): null {
  if (error instanceof GitError && error.fault.kind === 'untrusted') return null;
  throw error;
}

/** For a handoff that records no tree. */
async function wasAsLeft(
  { files, commit, branch, omitted }: Checkpoint,
  check: Check,
  context: CheckContext,
): Promise<boolean> {
  const { reader, isHandoffPath } = context;
  const { baseline } = check;
  const branches = [baseline.branchWork?.branch ?? baseline.branch ?? branch, baseline.renamedFrom];
  if (!commit || omitted > 0 || !branches.includes(branch) || baseline.tree.kind !== 'unknown') return false;
  if (
    absentAmong(
      files.map(({ path }) => path),
      baseline.tree,
      isHandoffPath,
    ).length > 0
  )
    return false;
  const times = files.flatMap(({ path, changedAt = Infinity }) => (isHandoffPath(path) ? [] : changedAt));
  return (
    (await isUntouched(check, commit, times, context)) &&
    (!baseline.commit || (await movementFrom(reader, baseline.commit, commit, isHandoffPath)).head === 'same')
  );
}

/** A disk that counts whole seconds dates a handoff too early. In that second, only a checkpoint that lists it is later. */
function savedByIn(root: string, { savedAt, file }: Baseline, { store }: CheckContext): number {
  if (savedAt % SECOND_MS !== 0 || !file || !isInside(file, root)) return savedAt;
  const end = savedAt + SECOND_MS;
  for (let each = store.next({ root, order: savedAt }); each && each.at < end; each = store.next(each)) {
    const files = store.read(each.id)?.files ?? [];
    if (files.some(({ path, changedAt }) => changedAt === savedAt && join(root, path) === file))
      return each.at;
  }
  return end;
}

/** A hook reads no handoffs, so the checkpoint of a handoff may be older than our first sight of it. */
async function findEarlier(entry: Entry, check: Check, context: CheckContext): Promise<Checkpoint | null> {
  const { store } = context;
  const { baseline, handoff, drift } = check;
  const { tree, savedAt, commit } = baseline;
  const since =
    savedAt - (handoff.session && handoff.session.stop?.ending !== 'mid-turn' ? TRANSCRIPT_SLACK_MS : 0);
  for (const root of rootsOf(entry)) {
    if (tree.kind === 'recorded') {
      const matches = store
        .withFingerprint(root, tree.fingerprint)
        .filter((each) => commit && each.commit?.startsWith(commit));
      const match = matches.find((each) => seenUntil(each) >= since) ?? matches.at(-1);
      if (match) return store.read(match.id);
    } else if (!drift.obstacle && !baseline.branchWork) {
      const savedBy = savedByIn(root, baseline, context);
      const last = store.newest(root, savedBy);
      const first =
        last && seenUntil(last) >= since + savedBy - savedAt ? last : store.next({ root, order: savedBy });
      const checkpoint = first && store.read(first.id);
      if (checkpoint && (await wasAsLeft(checkpoint, check, context))) return checkpoint;
    }
  }
  return null;
}

function point(
  { baseline, drift }: Check,
  checkpoint: Checkpoint,
  { store, isHandoffPath }: CheckContext,
): void {
  const { tree, file } = baseline;
  const { id, files, branch, commit, at } = checkpoint;
  const key = snapshotKey(baseline) ?? '';
  if (tree.kind === 'recorded') return store.pointers.set(key, { checkpoint: id, handoffPath: file });

  const seenAt = new Date(Math.min(Math.max(at, baseline.savedAt), Date.now())).toISOString();
  const observation =
    tree.kind === 'observed'
      ? tree.observation
      : { at: seenAt, branch: branch ?? DETACHED, commit: commit ?? '', basis: drift.basis };
  const leftOut = files.map(({ path }) => path).filter(isHandoffPath);
  store.pointers.set(key, { checkpoint: id, handoffPath: file, observation, leftOut });
}

/** Even an empty snapshot shows that a file in a submodule is new. */
const isEmpty = async ({ tree }: Baseline, { reader }: CheckContext): Promise<boolean> =>
  tree.kind === 'recorded' && tree.isClean && (await reader.submodules()).length === 0;

/** Whether a checkpoint taken here and now would serve the handoff better. */
function canImprove(snapshot: Snapshot, { reader, store }: CheckContext): boolean {
  const { isApart, isUnfinished, root, commit, files, listed, omitsOwn } = snapshot;
  if (commit !== reader.head) return false;
  const isDamaged =
    (omitsOwn && listed < store.limits.files) ||
    store.contents.asReadable(files).some((file, index) => file !== files[index]);
  return Boolean(isApart || isUnfinished || root !== reader.root || isDamaged);
}

/** Points the handoff at a checkpoint that is there already. Returns whether it did. */
export async function pointAtEarlier(entry: Entry, check: Check, context: CheckContext): Promise<boolean> {
  const key = snapshotKey(check.baseline);
  if (!key || entry.handoff.guards || context.snapshot() || !context.isKept) return false;
  try {
    const checkpoint = await findEarlier(entry, check, context);
    if (!checkpoint || (await isEmpty(check.baseline, context))) return false;
    point(check, checkpoint, context);
    return true;
  } catch (error) {
    // It is tried again at the next check.
    if (error instanceof GitError || error instanceof NotSavedError) return false;
    throw error;
  }
}

/** Takes or repairs the snapshot of a handoff whose tree is as it was left. Returns whether it did. */
export async function pointAtNew(entry: Entry, check: Check, context: CheckContext): Promise<boolean> {
  const { reader, store } = context;
  const { baseline } = check;
  if (!snapshotKey(baseline) || entry.handoff.guards) return false;
  const snapshot = context.snapshot();
  if (snapshot && !(check.drift.tree === 'same' && canImprove(snapshot, context))) return false;
  if (!(await isAsLeftNow(check, context)) || (await isEmpty(baseline, context))) return false;

  const checkpoint = await reader.ask('checkpoint', () => keep(reader, store, 'handoff'));
  // The tree may have changed since the verdict.
  const isSame =
    baseline.tree.kind === 'unknown' ||
    checkpoint.fingerprints.includes((await reader.fingerprint())?.value ?? '');
  if (isSame) point(check, checkpoint, context);
  return isSame;
}
