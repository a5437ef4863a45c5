import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  opendirSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, parse } from 'node:path';
import { errorCode } from '../../common/errors';
import { pace } from './pace';
import { onDisk, pathFromBytes, pathToBytes } from './path-bytes';

const CHUNK_BYTES = 1 << 20;

export function orNull<T>(attempt: () => T | undefined): T | null {
  try {
    return attempt() ?? null;
  } catch {
    return null;
  }
}

export const statOf = (path: string): Stats | null =>
  orNull(() => statSync(onDisk(path), { throwIfNoEntry: false }));

export const linkStatOf = (path: string): Stats | null =>
  orNull(() => lstatSync(onDisk(path), { throwIfNoEntry: false }));

export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;

/**
 * The outermost folder that the system keeps us out of, on the way to `path`. Null where there is none. A folder has
 * to be opened to tell, since macOS shows the details of one that it protects.
 */
export function refusedAbove(path: string): string | null {
  try {
    opendirSync(onDisk(path)).closeSync();
    return null;
  } catch (error) {
    if (!/^(EACCES|EPERM)$/.test(errorCode(error) ?? '')) return null;
    const parent = dirname(path);
    return (parent !== path && !isFolder(path) && refusedAbove(parent)) || path;
  }
}

/** Whether it may well be there, though we cannot see it: the system refuses it, or its share does not answer. */
export const isOutOfReach = (folder: string): boolean =>
  refusedAbove(folder) !== null || (isAbsolute(folder) && !isFolder(parse(folder).root));

export const realPath = (path: string): string => orNull(() => realpathSync.native(path)) ?? path;

/** The same for a path whose end may be gone. */
export function realPathOfAny(path: string): string {
  const parent = dirname(path);
  if (!isAbsolute(path) || parent === path) return path;
  return orNull(() => realpathSync.native(path)) ?? join(realPathOfAny(parent), basename(path));
}

export const entriesOf = (folder: string): Dirent[] =>
  orNull(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/** The same, with names that are not UTF-8 kept whole. As bytes, since Node looks each up where a disk gives no types. */
export function exactEntriesOf(folder: string): Dirent[] {
  const entries = orNull(() => readdirSync(pathToBytes(folder), { withFileTypes: true, encoding: 'buffer' }));
  return (entries ?? []).map((entry) => Object.assign(entry, { name: pathFromBytes(entry.name) }));
}

export const readLink = (path: string): Buffer => readlinkSync(onDisk(path), 'buffer');

function regularSize(stats: Stats, maxBytes: number): number {
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  if (stats.size > maxBytes) throw new TooLargeError(stats.size);
  return stats.size;
}

/**
 * The file can be replaced between the stat and the open, by a longer one or by a FIFO. So the open does not
 * block, and the size is that of the file that was opened.
 */
function openRegular(path: string, maxBytes: number, known?: Stats | null): { fd: number; size: number } {
  regularSize(known ?? statSync(onDisk(path)), maxBytes);
  const fd = openSync(onDisk(path), constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    return { fd, size: regularSize(fstatSync(fd), maxBytes) };
  } catch (error) {
    closeSync(fd);
    throw error;
  }
}

export class TooLargeError extends Error {
  constructor(readonly bytes: number) {
    super('it is too large');
  }
}

/** Only the bytes from `start` to `end` are read. `stats` spares a second look at the file. */
export function readRegular(
  path: string,
  maxBytes: number,
  { start = 0, end = Infinity, stats }: { start?: number; end?: number; stats?: Stats | null } = {},
): Buffer {
  const { fd, size: whole } = openRegular(path, maxBytes, stats);
  try {
    const size = Math.max(Math.min(whole, end) - start, 0);
    const buffer = Buffer.allocUnsafe(size);
    let filled = 0;
    while (filled < size) {
      const read = readSync(fd, buffer, filled, size - filled, start + filled);
      if (read === 0) break;
      filled += read;
    }
    return buffer.subarray(0, filled);
  } finally {
    closeSync(fd);
  }
}

/** Far cheaper than the error that reading a missing path throws. */
export const exists = (path: string): boolean => existsSync(onDisk(path));

export const readSmallText = (path: string, maxBytes = 64 << 10): string | null =>
  exists(path) ? orNull(() => readRegular(path, maxBytes).toString()) : null;

const sharedChunk = Buffer.allocUnsafe(CHUNK_BYTES);

/** Streams a regular file. `onChunk` must be done with the bytes when it returns. */
export async function streamRegular(
  path: string,
  maxBytes: number,
  onChunk: (chunk: Buffer) => void,
): Promise<void> {
  const { fd } = openRegular(path, maxBytes);
  try {
    for (let read = readSync(fd, sharedChunk); read > 0; read = readSync(fd, sharedChunk)) {
      onChunk(sharedChunk.subarray(0, read));
      await pace();
    }
  } finally {
    closeSync(fd);
  }
}
