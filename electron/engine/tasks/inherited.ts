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
import type { RepoLookup } from './locate/clone-search';
import type { Findings, Found } from './locate/task-folder';

interface InheritedCopy {
  found: Found;
  repo: Repo;
  path: string;
  /** The branches that it may have come from. */
  sources: string[];
}

const MAX_COMMITS = 2000;

/** By path and digest, the texts that these paths have at these tips, and those that they had before. */
async function textsAt(
  at: GitTarget,
  tips: string[],
  paths: string[],
): Promise<Map<string, 'now' | 'before'>> {
  const commits = await logEdits(at, { tips, paths, most: MAX_COMMITS });
  const versions: [path: string, oid: string, when: 'now' | 'before'][] = [];
  for (const [path, edits] of groupBy(
    commits.flatMap(({ edits }) => edits),
    ({ from }) => from,
  )) {
    const last = edits.at(-1)?.after?.oid;
    for (const { before } of paths.includes(path) ? edits : [])
      if (before && before.oid !== last) versions.push([path, before.oid, 'before']);
    if (last && paths.includes(path)) versions.push([path, last, 'now']);
  }
  const { blobs } = await readBlobs(
    at,
    versions.map(([, oid]) => oid),
    BLOB_LIMITS,
  );
  return new Map(
    versions.flatMap(([path, oid, when]) => {
      const digest = textDigest(blobs.get(oid));
      return digest ? [[`${path} ${digest}`, when] as const] : [];
    }),
  );
}

/** Those of `all` that came from another branch, where a later commit may have rewritten or deleted them. */
export async function findInherited(
  all: Found[],
  { taskFolders, repoOf, isWanted }: RepoLookup,
): Promise<Map<Found, Findings>> {
  const copies = all.flatMap((found): InheritedCopy | [] => {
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
  const search = async ([repo, own]: [Repo, InheritedCopy[]]): Promise<[Found, Findings][]> => {
    const tips = [...new Set(own.flatMap(({ sources }) => sources.flatMap(repo.tipsOf)))];
    const paths = [...new Set(own.map(({ path }) => path))];
    const texts = await repo
      .remember(`texts ${paths.join('\0')}`, tips, () => textsAt(repo.at, tips, paths))
      .catch(() => null);
    if (!texts?.size) return [];
    return own.flatMap(({ found, path }) => {
      const when = texts.get(`${path} ${textDigestAt(found.handoff.path ?? '')}`);
      return when ? [[found, when === 'now' ? { isInherited: true } : { isRewritten: true }]] : [];
    });
  };
  return new Map((await Promise.all([...groupBy(copies, ({ repo }) => repo)].map(search))).flat());
}
