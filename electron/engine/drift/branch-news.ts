// What a branch's history means for one task, given its uncommitted work.
import type { Landed } from '../branches/answers';
import type { BranchFacts } from '../branches/survey';
import { GitError } from '../git/errors';
import type { Baseline } from '../model/baseline';
import type { Merge, RemoteNews } from '../model/branch';
import type { Drift } from '../model/drift';
import type { Holder, Work } from '../model/work';
import type { DriftContext } from './context';

/** In the task's own worktree. Null where git may not, or cannot, read it. */
async function editedNow(
  { isAway, branch }: Drift,
  { reader, isHandoffPath }: DriftContext,
): Promise<string[] | null> {
  if (isAway || branch === 'changed') return [];
  try {
    return (await reader.uncommitted()).flatMap(({ path }) => (isHandoffPath(path) ? [] : path));
  } catch (error) {
    if (error instanceof GitError) return null;
    throw error;
  }
}

export async function remoteNews(
  { tree }: Baseline,
  branch: string,
  { remote }: BranchFacts,
  drift: Drift,
  context: DriftContext,
): Promise<RemoteNews | null> {
  if (!remote) return null;
  const { upstream, ahead, behind, theirPaths, ourPaths } = remote;
  const news = { upstream, ahead, behind, branch };
  if (theirPaths.length === 0) return { ...news, shared: [] };
  const left = drift.isAway
    ? (context.snapshot()?.files ?? (tree.kind === 'recorded' ? tree.listedPaths : []))
    : [];
  const edited = new Set([
    ...ourPaths,
    ...((await editedNow(drift, context)) ?? []),
    ...left.map(({ path }) => path),
  ]);
  return { ...news, shared: theirPaths.filter((path) => edited.has(path)) };
}

export async function mergeOf(
  { into, isProven, holds }: Landed,
  { tree }: Baseline,
  drift: Drift,
  work: Work,
  context: DriftContext,
): Promise<Merge | null> {
  const wentIn = ({ fate, holder }: { fate: Work['fate']; holder: Holder | null }): boolean =>
    fate === 'committed' && holder?.kind === 'commit' && holds(holder.sha);
  const parts = work.files.length > 0 ? work.files : [work];
  const hadNone = tree.kind === 'unknown' || work.fate === 'none';
  const isWorkIn = hadNone || (!work.doubt && parts.every((part) => wentIn(part) || part.fate === 'lost'));
  if (!isProven && !(isWorkIn && parts.some(wentIn))) return null;
  return { into, hasAllWork: isWorkIn && (await editedNow(drift, context))?.length === 0 };
}
