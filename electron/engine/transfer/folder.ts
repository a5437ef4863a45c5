// Whether a worktree may be made in a folder.
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import type { RepoId } from '../../../shared/handoff';
import { ancestorsOf, isInside, shortenHome } from '../../common/paths';
import { shellWord } from '../../common/shell';
import { nameProblem } from '../base/file-names';
import { entriesOf, isFolder, linkStatOf, realPath, realPathOfAny } from '../base/files';
import { freePath, missingFolders } from '../base/new-files';
import { isIgnored } from '../repo/files';
import { worktreeAround, isBare, linkedWorktrees, worktreeStem } from '../repo/worktrees';

/** The checkout in which `path` would show as untracked. A home folder that is kept in git does not count. */
export async function unignoredIn(path: string, signal: AbortSignal): Promise<string | null> {
  const worktree = worktreeAround(ancestorsOf(dirname(path)).find(isFolder) ?? '');
  if (!worktree || isBare(worktree) || worktree.root === realPath(homedir())) return null;
  return (await isIgnored({ root: worktree.root, signal }, path)) ? null : worktree.root;
}

const isOnRecord = (repo: RepoId, folder: string): boolean =>
  linkedWorktrees(repo).some(({ root }) => realPathOfAny(root) === folder);

async function obstacleTo(folder: string, repo: RepoId, signal: AbortSignal): Promise<string | null> {
  if (/\p{Cc}/u.test(folder)) return 'has a control character in its path.';
  const badName = missingFolders(folder)
    .map((each) => nameProblem(basename(each), process.platform))
    .find(Boolean);
  if (badName) return `${badName}.`;
  if (linkStatOf(folder) && (!isFolder(folder) || entriesOf(folder).length > 0))
    return 'is not an empty folder. Name a new or empty one.';
  if (
    isInside(folder, repo.key) ||
    ancestorsOf(folder).some((each) => basename(each).toLowerCase() === '.git')
  )
    return "is inside a repo's .git folder.";
  // Git would drop that record, and with it an index that may hold staged work.
  if (isOnRecord(repo, folder))
    return `is still registered with git as a worktree. Name another folder, or first run: git -C ${shellWord(repo.path)} worktree prune`;
  // With a file in it, since git ignores a folder that does not exist yet only by what it would hold.
  const around = await unignoredIn(join(folder, 'file'), signal);
  return (
    around &&
    `is inside the working tree of ${shortenHome(around)}, and would show there as untracked. Name a folder outside it, or one that git ignores.`
  );
}

/** `folder` is a real path. */
export async function folderProblem(
  folder: string,
  repo: RepoId,
  signal: AbortSignal,
): Promise<string | null> {
  const obstacle = await obstacleTo(folder, repo, signal);
  return obstacle && `${shortenHome(folder)} ${obstacle}`;
}

export async function checkFolder(folder: string, repo: RepoId, signal: AbortSignal): Promise<void> {
  const problem = await folderProblem(folder, repo, signal);
  if (problem) throw new DeskError('bad-input', `Nothing was made: ${problem}`);
}

/** Beside the repo, or else in `parent`. */
export function suggestFolder(repo: RepoId, branch: string, parent = dirname(repo.path)): string {
  const stem = join(parent, basename(worktreeStem(repo.path, branch)));
  return freePath(stem, '', (folder) => linkStatOf(folder) || isOnRecord(repo, folder));
}
