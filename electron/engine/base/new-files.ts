import { mkdtempSync, rmSync } from 'node:fs';
import { open, rm, rmdir, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ancestorsOf } from '../../common/paths';
import { linkStatOf } from './files';
import { onDisk } from './path-bytes';

/** Never overwrites, and leaves nothing behind if the write fails. */
export async function writeNewFile(path: string, data: string | Buffer, mode?: number): Promise<void> {
  const file = await open(path, 'wx', mode);
  try {
    await file.writeFile(data).finally(() => file.close());
  } catch (error) {
    await rm(path, { force: true });
    throw error;
  }
}

/** Those that would have to be made for `folder`, the deepest first. */
export const missingFolders = (folder: string): string[] =>
  ancestorsOf(folder).filter((each) => !linkStatOf(each));

const LAST_BYTES = 1 << 20;

export const isDiskFull = (folder: string): Promise<boolean> =>
  statfs(folder).then(
    ({ bavail, bsize }) => bavail * bsize < LAST_BYTES,
    () => false,
  );

/** Returns whether it did. */
export const removeIfEmpty = (folder: string): Promise<boolean> =>
  rmdir(onDisk(folder)).then(
    () => true,
    () => false,
  );

/** The first of `stem`, `stem-2`, … with that ending at which nothing lies. */
export function freePath(stem: string, ending = '', isTaken: (path: string) => unknown = linkStatOf): string {
  for (let attempt = 1; ; attempt++) {
    const path = `${stem}${attempt > 1 ? `-${attempt}` : ''}${ending}`;
    if (!isTaken(path)) return path;
  }
}

/** Runs `work` with an owner-only temporary folder, and removes it afterwards. */
export async function withScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'handoff-desk-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
