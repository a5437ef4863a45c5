// A task that is checked out nowhere is compared with its branch's tip, and never with another task's HEAD.
import { DETACHED } from '../../../shared/handoff';
import type { BranchFacts } from '../branches/survey';
import type { Baseline } from '../model/baseline';
import type { Drift, Reason } from '../model/drift';
import type { DriftContext } from './context';
import { movementFrom, movementOf, movementReasons, type Movement } from './head-movement';
import { matchTree, TREE_UNKNOWN, type TreeMatch } from './tree-match';
import { uncheckable } from './verdict';

function tipMovement(
  { commit }: Baseline,
  facts: BranchFacts,
  { reader }: DriftContext,
): Movement | Promise<Movement> {
  const { recorded, tip, apart } = facts;
  if (!recorded || !tip)
    return { head: commit && !recorded ? 'missing' : 'unknown', from: recorded, ahead: 0, behind: 0 };
  return apart ? movementOf(recorded, apart) : movementFrom(reader, recorded, tip);
}

/** A switch takes uncommitted work along, so it may still be here. Other edits here say nothing of the task. */
async function matchCarried(baseline: Baseline, context: DriftContext): Promise<TreeMatch> {
  const { tree } = baseline;
  if (context.placement.isWithoutWorktree || tree.kind === 'unknown') return TREE_UNKNOWN;
  const match = await matchTree(baseline, context);
  return tree.isClean && match.tree === 'changed' ? TREE_UNKNOWN : match;
}

export async function awayDrift(
  baseline: Baseline,
  branch: string,
  facts: BranchFacts,
  context: DriftContext,
): Promise<Drift> {
  const { tip } = facts;
  const [movement, match] = await Promise.all([
    tipMovement(baseline, facts, context),
    matchCarried(baseline, context),
  ]);
  const { head, from } = movement;
  const cause: Reason =
    branch === DETACHED ? { kind: 'worktree-removed' } : { kind: tip ? 'parked' : 'branch-gone', branch };
  return {
    ...uncheckable(baseline, null),
    verdict: 'needs-decision',
    branch: 'changed',
    head,
    tree: match.tree,
    now: tip ? { branch, commit: tip } : null,
    range: from ? { from, to: tip ?? from } : null,
    reasons: [
      cause,
      ...movementReasons(movement).map((reason) =>
        reason.kind === 'behind' ? { ...reason, isAway: true } : reason,
      ),
    ],
    isAway: true,
  };
}
