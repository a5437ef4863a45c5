// The part of a check that is about the task's branch, whichever one is checked out.
import { DETACHED } from '../../../../shared/handoff';
import type { Baseline } from '../../model/baseline';
import type { Merge, RemoteNews } from '../../model/branch';
import type { Drift } from '../../model/drift';
import type { Placement } from '../../model/placement';
import type { Holder, Work } from '../../model/work';
import { GitError } from '../../repo/git/errors';
import { branchOf } from '../../repo/worktrees';
import type { Check } from '../check';
import type { DriftContext } from '../context';
import type { Landed } from './answers';
import type { BranchFacts, BranchSurvey } from './survey';
import type { BranchQuestion } from './tips';

export interface CheckContext extends DriftContext {
  survey: BranchSurvey;
  /** The one that the worktree has checked out. */
  branchHere: string;
}

/** Git calls a worktree detached while its branch is being rebased or bisected. */
export const branchIn = (worktree: { gitDir: string; branch?: string }): string =>
  (worktree.branch !== DETACHED && worktree.branch) || (branchOf(worktree) ?? DETACHED);

/** A handoff that names no branch is about the one that is checked out. */
export function questionOf(
  baseline: Baseline,
  { isWithoutWorktree }: Placement,
  branchHere: string,
): BranchQuestion {
  const { commit, baseBranch, sawUntil, branchWork } = baseline;
  const branch = branchWork?.branch ?? baseline.branch ?? (isWithoutWorktree ? DETACHED : branchHere);
  const isCheckedOut = branch === DETACHED ? !isWithoutWorktree : branch === branchHere;
  return { branch, commit, baseBranch, sawUntil, isCheckedOut };
}

/** Whether its verdict has to wait for the survey of branches. */
export const mayBeAway = (baseline: Baseline, { placement, branchHere }: CheckContext): boolean =>
  !baseline.branchWork && !questionOf(baseline, placement, branchHere).isCheckedOut;

/** Adds what the remote says. A failure leaves the verdict standing. */
export async function withBranchFacts(check: Check, context: CheckContext): Promise<Check> {
  const { baseline, drift } = check;
  if (drift.obstacle && drift.obstacle.kind !== 'untrusted') return check;
  const question = questionOf(baseline, context.placement, context.branchHere);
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

export async function withMerge(check: Check, context: DriftContext): Promise<Check> {
  const { baseline, drift, work, branchFacts } = check;
  const landed = mayBeMerged(check) && branchFacts?.landed;
  return landed && work ? { ...check, merge: await mergeOf(landed, baseline, drift, work, context) } : check;
}

// What a branch's history means for one task, given its uncommitted work.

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
