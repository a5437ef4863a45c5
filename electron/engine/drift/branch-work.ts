import { verdictOf } from '../../../shared/verdict';
import { resolveCommit } from '../git/history';
import type { Baseline } from '../model/baseline';
import type { Drift } from '../model/drift';
import type { BranchWork } from '../model/handoff';
import type { DriftContext } from './context';
import { movementFrom, movementReasons } from './head-movement';
import { uncheckable } from './verdict';

/** The baseline against its own branch, whichever one is checked out. */
export async function branchDrift(
  baseline: Baseline,
  work: BranchWork,
  { reader, isHandoffPath }: DriftContext,
): Promise<Drift> {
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
  const state = { branch: 'same', head: movement.head, tree: 'unknown' } as const;
  return {
    ...drift,
    ...state,
    verdict: verdictOf(state, false),
    reasons: movementReasons(movement),
    now: { branch, commit: tip },
    range: range ?? { from: base, to: tip },
  };
}
