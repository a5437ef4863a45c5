// The part of a check that is about the task's branch, whichever one is checked out.
import type { Baseline } from '../../model/baseline';
import type { Merge, RemoteNews } from '../../model/branch';
import type { Drift } from '../../model/drift';
import type { Holder, Work } from '../../model/work';
import { GitError } from '../../repo/git/errors';
import type { Check } from '../check';
import type { CheckContext } from '../context';
import type { Landed } from './answers';
import { questionOf, type BranchFacts } from './survey';

/** Whether its verdict has to wait for the survey of branches. */
export const mayBeAway = (baseline: Baseline, { whereabouts, reader }: CheckContext): boolean =>
  !baseline.branchWork && !questionOf(baseline, whereabouts, reader.ownBranch).isCheckedOut;

/** Adds what the remote says. A failure leaves the verdict standing. */
export async function withBranchFacts(check: Check, context: CheckContext): Promise<Check> {
  const { baseline, drift } = check;
  if (drift.obstacle && drift.obstacle.kind !== 'untrusted') return check;
  const question = questionOf(baseline, context.whereabouts, context.reader.ownBranch);
  try {
    const branchFacts = await context.survey.factsOf(question);
    return {
      ...check,
      branchFacts,
      remote: await remoteNews(baseline, question.branch, branchFacts, drift, context),
    };
  } catch (error) {
    if (error instanceof GitError) return check;
    throw error;
  }
}

/** Work that is only planned is not done by a merge of its branch, and nor is a task that names no branch. */
export const mayBeMerged = ({ baseline, branchFacts }: Check): boolean =>
  Boolean(
    branchFacts?.landed && (baseline.branchWork ? baseline.branchWork.stage !== 'planned' : baseline.branch),
  );

export async function withMerge(check: Check, context: CheckContext): Promise<Check> {
  const { baseline, drift, work, branchFacts } = check;
  const landed = mayBeMerged(check) && branchFacts?.landed;
  return landed && work ? { ...check, merge: await mergeOf(landed, baseline, drift, work, context) } : check;
}

/** In the task's own worktree. Null where git may not, or cannot, read it. */
async function editedNow(
  { isAway, branch }: Drift,
  { reader, isHandoffPath }: CheckContext,
): Promise<string[] | null> {
  if (isAway || branch === 'changed') return [];
  try {
    return (await reader.uncommitted()).flatMap(({ path }) => (isHandoffPath(path) ? [] : path));
  } catch (error) {
    if (error instanceof GitError) return null;
    throw error;
  }
}

async function remoteNews(
  { tree }: Baseline,
  branch: string,
  { remote }: BranchFacts,
  drift: Drift,
  context: CheckContext,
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

async function mergeOf(
  { into, isProven, holds }: Landed,
  { tree }: Baseline,
  drift: Drift,
  work: Work,
  context: CheckContext,
): Promise<Merge | null> {
  const wentIn = ({ fate, holder }: { fate: Work['fate']; holder: Holder | null }): boolean =>
    fate === 'committed' && holder?.kind === 'commit' && holds(holder.sha);
  const parts = work.files.length > 0 ? work.files : [work];
  const hadNone = tree.kind === 'unknown' || work.fate === 'none';
  const isWorkIn = hadNone || (!work.doubt && parts.every((part) => wentIn(part) || part.fate === 'lost'));
  if (!isProven && !(isWorkIn && parts.some(wentIn))) return null;
  return { into, hasAllWork: isWorkIn && (await editedNow(drift, context))?.length === 0 };
}
