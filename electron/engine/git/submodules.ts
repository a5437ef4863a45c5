import { join } from 'node:path';
import { entriesOf, linkStatOf, streamRegular } from '../system/files';
import type { GitTarget } from './limit';
import { batchesOf, SUBMODULE_MODE } from './objects';
import { gitFields, literal } from './run';

const GITLINK_MODE = Buffer.from([0, 0, 0xe0, 0]);
/** A record of `git status --porcelain=v2` for a submodule with edited or untracked files. */
const DIRTY = /^1 .. S.(?:M.|.U)(?: \S+){5} (.+)$/s;

export const MAX_SUBMODULE_DEPTH = 8;

/** An index that nowhere holds a submodule's mode has none, which saves most repos a git call. */
async function mayHaveSubmodules(gitDir: string): Promise<boolean> {
  if (entriesOf(gitDir).some(({ name }) => name.startsWith('sharedindex.'))) return true;
  let isFound = false;
  let tail = Buffer.alloc(0);
  await streamRegular(join(gitDir, 'index'), Infinity, (chunk) => {
    isFound ||=
      chunk.includes(GITLINK_MODE) || Buffer.concat([tail, chunk.subarray(0, 3)]).includes(GITLINK_MODE);
    tail = Buffer.from(chunk.subarray(-3));
  }).catch(() => undefined);
  return isFound;
}

/** The paths of those that are checked out. */
export async function submodulesOf(at: GitTarget & { gitDir: string }): Promise<string[]> {
  if (!(await mayHaveSubmodules(at.gitDir))) return [];
  const paths = (await gitFields(at, ['ls-files', '--stage', '-z']))
    .filter((entry) => entry.startsWith(SUBMODULE_MODE))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1));
  return [...new Set(paths)].filter((path) => linkStatOf(join(at.root, path, '.git')));
}

/** Those of `paths` that have uncommitted files. `git diff` overlooks the untracked ones. */
export async function dirtySubmodules(at: GitTarget, paths: string[]): Promise<string[]> {
  const dirty: string[] = [];
  for (const batch of batchesOf(paths)) {
    const args = ['status', '--porcelain=v2', '-z', '-unormal', '--no-renames', '--', ...batch.map(literal)];
    dirty.push(...(await gitFields(at, args)).flatMap((record) => DIRTY.exec(record)?.[1] ?? []));
  }
  return dirty;
}
