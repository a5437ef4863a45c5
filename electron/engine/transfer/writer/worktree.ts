// Adding one branch and one worktree, and taking them back.
import { rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isInside } from '../../../common/paths';
import { entriesOf, exactEntriesOf } from '../../base/files';
import { move } from '../../base/held-files';
import { removeIfEmpty } from '../../base/new-files';
import { onDisk } from '../../base/path-bytes';
import type { Repo } from '../../repo/repo';
import { linkedWorktrees, worktreeAt } from '../../repo/worktrees';
import { writeWithGit, type WriteTarget } from './run';

interface NewBranch {
  name: string;
  commit: string;
  /** Its first entry in the reflog. It is unique, and so shows that the branch is the one that we made. */
  message: string;
}

/** Fails if there is one of that name. It gets no upstream, which would be written to the repo's config. */
export async function addBranch(at: WriteTarget, { name, commit, message }: NewBranch): Promise<void> {
  await writeWithGit(at, ['update-ref', '--create-reflog', '-m', message, `refs/heads/${name}`, commit, '']);
}

/** Only while nothing has happened on it since. */
export async function removeBranch(
  at: WriteTarget,
  repo: Repo,
  { name, commit, message }: NewBranch,
): Promise<void> {
  const log = repo.logs.ofBranch(name).map((move) => move.message);
  // With `safe.bareRepository=explicit`, git would not find the repo from its own folder.
  const env = { GIT_DIR: repo.key };
  if (log.join() === message)
    await writeWithGit(at, ['update-ref', '-d', `refs/heads/${name}`, commit], { env });
}

interface Checkout {
  /** Holds the files. */
  tree: string;
  index: string;
  /** A folder of ours, in which git may register the worktree. It would refuse one that is not empty. */
  scratch: string;
}

/** Git finds the worktree by cutting off `/.git`, with that slash. */
export const gitdirRecord = (folder: string, platform: NodeJS.Platform): string =>
  `${platform === 'win32' ? folder.replaceAll('\\', '/') : folder}/.git\n`;

/** Makes a worktree at `folder` of what was built. `isHeld` says that git has a deleted one on record for the branch. */
export async function addWorktree(
  at: WriteTarget,
  { folder, branch, isHeld }: { folder: string; branch: string; isHeld: boolean },
  { tree, index, scratch }: Checkout,
): Promise<void> {
  const empty = join(scratch, basename(folder));
  await writeWithGit(at, [
    'worktree',
    'add',
    '-q',
    '--no-checkout',
    ...(isHeld ? ['-f'] : []),
    empty,
    branch,
  ]);
  const gitDir = worktreeAt(empty)?.gitDir;
  if (!gitDir) throw new Error('git made no worktree');
  // A rename keeps the index's time, by which git knows to look again at files that are as new.
  await move(index, join(gitDir, 'index'));
  for (const { name } of exactEntriesOf(tree))
    await move(onDisk(join(tree, name)), onDisk(join(folder, name)));
  // Fails if a file was left behind.
  await rmdir(tree);
  // `git worktree repair` would do this, and would also rewrite the other worktrees' files.
  await writeFile(join(gitDir, 'gitdir.new'), gitdirRecord(folder, process.platform));
  await move(join(gitDir, 'gitdir.new'), join(gitDir, 'gitdir'));
  await move(join(empty, '.git'), join(folder, '.git'));
}

export const worktreeRecords = (commonDir: string): string[] =>
  entriesOf(join(commonDir, 'worktrees')).map(({ name }) => name);

/** Removes git's record of the worktree at or below `folder`, unless it is among `earlier`. */
export async function removeWorktreeRecord(
  commonDir: string,
  folder: string,
  earlier: string[],
): Promise<void> {
  for (const { root, gitDir } of linkedWorktrees({ key: commonDir, path: '' }))
    if (isInside(root, folder) && !earlier.includes(basename(gitDir)))
      await rm(gitDir, { recursive: true, force: true });
  await removeIfEmpty(join(commonDir, 'worktrees'));
}
