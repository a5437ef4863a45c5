// Parsed handoffs, one JSON line each, so that they can be read and written in slices. It holds no verdicts,
// and nothing that is not in the files, so one that is damaged or from another build is simply dropped.
import { createHash } from 'node:crypto';
import { open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { streamRegular } from '../system/files';
import { makeOwnFolder } from './write';

const LINES_PER_WRITE = 200;

/** Times without a zone are read as local, so the zone is part of what was parsed. */
const header = (): string =>
  JSON.stringify({
    version: 1,
    build: process.env.HANDOFF_DESK_BUILD ?? process.pid,
    zone: [0, 6].map((month) => new Date(2026, month).getTimezoneOffset()),
  });

export async function readCacheFile<T>(path: string): Promise<T[]> {
  const items: T[] = [];
  const decoder = new StringDecoder();
  const hash = createHash('sha256');
  let isFirst = true;
  let rest = '';
  try {
    await streamRegular(path, Infinity, (chunk) => {
      const lines = (rest + decoder.write(chunk)).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines) {
        if (isFirst && line !== header()) throw new Error('Another build wrote this cache');
        if (!isFirst) items.push(JSON.parse(line) as T);
        hash.update(`${line}\n`);
        isFirst = false;
      }
    });
  } catch {
    return [];
  }
  return rest === hash.digest('hex') ? items : [];
}

export async function writeCacheFile(path: string, items: unknown[]): Promise<void> {
  const draft = `${path}.${process.pid}`;
  const hash = createHash('sha256');
  await makeOwnFolder(dirname(path));
  const file = await open(draft, 'w', 0o600);
  try {
    const append = (lines: string[]): Promise<void> => {
      const text = `${lines.join('\n')}\n`;
      hash.update(text);
      return file.appendFile(text);
    };
    await append([header()]);
    for (let start = 0; start < items.length; start += LINES_PER_WRITE) {
      await append(items.slice(start, start + LINES_PER_WRITE).map((item) => JSON.stringify(item)));
    }
    await file.appendFile(hash.digest('hex'));
    await file.close();
    await rename(draft, path);
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}
