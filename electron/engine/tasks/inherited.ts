// A new branch inherits the handoffs that were committed before it. Its copies go stale when theirs are rewritten.
import { groupBy } from '../../../shared/memo';
import { isInside, repoRelative } from '../../common/paths';
import { BLOB_LIMITS, textDigest, textDigestAt } from '../base/text';
import { formatOf } from '../formats';
import { sawUntil } from '../model/baseline';
import { logEdits } from '../repo/edits';
import type { GitTarget } from '../repo/git/limit';
import { readBlobs } from '../repo/objects';
import type { Repo } from '../repo/repo';
import type { Known } from './locate/clone-search';
import type { Found } from './locate/task-folder';

interface Copy {
  found: Found;
  repo: Repo;
  path: string;
  /** The branches that it may have come from. */
  sources: string[];
}

const MAX_COMMITS = 2000;

/** The digests of the texts that these paths had before these tips, and have there no more. */
async function replacedTexts(at: GitTarget, tips: string[], paths: string[]): Promise<Set<string>> {
  const commits = await logEdits(at, { tips, paths, most: MAX_COMMITS });
  const replaced: [path: string, oid: string][] = [];
  for (const [path, edits] of groupBy(
    commits.flatMap(({ edits }) => edits),
    ({ from }) => from,
  )) {
    const last = edits.at(-1)?.after?.oid;
    for (const { before } of paths.includes(path) ? edits : [])
      if (before && before.oid !== last) replaced.push([path, before.oid]);
  }
  const { blobs } = await readBlobs(
    at,
    replaced.map(([, oid]) => oid),
    BLOB_LIMITS,
  );
  return new Set(
    replaced.flatMap(([path, oid]) => {
      const digest = textDigest(blobs.get(oid));
      return digest ? `${path} ${digest}` : [];
    }),
  );
}

/** Those of `all` that a later commit has rewritten or deleted. */
export async function findRewritten(
  all: Found[],
  { taskFolders, repoOf, isWanted }: Known,
): Promise<Set<Found>> {
  const copies = all.flatMap((found): Copy | [] => {
    const { handoff } = found;
    if (handoff.foundIn !== 'repo' || !handoff.path || formatOf(handoff).traits?.isNeverSuperseded) return [];
    const { worktree } = taskFolders.byPath(found, sawUntil(handoff));
    if (!worktree || !isWanted(worktree) || !isInside(handoff.path, worktree.root)) return [];
    const repo = repoOf(worktree.repo);
    const here = repo.branchAt(worktree);
    const { branch, commit } = handoff.recorded;
    const recorded = branch && repo.logs.nameNow(branch, commit, sawUntil(handoff));
    const sources = [recorded ?? [], repo.defaultBranch() ?? []].flat();
    const isOwn = sources.length === 0 || here === sources[0] || (here !== null && repo.isShared(here));
    return isOwn ? [] : { found, repo, path: repoRelative(worktree.root, handoff.path), sources };
  });
  const search = async ([repo, own]: [Repo, Copy[]]): Promise<Found[]> => {
    const tips = [...new Set(own.flatMap(({ sources }) => sources.flatMap(repo.tipsOf)))];
    const paths = [...new Set(own.map(({ path }) => path))];
    const replaced = await repo
      .remember(`replaced ${paths.join('\0')}`, tips, () => replacedTexts(repo.at, tips, paths))
      .catch(() => new Set<string>());
    if (replaced.size === 0) return [];
    return own.flatMap(({ found, path }) =>
      replaced.has(`${path} ${textDigestAt(found.handoff.path ?? '')}`) ? found : [],
    );
  };
  return new Set((await Promise.all([...groupBy(copies, ({ repo }) => repo)].map(search))).flat());
}
