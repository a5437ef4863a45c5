// The part of a check that is about the task's branch, whichever one is checked out.
import type { Baseline } from '../../model/baseline';
import type { Drift } from '../../model/drift';
import { GitError } from '../../repo/git/errors';
import type { UncommittedPath } from '../../repo/reader';
import type { Check } from '../check';
import type { CheckContext } from '../context';
import { questionOf } from './survey';

/** Whether its verdict has to wait for the survey of branches. */
export const mayBeAway = (baseline: Baseline, { whereabouts, reader }: CheckContext): boolean =>
  !baseline.branchWork && !questionOf(baseline, whereabouts, reader.ownBranch).isCheckedOut;

/** Adds what the remote says. A failure leaves the verdict standing. */
export async function withBranchFacts(check: Check, context: CheckContext): Promise<Check> {
  const { baseline, drift } = check;
  if (drift.obstacle && drift.obstacle.kind !== 'untrusted' && drift.obstacle.kind !== 'branch-missing')
    return check;
  const question = questionOf(baseline, context.whereabouts, context.reader.ownBranch);
  try {
    const branchFacts = await context.survey.factsOf(question);
    const { remote } = branchFacts;
    return { ...check, branchFacts, remote: remote && { ...remote, branch: question.branch } };
  } catch (error) {
    if (error instanceof GitError) return check;
    throw error;
  }
}

/** In the task's own worktree. Null where git may not, or cannot, read it. */
export async function editedNow(
  { isAway, branch, branchWork, now }: Drift,
  { reader, isHandoffPath }: CheckContext,
): Promise<UncommittedPath[] | null> {
  if (isAway || branch === 'changed' || (branchWork && now?.branch !== reader.branch)) return [];
  try {
    return (await reader.uncommitted()).filter(({ path }) => !isHandoffPath(path));
  } catch (error) {
    if (error instanceof GitError) return null;
    throw error;
  }
}
