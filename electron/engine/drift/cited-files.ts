// The files that a handoff says its commit holds.
import { changedBetween } from '../git/diff';
import { resolveCommit } from '../git/history';
import { isAtOrUnder, isRepoPath, listTree } from '../git/objects';
import type { Worktree } from '../git/worktree';
import type { CitedState } from '../model/drift';

export interface CitedFiles {
  commit: string;
  files: { path: string; line: number; exists: boolean }[];
}

const MAX_CHECKED_FILES = 1000;

const normal = (path: string): string => path.replace(/^(\.\/)+|\/$/g, '');

/** Whether `ref` holds each of them. Null when that commit is not at hand. */
export async function findCitedFiles(
  cited: { path: string; line: number }[],
  ref: string | null,
  worktree: Worktree,
): Promise<CitedFiles | null> {
  const commit = ref && (await resolveCommit(worktree, ref));
  if (!commit) return null;
  const files = cited.slice(0, MAX_CHECKED_FILES).map(({ path, line }) => ({ path: normal(path), line }));
  const held = await listTree(worktree, commit, files.map(({ path }) => path).filter(isRepoPath));
  return {
    commit,
    files: files.map((file) => ({ ...file, exists: held.some(({ path }) => isAtOrUnder(path, file.path)) })),
  };
}

/** What has become of each by HEAD. */
export async function followCitedFiles(
  { commit, files }: CitedFiles,
  worktree: Worktree,
): Promise<{ path: string; state: CitedState }[]> {
  const changed = await changedBetween(worktree, commit, worktree.head ?? commit);
  return files.map(({ path, exists }) => {
    const status = changed.find((file) => isAtOrUnder(file.path, path))?.status;
    return {
      path,
      state: !exists ? 'absent' : status === 'deleted' ? 'deleted' : status ? 'changed' : 'unchanged',
    };
  });
}
