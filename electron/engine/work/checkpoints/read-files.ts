// Reads a worktree's uncommitted files, those that matter most first.
import type { Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { upsert } from '../../../../shared/memo';
import { sha256 } from '../../base/digest';
import { linkStatOf, orNull, readRegular } from '../../base/files';
import { pace } from '../../base/pace';
import { isSettled, stampOf } from '../../base/stamps';
import type { Checkpoint, KeptFile } from '../../model/checkpoint';
import type { UncommittedPath, WorktreeReader } from '../../repo/reader';
import { bulkAmong } from '../own-work';
import { pack, type Packed } from './contents';
import { contentNow, fileNow, isSameFile, readState, regularState, type FileState } from './file-state';
import { goesByOtherName } from './spelling';
import type { Limits } from './store';

/** Times by `performance.now()` at which to stop: for dependencies and build output, and for the rest. */
export interface Deadlines {
  bulk: number;
  own: number;
}

export interface Reading extends Pick<Checkpoint, 'files' | 'omitted' | 'omitsOwn' | 'isUnfinished'> {
  /** The contents that the last checkpoint did not have. */
  packed: Packed;
  /** Whether the file is still as it was read. */
  isUnmoved: (file: KeptFile) => boolean;
}

/** A deletion shows in the time of the folder that held the file. */
export const changedAt = (path: string): number => linkStatOf(path)?.mtimeMs ?? changedAt(dirname(path));

/** The bytes too, for a regular file or a link of up to `maxBytes`. */
async function readFile(
  reader: WorktreeReader,
  path: string,
  stats: Stats | null,
  maxBytes: number,
): Promise<[FileState, Buffer | null]> {
  const absolute = join(reader.root, path);
  if (!stats) return [await fileNow(reader, path), null];
  const bytes =
    stats.isFile() && stats.size <= maxBytes
      ? orNull(() => readRegular(absolute, maxBytes, { stats }))
      : null;
  if (bytes) return [regularState(stats.mode, bytes.length, sha256(bytes)), bytes];
  const state = await (stats.isDirectory() ? fileNow(reader, path) : readState(absolute));
  return [state, state.kind === 'link' ? (contentNow(absolute, state, maxBytes)?.bytes ?? null) : null];
}

export async function readFiles(
  reader: WorktreeReader,
  listed: UncommittedPath[],
  earlier: KeptFile[],
  limits: Limits,
  deadlines?: Deadlines,
): Promise<Reading> {
  const { root, signal } = reader;
  const isBulk = bulkAmong(listed);
  const own = listed.filter((each) => !isBulk(each));
  const queue = [];
  for (const each of [...own, ...listed.filter(isBulk)].slice(0, limits.files)) {
    await pace();
    const stats = linkStatOf(join(root, each.path));
    const isRenamed = stats && each.isDeleted && (await goesByOtherName(reader, each.path));
    const rank = each.isTracked ? 0 : isBulk(each) ? 2 : 1;
    queue.push({
      ...each,
      stats: isRenamed ? null : stats,
      stamp: stampOf(stats),
      size: isRenamed ? 0 : (stats?.size ?? 0),
      rank,
    });
  }
  queue.sort((a, b) => a.rank - b.rank || a.size - b.size);

  const known = new Map(earlier.map((file) => [file.path, file]));
  const read = new Map<string, KeptFile>();
  const packed: Packed = new Map();
  let budget = limits.checkpointBytes;
  for (const { path, isTracked, stats, size, rank } of queue) {
    signal?.throwIfAborted();
    await pace();
    const last = known.get(path);
    const maxBytes = Math.min(limits.fileBytes, budget);
    if (last?.stamp && last.stamp === stampOf(stats) && (last.isKept || size > maxBytes)) {
      read.set(path, { ...last, isTracked });
    } else {
      // Hashing a huge file cannot be cut short.
      if (
        deadlines &&
        (size > limits.fileBytes || performance.now() > deadlines[rank === 2 ? 'bulk' : 'own'])
      )
        continue;
      const hasStamp = stats && !stats.isDirectory() && isSettled(stats);
      const [state, bytes] = await readFile(reader, path, stats, maxBytes);
      const same = last && isSameFile(last, state) ? last : null;
      if (bytes && state.hash && !same?.isKept) upsert(packed, state.hash, () => pack(bytes));
      read.set(path, {
        path,
        ...state,
        isTracked,
        isKept: bytes !== null,
        patch: same?.patch,
        changedAt: same?.changedAt ?? changedAt(join(root, path)),
        stamp: hasStamp ? stampOf(stats) : undefined,
      });
    }
    if (read.get(path)?.isKept) budget -= size;
  }

  const stamps = new Map(queue.map(({ path, stamp }) => [path, stamp]));
  return {
    packed,
    files: listed.flatMap(({ path }) => read.get(path) ?? []),
    omitted: listed.length - read.size,
    omitsOwn: own.some(({ path }) => !read.has(path)) || undefined,
    isUnfinished: read.size < queue.length || undefined,
    isUnmoved: ({ path, kind }) =>
      kind === 'opaque' || stamps.get(path) === stampOf(linkStatOf(join(root, path))),
  };
}
