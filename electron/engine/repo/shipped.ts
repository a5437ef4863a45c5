// What history says of a handoff that was committed.
import { BLOB_LIMITS, textDigest } from '../base/text';
import type { GitTarget } from './git/limit';
import { lastCommitsOf } from './history';
import { entriesAt, readBlobs } from './objects';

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
