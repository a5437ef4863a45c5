// A task that is checked out nowhere is compared with its branch's tip, and never with another task's HEAD.
import { DETACHED } from '../../../shared/handoff';
import { verdictOf } from '../../../shared/verdict';
import { isInside } from '../../common/paths';
import { startOf, type Baseline } from '../model/baseline';
import type { Drift, Reason } from '../model/drift';
import type { BranchWork } from '../model/handoff';
import type { BranchFacts } from './branch/survey';
import type { CheckContext } from './context';
import { commitOfFile } from './file-commit';
import {
  headForVerdict,
  movementFrom,
  movementOf,
  movementReasons,
  withRebase,
  type Movement,
} from './head-movement';
import { matchTree, observedAt, TREE_UNKNOWN, type TreeMatch } from './tree-match';
import { uncheckable } from './verdict';

async function tipMovement(
  baseline: Baseline,
  { recorded, tip, apart }: BranchFacts,
  context: CheckContext,
): Promise<Movement> {
  const { reader, isHandoffPath } = context;
  const { usesFileCommit, accepted, file, tree } = baseline;
  const shipped = usesFileCommit && !accepted && tip ? await commitOfFile(baseline, context, tip) : null;
  // What we saw of it may be later than the commit that shipped it.
  const isLater = shipped && recorded && (await reader.repo.apart(shipped.commit, recorded))?.behind === 0;
  const from = shipped && !shipped.isCutOff && !isLater ? shipped.commit : recorded;
  if (!from || !tip)
    return {
      head: startOf(baseline) && !recorded ? 'missing' : 'unknown',
      from: recorded,
      ahead: 0,
      behind: 0,
    };
  const countsAll = from === recorded && tree.kind === 'recorded' && !(file && isInside(file, reader.root));
  return countsAll
    ? withRebase(movementOf(apart), reader, tip)
    : movementFrom(reader, from, tip, isHandoffPath);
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
  const movement = await tipMovement(baseline, facts, context);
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
  const { commitNamed } = reader.repo;
  const [base, head] = await Promise.all([
    commitNamed(work.base.ref),
    work.head && commitNamed(work.head.ref),
  ]);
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

  const movement = await movementFrom(
    reader,
    baseline.accepted?.commit ?? range?.to ?? base,
    tip,
    isHandoffPath,
  );
  // The worktree speaks for the branch only while it has that branch checked out.
  const isCheckedOut = reader.branch === branch;
  const match = isCheckedOut ? await matchTree(baseline, context) : TREE_UNKNOWN;
  const unmerged = isCheckedOut ? await reader.unmerged() : [];
  const state = { branch: 'same', head: movement.head, tree: match.tree } as const;
  return {
    ...drift,
    ...state,
    verdict: verdictOf({ ...state, head: headForVerdict(movement, baseline) }, unmerged.length > 0),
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
