// The verdict, the branch and the place of one task, in words.
import type { DriftView } from '../../../shared/detail';
import type { Gate } from '../../../shared/handoff';
import type { WhereaboutsView } from '../../../shared/whereabouts';
import type { Check } from '../check/check';
import { badgeOf, finishOf, lossOf, mergedInto, staleOf } from '../check/standing';
import { pathId } from '../desk/places';
import type { Entry } from '../tasks/entry';
import { heldOpenSentence, remoteClauses } from './wording/branch';
import { driftClauses, driftSummary, wordDrift } from './wording/drift';
import { absenceSummary, finishSummary } from './wording/task';
import { whereaboutsSentence } from './wording/whereabouts';

export function rowSummaryOf(check: Check): string {
  const { absence, drift } = check;
  const finish = finishOf(check);
  if (finish) return finishSummary(finish);
  if (!absence || absence.kind === 'other-branch' || drift.obstacle)
    return driftSummary(drift, staleOf(check));
  return [absenceSummary(absence), ...driftClauses(drift.reasons, staleOf(check))].join('; ');
}

export function driftViewOf(check: Check, gates: Gate[]): DriftView {
  // Nothing is safe to resume while later work is lost.
  const view = {
    ...wordDrift(check.drift, lossOf(check) === 'open' ? null : check.work, staleOf(check), gates),
    badge: badgeOf(check),
  };
  const isOwn = view.badge !== 'finished' && !check.absence;
  return isOwn ? view : { ...view, summary: rowSummaryOf(check), advice: null };
}

export function branchNewsOf(check: Check | null): string[] {
  return [
    ...(check?.merge && !mergedInto(check) ? [heldOpenSentence(check.merge)] : []),
    ...remoteClauses(check?.remote ?? null).map((clause) => `${clause}.`),
  ];
}

export function whereaboutsOf({ whereabouts, worktree, baseline }: Entry): WhereaboutsView {
  const { relocation, choice, worktrees, isWorktreeKnown } = whereabouts;
  const root = worktree?.root ?? null;
  return {
    sentence: whereaboutsSentence(whereabouts, root, baseline.branch),
    hasNewBranch: Boolean(whereabouts.restoration?.branches),
    canLocate: choice !== null || relocation?.kind === 'by-commit' || relocation?.kind === 'moved',
    choice: choice && pathId(choice.from),
    worktrees: worktrees.map((path) => ({
      id: pathId(path),
      path,
      isChosen: isWorktreeKnown && path === root,
    })),
  };
}

/** Why the user cannot say that the repo is fine as it is, or null if they can. */
export function whyNotAccept(check: Check): string | null {
  const { verdict, reasons } = check.drift;
  if (verdict !== 'needs-decision' || finishOf(check)) return `It needs no decision: ${rowSummaryOf(check)}.`;
  const isMidway = reasons.some(({ kind }) => kind === 'operation' || kind === 'unmerged');
  if (isMidway) return `${rowSummaryOf(check)}. Finish or abort that first.`;
  return reasons.some(({ kind }) => kind === 'ref-missing')
    ? `${rowSummaryOf(check)}. Fetch it first.`
    : null;
}
