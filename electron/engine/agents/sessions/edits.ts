import { homedir } from 'node:os';
import { basename, dirname } from 'node:path';
import { upsert } from '../../../../shared/memo';
import { ancestorsOf } from '../../../common/paths';
import { isFolder, realPath } from '../../base/files';
import { worktreeAround } from '../../repo/worktrees';

/** The worktree in which a file of this folder was edited. An agent's plans and memories may lie in a repo of dotfiles, and are no work. */
export function worktreeEditedIn(folder: string): string | undefined {
  const root = worktreeAround(ancestorsOf(folder).find(isFolder) ?? '')?.root;
  const home = realPath(homedir());
  return root && root !== home && !(dirname(root) === home && basename(root).startsWith('.'))
    ? root
    : undefined;
}

/** The same for each edited file. It looks each folder up once. */
export function editedWorktrees(): (path: string) => string | undefined {
  const roots = new Map<string, string | undefined>();
  return (path) => upsert(roots, dirname(path), () => worktreeEditedIn(dirname(path)));
}
