// The commit that shipped a handoff which lies in its repo.
import { isInside, repoRelative } from '../../common/paths';
import { textDigestAt } from '../base/text';
import type { Baseline } from '../model/baseline';
import type { RefMove } from '../repo/refs/source';
import { readShipped } from '../repo/shipped';
import type { CheckContext } from './context';
import { movementFrom } from './head-movement';

interface FileCommit {
  commit: string;
  time: number;
  /** True where a shallow clone's history ends there, so an earlier commit may have shipped the file. */
  isCutOff: boolean;
}

/** The one before `head` that last changed its file, unless the file was rewritten since. */
export async function commitOfFile(
  { file, keptDigest }: Baseline,
  { reader, handoffFiles }: CheckContext,
  head = reader.head,
): Promise<FileCommit | null> {
  const { root, repo } = reader;
  if (!head || !file || !isInside(file, root)) return null;

  const shipped = await reader.ask(`shipped ${head}`, () => {
    const paths = [...new Set(handoffFiles.filter((path) => isInside(path, root)))].map((path) =>
      repoRelative(root, path),
    );
    return repo.remember(`shipped ${paths.join('\0')}`, [head], () => readShipped(reader, head, paths));
  });
  const { commit, digest } = shipped.get(repoRelative(root, file)) ?? {};
  return commit && digest && digest === (keptDigest ?? textDigestAt(file))
    ? { commit: commit.sha, time: commit.time, isCutOff: repo.shallowCommits.includes(commit.sha) }
    : null;
}

/** A clean rebase gives a committed handoff a new commit, which would hide it. This is the one from before. */
export async function shippedBeforeRebase(baseline: Baseline, context: CheckContext): Promise<string | null> {
  const { reader } = context;
  const isRewrite = ({ message, at }: RefMove): boolean =>
    at >= baseline.sawUntil && /^(commit \(amend\)|[^:]*\(finish\)):/.test(message);
  const move = reader.repo.logs.ofBranch(reader.ownBranch).find(isRewrite);
  // Git may have pruned the old commits.
  const shipped = move && (await commitOfFile(baseline, context, move.from).catch(() => null));
  return shipped && reader.head && (await movementFrom(reader, shipped.commit, reader.head)).rebase
    ? shipped.commit
    : null;
}
