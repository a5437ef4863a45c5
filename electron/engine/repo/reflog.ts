// Reflogs, read from their files, so that asking about many branches starts no process.
import type { Stats } from 'node:fs';
import { readRegular, statOf } from '../base/files';

export interface RefMove {
  from: string;
  to: string;
  /** The end of the second in which it happened, since git keeps no finer time. */
  at: number;
  message: string;
}

const MAX_BYTES = 8 << 20;
const MAX_CACHED_FILES = 5000;
const LINE = /^([0-9a-f]{40,}) ([0-9a-f]{40,}) [^\t\n]*> (\d+) \S+\t?(.*)$/gm;

const cached = new Map<string, { stamp: string; moves: RefMove[] }>();

function parse(path: string, stats: Stats): RefMove[] {
  try {
    return [...readRegular(path, MAX_BYTES, { stats }).toString().matchAll(LINE)].map(
      ([, from = '', to = '', seconds, message = '']) => ({
        from,
        to,
        at: Number(seconds) * 1000 + 999,
        message,
      }),
    );
  } catch {
    return [];
  }
}

/** Oldest first. Empty where there is none, as in a bare repo or one that keeps its refs in a reftable. */
export function readReflog(path: string): RefMove[] {
  const stats = statOf(path);
  if (!stats?.isFile()) return [];
  const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
  const known = cached.get(path);
  if (known?.stamp === stamp) return known.moves;
  if (cached.size >= MAX_CACHED_FILES) cached.clear();
  const moves = parse(path, stats);
  cached.set(path, { stamp, moves });
  return moves;
}
