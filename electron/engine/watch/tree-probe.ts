// Tells from change times alone whether a tree has changed, a slice of it at a time.
import { join } from 'node:path';
import type { Checkout } from '../git/layout';
import { entriesOf, exactEntriesOf, linkStatOf, statOf } from '../system/files';
import { pace } from '../system/pace';

export interface Probing {
  since: number;
  /** How many entries to look at, about. */
  most: number;
  /** Without it only folders are looked at, which shows files that came or went. */
  readsFiles: boolean;
  isLeftOut: (path: string) => boolean;
}

/** A file that is not there has not changed. */
export const isAnyNewer = (paths: string[], since: number): boolean =>
  paths.some((path) => (statOf(path)?.ctimeMs ?? 0) > since);

/** Git writes by renaming, so a folder's time tells of the index, HEAD, the config or a ref in it. */
export function gitFolders({ gitDir, repo }: Checkout): string[] {
  const below = (folder: string): string[] => [
    folder,
    ...entriesOf(folder).flatMap((entry) => (entry.isDirectory() ? below(join(folder, entry.name)) : [])),
  ];
  const own = ['config', 'reftable', join('info', 'exclude')].map((name) => join(repo.key, name));
  return [gitDir, repo.key, ...own, ...below(join(repo.key, 'refs'))];
}

export class TreeProbe {
  /** The folders that this round has yet to look at. */
  private left: string[] = [];

  async hasChanged(root: string, { since, most, readsFiles, isLeftOut }: Probing): Promise<boolean> {
    if (!statOf(root) || isAnyNewer([root], since)) return true;
    if (this.left.length === 0) this.left.push(root);
    for (let seen = 0, folder; seen < most && (folder = this.left.pop()); await pace()) {
      for (const entry of exactEntriesOf(folder)) {
        if (entry.name === '.git' || !(readsFiles || entry.isDirectory())) continue;
        const path = join(folder, entry.name);
        if (isLeftOut(path)) continue;
        seen++;
        if ((linkStatOf(path)?.ctimeMs ?? Infinity) > since) return true;
        if (entry.isDirectory()) this.left.push(path);
      }
    }
    return false;
  }
}
