// Which folders of a worktree to watch, and which paths git ignores there.
import { join } from 'node:path';
import { traitsOf } from '../../../common/system/traits';
import { exactEntriesOf } from '../../base/files';
import { isSkipped, walkFolders, type Folder } from '../../base/walk';
import { ignoredPaths } from '../../repo/files';
import { MAX_SUBMODULE_DEPTH, submodulesOf } from '../../repo/submodules';
import { headFoldersOf, worktreeAt, type Worktree } from '../../repo/worktrees';

interface WatchPlan {
  /** The worktree, then its submodules, each before those inside it. */
  worktrees: Worktree[];
  ignored: Set<string>;
  /** Each is null if there are more folders than could be watched. */
  tree: string[] | null;
  gitFolders: string[] | null;
}

async function withSubmodules(
  worktree: Worktree,
  signal: AbortSignal | undefined,
  depth = 0,
): Promise<Worktree[]> {
  const paths =
    depth < MAX_SUBMODULE_DEPTH ? await submodulesOf({ ...worktree, signal }).catch(() => []) : [];
  const inner = paths.flatMap((path) => worktreeAt(join(worktree.root, path)) ?? []);
  return [
    worktree,
    ...(await Promise.all(inner.map((each) => withSubmodules(each, signal, depth + 1)))).flat(),
  ];
}

/** `roots` are the repos whose ignored paths are known. */
async function foldersUnder(
  top: string,
  maxFolders: number,
  roots = new Set<string>(),
  ignored = new Set<string>(),
): Promise<string[] | null> {
  const folders: string[] = [];
  const visit = ({ path, state, subfolders, isRepo, enter }: Folder<boolean>): void => {
    folders.push(path);
    // Git does not look into a nested repo that is no submodule.
    const isForeign = state || (isRepo && !roots.has(path));
    for (const subfolder of subfolders)
      if (!(isForeign && isSkipped(subfolder)) && !ignored.has(join(path, subfolder.name)))
        enter(subfolder, isForeign);
  };
  return (await walkFolders(top, false, visit, { maxFolders, read: exactEntriesOf })) ? folders : null;
}

async function gitFoldersOf({ gitDir, repo }: Worktree, maxFolders: number): Promise<string[] | null> {
  const [heads, remotes] = await Promise.all(
    ['heads', 'remotes'].map((space) => foldersUnder(join(repo.key, 'refs', space), maxFolders)),
  );
  const others = ['refs', 'reftable', 'info', 'worktrees', join('logs', 'refs')].map((name) =>
    join(repo.key, name),
  );
  return heads && remotes ? [...headFoldersOf({ gitDir }), repo.key, ...others, ...heads, ...remotes] : null;
}

export async function planWatches(
  worktree: Worktree,
  maxFolders: number,
  watchesFiles: boolean,
  signal?: AbortSignal,
): Promise<WatchPlan> {
  const worktrees = await withSubmodules(worktree, signal);
  const roots = worktrees.map(({ root }) => root);
  const ignoredIn = async (root: string): Promise<string[]> =>
    (await ignoredPaths({ root, signal }).catch(() => [])).map((path) => join(root, path));
  const ignored = new Set((await Promise.all((watchesFiles ? roots : []).map(ignoredIn))).flat());
  const tree = !watchesFiles
    ? []
    : traitsOf().watchesTrees
      ? [worktree.root]
      : await foldersUnder(worktree.root, maxFolders, new Set(roots), ignored);
  const gitFolders = await Promise.all(worktrees.map((each) => gitFoldersOf(each, maxFolders)));
  return {
    worktrees,
    ignored,
    tree,
    gitFolders: gitFolders.includes(null) ? null : gitFolders.flatMap((folders) => folders ?? []),
  };
}
