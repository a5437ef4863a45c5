// The verdict, the branch and the place of one task, in words.
import type { DriftView } from '../../../shared/detail';
import type { Gate } from '../../../shared/handoff';
import type { WhereaboutsView } from '../../../shared/whereabouts';
import type { Check } from '../check/check';
import { badgeOf, lossOf, mergedBranchOf, mergedInto } from '../check/standing';
import { pathId } from '../desk/places';
import type { Entry } from '../tasks/entry';
import { heldOpenSentence, mergedSummary, remoteClauses } from './wording/branch';
import { driftSummary, wordDrift } from './wording/drift';
import { whereaboutsSentence } from './wording/whereabouts';

export function rowSummaryOf(check: Check): string {
  const into = mergedInto(check);
  return into ? mergedSummary(mergedBranchOf(check), into) : driftSummary(check.drift);
}

export function driftViewOf(check: Check, gates: Gate[]): DriftView {
  // Nothing is safe to resume while later work is lost.
  const view = {
    ...wordDrift(check.drift, lossOf(check) === 'open' ? null : check.work, gates),
    badge: badgeOf(check),
  };
  return view.badge === 'merged' ? { ...view, summary: rowSummaryOf(check), advice: null } : view;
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
