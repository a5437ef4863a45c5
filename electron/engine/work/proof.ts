// Finds uncommitted work in history by recomputing its fingerprint there. A match is proof; no match proves nothing.
import { changedBetween } from '../git/diff';
import { fingerprintPast, type PastTree } from '../git/fingerprint-history';
import { logPaths, type LoggedCommit } from '../git/history';
import { isRepoPath } from '../git/objects';
import type { RecordedTree } from '../model/baseline';
import type { Holder } from '../model/work';
import type { WorktreeReader } from '../git/worktree-reader';

const EVERY_BRANCH = ['--branches', '--remotes', '--tags', 'HEAD'];
const MAX_STASHES = 10;
const MAX_LOGGED_COMMITS = 500;
const MAX_TRIED_COMMITS = 12;
const MAX_NARROWING_PATHS = 20;

/** The commits most likely to hold the work come first: the recorded commit's children, then the oldest. */
async function candidateCommits(
  { listedPaths }: RecordedTree,
  base: string,
  reader: WorktreeReader,
): Promise<LoggedCommit[]> {
  const paths = listedPaths
    .map(({ path }) => path)
    .filter(isRepoPath)
    .slice(0, MAX_NARROWING_PATHS);
  const commits = await logPaths(reader.worktree, EVERY_BRANCH, {
    most: MAX_LOGGED_COMMITS,
    except: [base],
    paths,
  });
  const isChild = ({ parents }: LoggedCommit): number => Number(parents[0] === base);
  return commits
    .reverse()
    .sort((a, b) => isChild(b) - isChild(a))
    .slice(0, MAX_TRIED_COMMITS);
}

export async function findInHistory(
  tree: RecordedTree,
  base: string,
  reader: WorktreeReader,
): Promise<Holder | null> {
  const { worktree } = reader;
  const matches = async (past: PastTree): Promise<boolean> => {
    const values = await reader.askHistory(`past ${JSON.stringify(past)}`, () =>
      fingerprintPast(worktree, past),
    );
    return values.includes(tree.fingerprint);
  };
  const listed = tree.listedPaths
    .filter(({ path, isUntracked }) => isUntracked && isRepoPath(path))
    .map(({ path }) => path);

  for (const { sha: commit, parents } of await candidateCommits(tree, base, reader)) {
    // Other commits may have come between, and then the work is this commit's own change.
    for (const from of new Set([base, parents[0] ?? base])) {
      if (await matches({ base: from, commit, untracked: { commit, paths: listed } }))
        return { kind: 'commit', sha: commit, order: 0 };
      if (tree.listedPaths.length > 0) continue;
      const changes = await reader.askHistory(`changed ${from} ${commit}`, () =>
        changedBetween(worktree, from, commit),
      );
      const paths = changes.filter(({ status }) => status === 'added').map(({ path }) => path);
      if (await matches({ base: from, commit, untracked: { commit, paths } }))
        return { kind: 'commit', sha: commit, order: 0 };
    }
  }
  for (const stash of (await reader.stashes()).slice(0, MAX_STASHES)) {
    const untracked = stash.untracked ? { commit: stash.untracked } : null;
    if (await matches({ base: stash.base, commit: stash.sha, untracked }))
      return { kind: 'stash', name: stash.name };
  }
  return null;
}
