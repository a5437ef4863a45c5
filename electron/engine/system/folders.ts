import { rmdir, statfs } from 'node:fs/promises';
import { ancestorsOf } from '../../common/paths';
import { linkStatOf } from './files';
import { onDisk } from './path-bytes';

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
