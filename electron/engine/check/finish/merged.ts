// Whether a task's branch has gone into a base, with all its work.
import type { Merge } from '../../model/branch';
import { holdersOf } from '../../model/work';
import type { Repo } from '../../repo/repo';
import type { Entry } from '../../tasks/entry';
import type { Check } from '../check';
import type { CheckContext } from '../context';
import { leftoversOf } from './leftovers';

/** Work that is only planned is not done by a merge of its branch, and nor is a task that names no branch. */
export const mayBeMerged = ({ baseline, branchFacts }: Check): boolean =>
  Boolean(
    branchFacts?.landed && (baseline.branchWork ? baseline.branchWork.stage !== 'planned' : baseline.branch),
  );

/** Those of `commits` that one of `tips` leads to. */
async function heldAmong(commits: string[], tips: string[], repo: Repo): Promise<Set<string>> {
  const pairs = commits.flatMap((commit) => tips.map((tip) => [commit, tip] as const));
  const distances = await Promise.all(pairs.map((pair) => repo.apart(...pair)));
  return new Set(pairs.flatMap(([commit], index) => (distances[index]?.behind === 0 ? commit : [])));
}

export async function mergeOf(
  { revision }: Entry,
  check: Check,
  context: CheckContext,
): Promise<Merge | null> {
  const { work, branchFacts } = check;
  // Git prunes a squashed branch's commits in the end.
  if (branchFacts?.isPruned && revision.mergedInto) return { into: revision.mergedInto, hasAllWork: true };
  const landed = mayBeMerged(check) && branchFacts?.landed;
  if (!landed || !work) return null;
  const commits = holdersOf(work).flatMap((holder) => (holder.kind === 'commit' ? holder.sha : []));
  const inBase = await heldAmong([...new Set(commits)], landed.tips, context.reader.repo);
  const { isAnyIn, isWorkIn, isClean } = await leftoversOf(check, work, (sha) => inBase.has(sha), context);
  return landed.isProven || (isWorkIn && isAnyIn)
    ? { into: landed.into, hasAllWork: isWorkIn && isClean }
    : null;
}
