// The commit that shipped a handoff which lies in its repo.
import { isInside, repoRelative } from '../../common/paths';
import { textDigestAt } from '../base/text';
import { readShipped } from '../repo/shipped';
import type { CheckContext } from './context';

interface FileCommit {
  commit: string;
  time: number;
  /** True where a shallow clone's history ends there, so an earlier commit may have shipped the file. */
  isCutOff: boolean;
}

/** The one that last changed its file, unless the file was rewritten since. */
export async function commitOfFile(
  file: string,
  { reader, handoffFiles }: CheckContext,
): Promise<FileCommit | null> {
  const { root, head, repo } = reader;
  if (!head || !isInside(file, root)) return null;

  const shipped = await reader.ask('shipped', () => {
    const paths = [...new Set(handoffFiles.filter((path) => isInside(path, root)))].map((path) =>
      repoRelative(root, path),
    );
    return repo.remember(`shipped ${paths.join('\0')}`, [head], () => readShipped(reader, head, paths));
  });
  const { commit, digest } = shipped.get(repoRelative(root, file)) ?? {};
  return commit && digest && digest === textDigestAt(file)
    ? { commit: commit.sha, time: commit.time, isCutOff: repo.shallowCommits.includes(commit.sha) }
    : null;
}
