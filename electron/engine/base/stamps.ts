// Whether a file has changed, told without reading it.
import type { Stats } from 'node:fs';
import { statOf } from './files';

/** A file can be written twice within one tick of its disk's clock. Some disks count whole seconds, or two. */
const tickMs = (time: number): number => (time % 1000 === 0 ? 2000 : 20);

export const stampOf = (stats: Stats | null): string =>
  stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';

/** Changes when the file is written or replaced, or a folder gains or loses an entry. */
export const fileStamp = (path: string): string => stampOf(statOf(path));

/** False while it could change again and keep its stamp. `readAt` is when reading it began. */
export const isSettled = (stats: Stats | null, readAt = Date.now()): boolean =>
  !stats ||
  [stats.mtimeMs, stats.ctimeMs].every(
    (time) => time < readAt - tickMs(time) || time > Date.now() + tickMs(time),
  );

/** Null while the file cannot be told from a later version of itself. */
export function settledStamp(path: string, readAt?: number): string | null {
  const stats = statOf(path);
  return isSettled(stats, readAt) ? stampOf(stats) : null;
}
