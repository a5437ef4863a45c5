// The part of a check that is about the task's branch, whichever one is checked out.
import { DETACHED } from '../../../shared/handoff';
import type { BranchSurvey } from '../branches/survey';
import type { BranchQuestion } from '../branches/tips';
import { mergeOf, remoteNews } from '../drift/branch-news';
import type { DriftContext } from '../drift/context';
import { GitError } from '../git/errors';
import { branchOf } from '../git/layout';
import type { Baseline } from '../model/baseline';
import type { Placement } from '../model/placement';
import type { Check } from './check';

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
