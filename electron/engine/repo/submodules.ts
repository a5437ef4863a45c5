import { join } from 'node:path';
import { linkStatOf } from '../base/files';
import type { RepoConfig } from './config';
import type { GitTarget } from './git/limit';
import { gitFields, literal } from './git/run';
import { peekAtIndex } from './index-file';
import { batchesOf, SUBMODULE_MODE } from './objects';

/** A record of `git status --porcelain=v2` for a submodule with edited or untracked files, or with any change. */
const DIRTY = /^1 .. S.(?:M.|.U)(?: \S+){5} (.+)$/s;
const CHANGED = /^1 .. S...(?: \S+){5} (.+)$/s;

export const MAX_SUBMODULE_DEPTH = 8;

/** The paths of those that are checked out. */
export async function submodulesOf(
  at: GitTarget & { gitDir: string },
  { mayHaveSubmodules } = peekAtIndex(at.gitDir),
): Promise<string[]> {
  if (!mayHaveSubmodules) return [];
  const paths = (await gitFields(at, ['ls-files', '--stage', '-z']))
    .filter((entry) => entry.startsWith(SUBMODULE_MODE))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1));
  return [...new Set(paths)].filter((path) => linkStatOf(join(at.root, path, '.git')));
}

/** Those of `paths` with a change that the user's `git diff` may overlook: uncommitted files, or by a setting, all. */
export async function dirtySubmodules(
  at: GitTarget & { config: RepoConfig },
  paths: string[],
): Promise<string[]> {
  const overlooked = at.config.hidesSubmodules ? CHANGED : DIRTY;
  const dirty: string[] = [];
  for (const batch of batchesOf(paths)) {
    const args = ['status', '--porcelain=v2', '-z', '-unormal', '--no-renames', '--', ...batch.map(literal)];
    const records = await gitFields(at, args, { config: ['diff.ignoreSubmodules=none'] });
    dirty.push(...records.flatMap((record) => overlooked.exec(record)?.[1] ?? []));
  }
  return dirty;
}
