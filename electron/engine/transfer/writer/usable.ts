// A filter may depend on the worktree's own git folder, as git-crypt does for its key. Git cannot use a new one then.
import { join } from 'node:path';
import { linkStatOf } from '../../base/files';
import { pathFromBytes, quotePath } from '../../base/path-bytes';
import { attributesOf } from '../../repo/attributes';
import { readConfig } from '../../repo/config';
import type { WorktreeReader } from '../../repo/reader';
import { writeWithGit, type WriteTarget } from './run';

/** Git LFS keeps its files in the folder that all worktrees share. */
const FILTERED = [':(exclude,attr:!filter)', ':(exclude,attr:-filter)', ':(exclude,attr:filter=lfs)'];
const KEEPS_OWN_KEY = /^git-crypt(-|$)/;

async function isFiltered(at: WriteTarget, path: string, env?: NodeJS.ProcessEnv): Promise<boolean> {
  const options = { env, input: [`${quotePath(path)}\n`], accept: [0, 128] };
  const { code, stderr } = await writeWithGit(at, ['hash-object', '--stdin-paths'], options);
  return code === 0 && !/^error: /m.test(stderr);
}

/** Tries each filter on one file of the new worktree at `root`. `reader` is of one that was there before. */
export async function checkUsable(root: string, reader: WorktreeReader): Promise<void> {
  // The config may include more for this folder or branch.
  const { hooks, ownPrograms, ownFilters } = await readConfig({ root });
  const at: WriteTarget = { root, hooks, barredFilters: reader.trusts(ownPrograms) ? [] : ownFilters };
  const ask = async (args: string[], input?: string[]): Promise<string> =>
    pathFromBytes((await writeWithGit(at, args, { input })).stdout);
  const paths = (await ask(['ls-files', '-z', '--', '.', ...FILTERED])).split('\0').filter(Boolean);
  const samples = new Map<string, string>();
  for (const [path, { filter }] of await attributesOf(ask, paths, ['filter']))
    if (filter && !samples.has(filter) && linkStatOf(join(root, path))?.isFile()) samples.set(filter, path);

  for (const [filter, path] of samples) {
    const isBroken = at.barredFilters.includes(filter)
      ? KEEPS_OWN_KEY.test(filter)
      : !(await isFiltered(at, path)) &&
        (await isFiltered(at, path, { GIT_DIR: reader.gitDir, GIT_WORK_TREE: root }));
    if (isBroken)
      throw new Error(
        `git could not use the new worktree, since the filter ${filter} does not work in one. Rescue the files to a folder instead, or unpack an exported task with tar`,
      );
  }
}
