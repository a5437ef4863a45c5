// Finds uncommitted work in history by recomputing its fingerprint there. A match is proof; no match proves nothing.
import { gathered } from '../base/gathered';
import type { RecordedTree } from '../model/baseline';
import type { Holder } from '../model/work';
import { PastFingerprints, type PastTree } from '../repo/fingerprint-history';
import { logPaths, type LoggedCommit } from '../repo/history';
import { isAtOrUnder, isRepoPath } from '../repo/objects';
import type { WorktreeReader } from '../repo/reader';

const EVERY_BRANCH = ['--branches', '--remotes', '--tags', 'HEAD'];
const MAX_STASHES = 10;
const MAX_LOGGED_COMMITS = 500;
const MAX_TRIED_COMMITS = 12;
const MAX_NARROWING_PATHS = 20;

const logAfter = (reader: WorktreeReader, commit: string, paths: string[]): Promise<LoggedCommit[]> =>
  logPaths(reader, EVERY_BRANCH, { most: MAX_LOGGED_COMMITS, except: [commit], paths });

/** Newest first, those that touch `paths` and that `base` does not hold. With a graph, one log serves many tasks. */
async function laterCommits(paths: string[], base: string, reader: WorktreeReader): Promise<LoggedCommit[]> {
  const graph = reader.repo.graphAround(base);
  if (!graph?.floor || paths.length === 0) return logAfter(reader, base, paths);
  const { floor } = graph;
  const sharedLog = reader.ask(`log after ${floor}`, () =>
    gathered(async (lists: string[][]) => {
      const commits = lists.length > 1 ? await logAfter(reader, floor, [...new Set(lists.flat())]) : null;
      return lists.map(() => (commits && commits.length < MAX_LOGGED_COMMITS ? commits : null));
    }),
  );
  const isOwn = (commit: LoggedCommit): boolean =>
    !graph.holds(base, commit.sha) &&
    commit.paths.some((path) => paths.some((listed) => isAtOrUnder(path, listed)));
  return (await sharedLog(paths))?.filter(isOwn) ?? logAfter(reader, base, paths);
}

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
  const isChild = ({ parents }: LoggedCommit): number => Number(parents[0] === base);
  return (await laterCommits(paths, base, reader))
    .reverse()
    .sort((a, b) => isChild(b) - isChild(a))
    .slice(0, MAX_TRIED_COMMITS);
}

async function search(tree: RecordedTree, base: string, reader: WorktreeReader): Promise<Holder | null> {
  const fingerprints = reader.ask('past fingerprints', () => new PastFingerprints(reader));
  const matches = async (past: PastTree): Promise<boolean> => {
    const values = await reader.repo.remember(
      `past ${JSON.stringify(past)} ${reader.config.digest}`,
      [past.base, past.commit],
      () => fingerprints.of(past),
    );
    return values.includes(tree.fingerprint);
  };
  const paths = tree.listedPaths
    .filter(({ path, isUntracked }) => isUntracked && isRepoPath(path))
    .map(({ path }) => path);
  const [commits, stashes] = await Promise.all([candidateCommits(tree, base, reader), reader.repo.stashes()]);

  for (const { sha: commit, parents } of commits) {
    // Other commits may have come between, and then the work is this commit's own change.
    for (const from of new Set([base, parents[0] ?? base])) {
      const isMatch =
        (await matches({ base: from, commit, untracked: { added: [base, commit], paths } })) ||
        (tree.listedPaths.length === 0 &&
          (await matches({ base: from, commit, untracked: { added: [from, commit] } })));
      if (isMatch) return { kind: 'commit', sha: commit, order: 0 };
    }
  }

  for (const { name, base, sha: commit, untracked } of stashes.slice(0, MAX_STASHES))
    if (await matches({ base, commit, untracked: untracked ? { added: [null, untracked] } : null }))
      return { kind: 'stash', name };
  return null;
}

/** `base` is the recorded commit. */
export function findInHistory(
  tree: RecordedTree,
  base: string,
  reader: WorktreeReader,
): Promise<Holder | null> {
  const question = JSON.stringify([tree, base, reader.head, reader.config.digest]);
  return reader.repo.rememberForRefs(`proof ${question}`, () => search(tree, base, reader));
}
