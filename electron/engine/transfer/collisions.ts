// Finds the names of a checkout that its disk cannot keep apart.
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { upsert } from '../../../shared/memo';
import { foldName } from '../base/file-names';
import { linkStatOf } from '../base/files';
import { onDisk } from '../base/path-bytes';
import { parentsOf } from './paths';

export interface Planned {
  path: string;
  /** Git lists such a file as the disk spells it. */
  isUntracked: boolean;
  /** The ids that git may give its contents. */
  ids: () => string[];
}

interface Name {
  path: string;
  /** Null for a folder. */
  file: Planned | null;
  holdsUntracked: boolean;
}

/** Git's own comparison knows no other letters. */
const asciiLower = (path: string): string => path.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** Whether one entry can stand for both, as in any checkout on such a disk, with nothing lost or hidden from git. */
function canShare(a: Name, b: Name, gitIgnoresCase: boolean): boolean {
  if (a.holdsUntracked && b.holdsUntracked) return false;
  if (!a.file || !b.file) return !a.file && !b.file;
  const isHidden =
    (a.holdsUntracked || b.holdsUntracked) && gitIgnoresCase && asciiLower(a.path) === asciiLower(b.path);
  const ids = b.file.ids();
  return !isHidden && a.file.ids().some((id) => ids.includes(id));
}

/** Disks differ in which letters they fold, so this one is asked. */
async function takesForOne(probe: string, a: string, b: string): Promise<boolean> {
  await mkdir(onDisk(join(probe, a)), { recursive: true });
  const isOne = linkStatOf(join(probe, b)) !== null;
  await rm(probe, { recursive: true });
  return isOne;
}

/** `probe` is a free path on that disk. */
export async function collisionsAmong(
  files: Planned[],
  probe: string,
  gitIgnoresCase: boolean,
): Promise<[string, string][]> {
  const groups = new Map<string, Map<string, Name>>();
  for (const file of files)
    for (const path of [file.path, ...parentsOf(file.path)]) {
      const group = upsert(groups, foldName(path), () => new Map<string, Name>());
      const own = path === file.path ? file : null;
      upsert(group, path, () => ({ path, file: own, holdsUntracked: false })).holdsUntracked ||=
        file.isUntracked;
    }
  const collisions: [string, string][] = [];
  for (const names of [...groups.values()].map((group) => [...group.values()]))
    for (const [at, a] of names.entries())
      for (const b of names.slice(at + 1))
        if (!canShare(a, b, gitIgnoresCase) && (await takesForOne(probe, a.path, b.path)))
          collisions.push([a.path, b.path]);
  return collisions;
}
