// The commit that shipped a handoff which lies in its repo.
import { isInside, repoRelative } from '../../common/paths';
import { shortDigest } from '../base/digest';
import { textDigestAt } from '../base/text';
import { readShipped } from '../repo/shipped';
import { shallowCommits } from '../repo/worktrees';
import type { DriftContext } from './context';

export interface FileCommit {
  commit: string;
  time: number;
  /** True where a shallow clone's history ends there, so an earlier commit may have shipped the file. */
  isCutOff: boolean;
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
