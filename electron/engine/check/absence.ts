// Why a task's file is no longer in its repo.
import { join } from 'node:path';
import { DETACHED } from '../../../shared/handoff';
import { isInside } from '../../common/paths';
import { exists, linkStatOf } from '../base/files';
import { BLOB_LIMITS, textDigest, textDigestAt } from '../base/text';
import type { Baseline } from '../model/baseline';
import type { Absence } from '../model/task';
import { logPaths } from '../repo/history';
import { readBlobs, resolveAll } from '../repo/objects';
import type { WorktreeReader } from '../repo/reader';
import { Repos } from '../repo/repos';
import { worktreeAt } from '../repo/worktrees';
import type { Entry } from '../tasks/entry';
import type { Check } from './check';
import type { CheckContext } from './context';

const MAX_BRANCHES = 200;

/** Those of these commits that have the file, with that text if a digest is given. */
async function holding(
  commits: string[],
  path: string,
  digest: string | null | undefined,
  { repo }: WorktreeReader,
): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  return repo.remember(`holding ${digest} ${path}`, commits, async () => {
    const oids = await resolveAll(
      repo.at,
      commits.map((commit) => `${commit}:${path}`),
    );
    const { blobs } = await readBlobs(repo.at, digest ? oids.values() : [], BLOB_LIMITS);
    const isSame = (oid: string | undefined): boolean =>
      oid !== undefined && (!digest || textDigest(blobs.get(oid)) === digest);
    return new Set(commits.filter((commit) => isSame(oids.get(`${commit}:${path}`))));
  });
}

/** Whether that commit has, or last had, this text. */
async function wasCommitted(
  head: string | null,
  path: string,
  { keptDigest }: Baseline,
  reader: WorktreeReader,
): Promise<boolean> {
  const { repo } = reader;
  if (!head) return false;
  const [last] = await repo.remember(`last ${path}`, [head], () =>
    logPaths(reader, [head], { most: 1, paths: [path] }),
  );
  return last !== undefined && (await holding([head, ...last.parents], path, keptDigest, reader)).size > 0;
}

/** A switch takes the file away before it moves HEAD. */
async function isAtRest({ root, gitDir, head, ownBranch, signal }: WorktreeReader): Promise<boolean> {
  const worktree = worktreeAt(root);
  if (!worktree || ['index.lock', 'HEAD.lock'].some((name) => exists(join(gitDir, name)))) return false;
  const now = await new Repos(signal).open(worktree);
  return now.commitAt(worktree) === head && (now.branchAt(worktree) ?? DETACHED) === ownBranch;
}

async function absenceIn(
  path: string,
  entry: Entry,
  { baseline, drift }: Check,
  { reader, neighbours }: CheckContext,
): Promise<Absence> {
  const { branch, keptDigest } = baseline;
  const { whereabouts, revision, handoff } = entry;
  const { repo, root, ownBranch } = reader;
  // A commit on its own branch may have deleted it since we last looked.
  const tip = drift.isAway && drift.now?.commit;
  if (
    tip &&
    (await holding([tip], path, null, reader)).size === 0 &&
    (await wasCommitted(tip, path, baseline, reader))
  )
    return { kind: 'deleted' };
  if (whereabouts.isWithoutWorktree) return { kind: 'worktree-removed' };
  const stashes = await repo.stashes();
  const inStash = await holding(
    stashes.flatMap(({ sha, untracked }) => [sha, untracked ?? []].flat()),
    path,
    keptDigest,
    reader,
  );
  const inBase = await holding(
    stashes.flatMap(({ sha, base }) => (inStash.has(sha) ? base : [])),
    path,
    keptDigest,
    reader,
  );
  const stash = stashes.find(
    ({ sha, base, untracked }) => (inStash.has(sha) && !inBase.has(base)) || inStash.has(untracked ?? ''),
  );
  if (stash) return { kind: 'stashed', stash: stash.name };
  if (branch && branch !== ownBranch) return { kind: 'other-branch', branch };
  // It may be back already, before the list has seen that.
  if (reader.operation || (keptDigest && textDigestAt(join(root, path)) === keptDigest))
    return { kind: 'missing' };

  const isCommitted = await wasCommitted(reader.head, path, baseline, reader);
  const others = isCommitted
    ? []
    : [...(await repo.branches())].filter(
        ([name]) => name.startsWith('refs/heads/') && name !== `refs/heads/${ownBranch}`,
      );
  const recent = others.sort(([, a], [, b]) => b.at - a.at).slice(0, MAX_BRANCHES);
  const tips = await holding(
    recent.map(([, { sha }]) => sha),
    path,
    keptDigest,
    reader,
  );
  const [holder] = recent.find(([, { sha }]) => tips.has(sha)) ?? [];
  if (holder) return { kind: 'other-branch', branch: holder.slice('refs/heads/'.length), isNew: true };

  // An earlier text of the same task is there again where an edit was undone.
  const isUndone = neighbours.some(
    (other) => !other.kept && other.revision.task === revision.task && other.baseline.file === baseline.file,
  );
  if (linkStatOf(join(root, path)) && !isUndone) return { kind: 'overwritten' };
  const isItsWorktree = isInside(handoff.path ?? '', root) || whereabouts.relocation?.kind === 'moved';
  if (!isCommitted && whereabouts.removedWorktree) return { kind: 'worktree-removed' };
  // One that has once gone by no one's wish is not deleted by staying away.
  const isMeant = isCommitted || (isItsWorktree && revision.gone?.how !== 'parked');
  return {
    kind: isMeant && drift.verdict !== 'needs-decision' && (await isAtRest(reader)) ? 'deleted' : 'missing',
  };
}

export function absenceOf(entry: Entry, check: Check, context: CheckContext): Promise<Absence | null> {
  const { repoPath } = entry.revision;
  return entry.kept && repoPath ? absenceIn(repoPath, entry, check, context) : Promise.resolve(check.absence);
}
