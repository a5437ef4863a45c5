// A task that is checked out nowhere is compared with its branch's tip, and never with another task's HEAD.
import { DETACHED } from '../../../shared/handoff';
import { verdictOf } from '../../../shared/verdict';
import type { Baseline } from '../model/baseline';
import type { Drift, Reason } from '../model/drift';
import type { BranchWork } from '../model/handoff';
import { resolveCommit } from '../repo/history';
import type { BranchFacts } from './branch/survey';
import type { CheckContext } from './context';
import { movementFrom, movementOf, movementReasons, type Movement } from './head-movement';
import { matchTree, observedAt, TREE_UNKNOWN, type TreeMatch } from './tree-match';
import { uncheckable } from './verdict';

function tipMovement({ commit }: Baseline, { recorded, tip, apart }: BranchFacts): Movement {
  if (recorded && tip) return movementOf(apart);
  return { head: commit && !recorded ? 'missing' : 'unknown', from: recorded, ahead: 0, behind: 0 };
}

/** A switch takes uncommitted work along, so it may still be here. Other edits here say nothing of the task. */
async function matchCarried(baseline: Baseline, context: CheckContext): Promise<TreeMatch> {
  const { tree } = baseline;
  if (context.whereabouts.isWithoutWorktree || tree.kind === 'unknown') return TREE_UNKNOWN;
  const match = await matchTree(baseline, context);
  return tree.isClean && match.tree === 'changed' ? TREE_UNKNOWN : match;
}

export async function awayDrift(
  baseline: Baseline,
  branch: string,
  facts: BranchFacts,
  context: CheckContext,
): Promise<Drift> {
  const { tip } = facts;
  const movement = tipMovement(baseline, facts);
  const match = await matchCarried(baseline, context);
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

/** The baseline against its own branch, whichever one is checked out. */
export async function branchDrift(
  baseline: Baseline,
  work: BranchWork,
  context: CheckContext,
): Promise<Drift> {
  const { reader, isHandoffPath } = context;
  const { branch, stage } = work;
  const resolve = (ref: string): Promise<string | null> => resolveCommit(reader, ref);
  const [base, head] = await Promise.all([resolve(work.base.ref), work.head && resolve(work.head.ref)]);
  const drift: Drift = {
    ...uncheckable(baseline, null),
    basis: 'commit',
    branchWork: { branch, isFinished: stage === 'finished' },
  };
  const missing = (ref: BranchWork['base']): Drift => ({
    ...drift,
    verdict: 'needs-decision',
    head: 'missing',
    reasons: [{ kind: 'ref-missing', ...ref }],
  });
  if (!base) return missing(work.base);
  if (work.head && !head) return missing(work.head);

  const range = head && stage !== 'planned' ? { from: base, to: head } : null;
  if (stage === 'finished') return { ...drift, verdict: 'in-sync', head: 'same', range };
  const [tip] = reader.repo.tipsOf(branch);
  if (!tip) return { ...drift, range, obstacle: { kind: 'branch-missing', branch } };

  const movement = await movementFrom(reader, range?.to ?? base, tip, isHandoffPath);
  // The worktree speaks for the branch only while it has that branch checked out.
  const isCheckedOut = reader.branch === branch;
  const match = isCheckedOut ? await matchTree(baseline, context) : TREE_UNKNOWN;
  const unmerged = isCheckedOut ? await reader.unmerged() : [];
  const state = { branch: 'same', head: movement.head, tree: match.tree } as const;
  return {
    ...drift,
    ...state,
    verdict: verdictOf(state, unmerged.length > 0),
    observedAt: observedAt(baseline, match),
    reasons: [
      ...(unmerged.length > 0 ? [{ kind: 'unmerged', paths: unmerged } as const] : []),
      ...movementReasons(movement),
      ...(match.tree === 'changed' ? [{ kind: 'tree-changed' } as const] : []),
    ],
    caveats: match.caveats,
    now: { branch, commit: tip },
    range: range ?? { from: base, to: tip },
  };
}
