// The commit that shipped a handoff which lies in its repo.
import { isInside, repoRelative } from '../../common/paths';
import { readBlobs } from '../git/blobs';
import { lastCommitsOf } from '../git/history';
import { shallowCommits } from '../git/layout';
import { entriesAt } from '../git/objects';
import type { GitTarget } from '../git/limit';
import { shortDigest } from '../system/digest';
import { BLOB_LIMITS, textDigest, textDigestAt } from '../text/read';
import type { DriftContext } from './context';

export interface FileCommit {
  commit: string;
  time: number;
  /** True where a shallow clone's history ends there, so an earlier commit may have shipped the file. */
  isCutOff: boolean;
}

/** By path, the commit that last changed the file, and the digest of its text there. */
export async function readShipped(
  worktree: GitTarget,
  head: string,
  paths: string[],
): Promise<Map<string, { commit: { sha: string; time: number } | undefined; digest: string | null }>> {
  const entries = [...(await entriesAt(worktree, head, paths)).values()];
  const [commits, { blobs }] = await Promise.all([
    lastCommitsOf(
      worktree,
      head,
      entries.map(({ path }) => path),
    ),
    readBlobs(
      worktree,
      entries.map(({ oid }) => oid),
      BLOB_LIMITS,
    ),
  ]);
  return new Map(
    entries.map(({ path, oid }) => [path, { commit: commits.get(path), digest: textDigest(blobs.get(oid)) }]),
  );
}

/** The one that last changed its file, unless the file was rewritten since. */
export async function commitOfFile(
  file: string,
  { reader, handoffFiles }: DriftContext,
): Promise<FileCommit | null> {
  const { worktree } = reader;
  const { root, head, commonDir } = worktree;
  if (!head || !isInside(file, root)) return null;
  const cutOff = reader.ask('shallow', () => shallowCommits(commonDir));
  const shipped = await reader.ask('shipped', () => {
    const paths = [...new Set(handoffFiles.filter((path) => isInside(path, root)))].map((path) =>
      repoRelative(root, path),
    );
    return reader.askHistory(`shipped ${head} ${shortDigest(cutOff, ...paths)}`, () =>
      readShipped(worktree, head, paths),
    );
  });
  const { commit, digest } = shipped.get(repoRelative(root, file)) ?? {};
  return commit && digest && digest === textDigestAt(file)
    ? { commit: commit.sha, time: commit.time, isCutOff: cutOff.includes(commit.sha) }
    : null;
}
