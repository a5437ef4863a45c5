import { copyFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { statOf } from '../system/files';
import { withScratch } from '../system/scratch';
import type { GitOptions } from './run';
import type { Worktree } from './worktree';

/** Lets git refresh a copy of the index, so that files which were only touched do not count as changed. */
export function withPrivateIndex<T>(
  { gitDir }: Worktree,
  ask: (options: Required<Pick<GitOptions, 'env' | 'config'>>) => Promise<T>,
): Promise<T> {
  return withScratch((scratch) => {
    const index = join(gitDir, 'index');
    const copy = join(scratch, 'index');
    const stats = statOf(index);
    if (stats) {
      copyFileSync(index, copy);
      // Git rereads files as new as the index. A later time on the copy would hide their edits.
      utimesSync(copy, stats.atime, Math.floor(stats.mtimeMs / 1000));
    }
    return ask({
      env: { GIT_INDEX_FILE: copy },
      config: ['diff.autoRefreshIndex=true', 'core.splitIndex=false'],
    });
  });
}
