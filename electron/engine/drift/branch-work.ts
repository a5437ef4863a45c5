import { verdictOf } from '../../../shared/verdict';
import { resolveCommit } from '../git/history';
import type { Baseline } from '../model/baseline';
import type { Drift } from '../model/drift';
import type { BranchWork } from '../model/handoff';
import type { DriftContext } from './context';
import { movementFrom, movementReasons } from './head-movement';
import { matchTree, observedAt, TREE_UNKNOWN } from './tree-match';
import { uncheckable } from './verdict';

/** The baseline against its own branch, whichever one is checked out. */
export async function branchDrift(
  baseline: Baseline,
  work: BranchWork,
  context: DriftContext,
): Promise<Drift> {
  const { reader, isHandoffPath } = context;
  const { branch, stage } = work;
  const resolve = (ref: string): Promise<string | null> => resolveCommit(reader.worktree, ref);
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
  const tip = (await resolve(`refs/heads/${branch}`)) ?? (await resolve(`refs/remotes/origin/${branch}`));
  if (!tip) return { ...drift, range, obstacle: { kind: 'branch-missing', branch } };

  const movement = await movementFrom(reader, range?.to ?? base, tip, isHandoffPath);
  // The checkout speaks for the branch only while it has that branch checked out.
  const isCheckedOut = reader.worktree.branch === branch;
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
