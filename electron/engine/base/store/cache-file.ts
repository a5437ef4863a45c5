// Lines of JSON between a header and a checksum. It holds no verdicts, and nothing that is not in the files,
// so one that is damaged or from another build is simply dropped.
import { createHash } from 'node:crypto';
import { open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { sha256 } from '../digest';
import { orNull, readRegular } from '../files';
import { move } from '../held-files';
import { linesIn, NEWLINE } from '../text';
import { makeOwnFolder } from './write';

const LINES_PER_WRITE = 200;

/** Times without a zone are read as local, so the zone is part of what was parsed. */
const header = (): string =>
  JSON.stringify({
    version: 1,
    build: process.env.HANDOFF_DESK_BUILD ?? process.pid,
    zone: [0, 6].map((month) => new Date(2026, month).getTimezoneOffset()),
  });

/** The lines are not parsed, since a narrow scope needs few of them. */
export function readCacheFile(path: string): Buffer[] {
  const bytes = orNull(() => readRegular(path, Infinity)) ?? Buffer.alloc(0);
  const body = bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
  const lines = linesIn(body);
  const isSound =
    lines.shift()?.toString() === header() && sha256(body) === bytes.toString('latin1', body.length);
  return isSound ? lines : [];
}

/** Each line is made when its turn comes, so that they are never all in memory. */
export async function writeCacheFile(path: string, lines: (() => string)[]): Promise<void> {
  const draft = `${path}.${process.pid}`;
  const hash = createHash('sha256');
  await makeOwnFolder(dirname(path));
  const file = await open(draft, 'w', 0o600);
  try {
    const append = (texts: string[]): Promise<void> => {
      const text = `${texts.join('\n')}\n`;
      hash.update(text);
      return file.appendFile(text);
    };
    await append([header()]);
    for (let start = 0; start < lines.length; start += LINES_PER_WRITE) {
      await append(lines.slice(start, start + LINES_PER_WRITE).map((line) => line()));
    }
    await file.appendFile(hash.digest('hex'));
    await file.close();
    await move(draft, path);
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}
