// Takes a checkpoint. An unchanged tree adds none.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Cause, Moment } from '../../../../shared/history';
import { orNull, realPathOfAny } from '../../base/files';
import { fileStamp } from '../../base/stamps';
import type { AgentEvent, Checkpoint } from '../../model/checkpoint';
import { isUnignoredIn } from '../../repo/files';
import { fingerprintTree } from '../../repo/fingerprint';
import type { WorktreeReader } from '../../repo/reader';
import { logEndOf } from '../lineage';
import { bulkAmong, isHome, pathsToKeep } from '../own-work';
import type { Packed } from './contents';
import { isSameFile } from './file-state';
import { needsPatch, readPatch, withPatches } from './patch';
import { readFiles, type Deadlines, type Reading } from './read-files';
import type { CheckpointStore } from './store';

/** A fingerprint reads every untracked file again, so past these it is taken only for a handoff. */
const MAX_FINGERPRINTED = { files: 1000, bytes: 20 << 20 };
const MAX_FINGERPRINTS = 20;

export const newCheckpointId = (): string => randomBytes(8).toString('hex');

async function refuseOwnFolder(reader: WorktreeReader, { folder, db }: CheckpointStore): Promise<void> {
  if (!folder || isHome(reader)) return;
  const path = realPathOfAny(db.path);
  if (await isUnignoredIn(reader, path))
    throw new Error('our data folder is inside that repo, so set HANDOFF_DESK_HOME to a folder outside it');
}

/** Whether `part` has nothing that `whole` lacks. */
function isWithin(part: Checkpoint, whole: Checkpoint): boolean {
  const files = new Map(whole.files.map((file) => [file.path, file]));
  return (
    part.commit === whole.commit &&
    part.branch === whole.branch &&
    part.files.every((file) => {
      const other = files.get(file.path);
      return other && isSameFile(file, other) && file.isTracked === other.isTracked;
    })
  );
}

/** One that was cut short is finished by one that only adds to it. */
const isSameState = (stored: Checkpoint, taken: Checkpoint): boolean =>
  isWithin(stored, taken) &&
  (Boolean(stored.isUnfinished) || (stored.files.length === taken.files.length && !taken.isUnfinished));

/** Adds git's patch and the fingerprint, as far as the files have stayed as they were read. */
async function withGitsView(
  taken: Checkpoint,
  reading: Reading,
  reader: WorktreeReader,
  { limits }: CheckpointStore,
): Promise<Checkpoint> {
  const { commit, files, cause, isUnfinished, isTrackedOnly } = taken;
  if (!commit) return taken;
  const untracked = files.filter(({ isTracked }) => !isTracked);
  const isCheap =
    !isUnfinished &&
    !isTrackedOnly &&
    untracked.length <= MAX_FINGERPRINTED.files &&
    files.reduce((sum, { size }) => sum + size, 0) <= MAX_FINGERPRINTED.bytes;
  const [pieces, fingerprint] = await Promise.all([
    readPatch(reader, commit, files, limits.checkpointBytes),
    isCheap || cause === 'handoff' ? fingerprintTree(reader, commit, reader.untrackedInFolder()) : null,
  ]);
  const moved = files.filter((file) => (fingerprint || file.isTracked) && !reading.isUnmoved(file));
  for (const { path } of moved) pieces.delete(path);
  const paths = new Set(files.map(({ path }) => path));
  const isSteady =
    moved.length === 0 && (taken.omitted > 0 || [...pieces.keys()].every((path) => paths.has(path)));
  return {
    ...taken,
    files: withPatches(files, pieces, reading.packed),
    fingerprints: fingerprint && isSteady ? [fingerprint.value, ...fingerprint.earlier] : [],
    indexStamp: isSteady ? taken.indexStamp : undefined,
  };
}

/** Until a check has compared the two, a file that is gone or shorter may have been wiped. */
function mayHaveLost(before: Checkpoint, after: Checkpoint): boolean {
  const sizes = new Map(after.files.map(({ path, size }) => [path, size]));
  const isBulk = bulkAmong(before.files);
  return before.files.some((file) => !isBulk(file) && (sizes.get(file.path) ?? -1) < file.size);
}

/** Another process may have saved the same state since this reading began. */
function save(taken: Checkpoint, packed: Packed, store: CheckpointStore): Checkpoint {
  return store.db.write(() => {
    const [before, after] = [store.newest(taken.root, taken.order), store.next(taken)].map(
      (header) => header && store.read(header.id),
    );
    const same = [before, after].find((other) => other && isSameState(other, taken));
    if (!same) {
      if (before && mayHaveLost(before, taken)) store.sequels.setStake(before.id, 'held');
      return store.put({ ...taken, lastEvent: taken.event ?? before?.lastEvent ?? null }, packed);
    }
    const { id, order, at, cause, event, lastEvent, fingerprints } = same;
    const next: Checkpoint = {
      ...taken,
      id,
      order,
      at,
      cause,
      event,
      lastEvent:
        taken.event && (!lastEvent || (same === before && lastEvent.at <= taken.event.at))
          ? taken.event
          : lastEvent,
      logEnds:
        same === before && same.logEnds && taken.logEnds
          ? { first: same.logEnds.first, last: taken.logEnds.last }
          : same.logEnds,
      fingerprints: [...new Set([...taken.fingerprints, ...fingerprints])].slice(0, MAX_FINGERPRINTS),
    };
    return store.put(next, packed);
  });
}

/** On a disk that has no room for all, the user's own files may still fit. */
function saveOwn(taken: Checkpoint, packed: Packed, store: CheckpointStore): void {
  const isBulk = bulkAmong(taken.files);
  const files = taken.files.filter((file) => !isBulk(file));
  const omitted = taken.omitted + taken.files.length - files.length;
  const hashes = new Set(files.flatMap(({ hash, patch }) => [hash, patch]));
  const own = new Map([...packed].filter(([hash]) => hashes.has(hash)));
  if (omitted > taken.omitted)
    orNull(() => save({ ...taken, files, omitted, isUnfinished: true }, own, store));
}

/** Gives the checkpoint that stands for the tree now, which may be the last one. */
export async function takeCheckpoint(
  reader: WorktreeReader,
  store: CheckpointStore,
  occasion: Exclude<Cause, Moment> | AgentEvent,
  deadlines?: Deadlines,
): Promise<Checkpoint> {
  const { root, repo, head: commit, ownBranch: branch, gitDir } = reader;
  const event = typeof occasion === 'string' ? null : occasion;
  const cause = typeof occasion === 'string' ? occasion : occasion.cause;
  const [at, indexStamp] = [Date.now(), fileStamp(join(gitDir, 'index'))];
  await refuseOwnFolder(reader, store);
  const order = store.nextOrder();
  const logEnd = logEndOf(reader);
  const listed = await pathsToKeep(reader);
  const newest = store.newest(root);
  const stored = newest && store.read(newest.id);
  const last = stored && { ...stored, files: store.contents.asStored(stored.files) };
  const reading = await readFiles(reader, listed, last?.files ?? [], store.limits, deadlines);
  const { files, omitted, omitsOwn, isUnfinished, packed } = reading;

  let taken: Checkpoint = {
    id: newCheckpointId(),
    order,
    at,
    cause,
    event,
    lastEvent: event,
    root,
    repo: { key: repo.key, path: repo.path },
    branch,
    commit,
    files,
    listed: files.length,
    omitted,
    omitsOwn,
    isUnfinished,
    indexStamp,
    emptyTree: commit ? undefined : await reader.emptyTree(),
    isTrackedOnly: isHome(reader) || undefined,
    fingerprints: [],
    logEnds: { first: logEnd, last: logEnd },
  };
  // It has nothing new yet, and must not pass for the tree.
  if (isUnfinished && last && isWithin(taken, last)) return taken;
  const isAsLast =
    last &&
    !last.isUnfinished &&
    isSameState(last, taken) &&
    last.indexStamp === indexStamp &&
    packed.size === 0 &&
    (!commit || files.every((file) => file.patch || !needsPatch(file))) &&
    (cause !== 'handoff' || last.fingerprints.includes((await reader.fingerprint())?.value ?? ''));
  if (isAsLast && !event) return last;
  if (!isAsLast) taken = await withGitsView(taken, reading, reader, store);
  try {
    return save(taken, packed, store);
  } catch (error) {
    saveOwn(taken, packed, store);
    throw error;
  }
}
