import { join } from 'node:path';
import type { Problem } from '../../../shared/handoff';
import { causeOf } from '../../common/errors';
import { log, traceOf } from '../../common/log';
import { ancestorsOf, isInside } from '../../common/paths';
import { linkStatOf } from '../base/files';
import { fileFormatOf } from '../formats';
import { observedBaseline, type Baseline } from '../model/baseline';
import type { Merge, RemoteNews } from '../model/branch';
import type { Drift } from '../model/drift';
import type { Handoff } from '../model/handoff';
import type { Obstacle } from '../model/obstacle';
import { unknownWork, type Work } from '../model/work';
import { GitError } from '../repo/git/errors';
import { checkoutAt } from '../repo/worktrees';
import type { Entry } from '../tasks/entry';
import { withBranchRenamed } from '../tasks/locate/whereabouts';
import type { Snapshot } from '../work/snapshots/manifest';
import { awayDrift, branchDrift } from './away';
import { mayBeAway, questionOf, type CheckContext } from './branch/check';
import type { BranchFacts } from './branch/survey';
import { repoProblems } from './cited-files';
import type { DriftContext } from './context';
import { checkoutDrift, uncheckable } from './verdict';
import { evidentWork, followWork } from './work';

/** The outcome of checking one handoff against one folder. */
export interface Check {
  handoff: Handoff;
  folder: string | null;
  /** The entry's own, with what its snapshot adds. */
  baseline: Baseline;
  drift: Drift;
  problems: Problem[];
  /** Null until history has been searched, where that is needed. */
  work: Work | null;
  /** These three are null until the repo's branches have been surveyed. */
  branchFacts: BranchFacts | null;
  remote: RemoteNews | null;
  merge: Merge | null;
  /** Set once a change was seen that no check has caught up with. The verdict may not be shown then. */
  isOutdated?: boolean;
}

/** The entry with what its snapshot adds to its baseline: the tree that we observed, or files in a submodule. */
export function withSnapshot(entry: Entry, snapshot: () => Snapshot | null): Entry {
  const { baseline } = entry;
  const { tree } = baseline;
  const seen = tree.kind === 'unknown' || tree.isClean ? snapshot() : null;
  if (!seen) return entry;
  const isClean = seen.files.length + seen.omitted === 0;
  if (tree.kind !== 'unknown') return { ...entry, baseline: { ...baseline, tree: { ...tree, isClean } } };
  return seen.observation
    ? { ...entry, baseline: observedBaseline(baseline, seen.observation, isClean) }
    : entry;
}

function outcome({ handoff, baseline, folder }: Entry, drift: Drift, problems: Problem[] = []): Check {
  const work = evidentWork(baseline, drift);
  return { handoff, folder, baseline, drift, problems, work, branchFacts: null, remote: null, merge: null };
}

const hindered = (entry: Entry, obstacle: Obstacle): Check =>
  outcome(entry, uncheckable(entry.baseline, obstacle));

export function failedCheck(entry: Entry, error: unknown): Check {
  if (error instanceof GitError) return hindered(entry, error.fault);
  log(`A check in ${entry.folder} failed: ${traceOf(error)}`);
  return hindered(entry, { kind: 'check-failed', cause: causeOf(error) });
}

/** Such as one above several repos. A folder whose .git is damaged is for git to judge. */
const liesInPlainFolder = ({ handoff: { path }, checkout }: Entry, folder: string): boolean =>
  !checkout &&
  path !== null &&
  isInside(path, folder) &&
  !ancestorsOf(folder).some((each) => linkStatOf(join(each, '.git')));

/** The outcome for an entry that gives git nothing to do, or else null. */
export function checkWithoutRepo(entry: Entry): Check | null {
  const { handoff, folder, placement } = entry;
  if (handoff.isUnreadable)
    return hindered(entry, { kind: 'unreadable-file', problem: handoff.problems.at(-1)?.message ?? '' });
  const { clones } = placement;
  if (folder && clones.length > 1) return hindered(entry, { kind: 'several-clones', folder, clones });
  if (folder) return liesInPlainFolder(entry, folder) ? hindered(entry, { kind: 'lies-in-no-repo' }) : null;
  return hindered(entry, fileFormatOf(handoff)?.repoSearch?.clue(handoff) ?? { kind: 'no-clue' });
}

/** With its snapshot, whose branch may have been renamed too. */
export function entryToCheck(listed: Entry, { snapshot, survey }: CheckContext): Entry {
  const entry = withSnapshot(listed, snapshot);
  return { ...entry, baseline: withBranchRenamed(entry.baseline, survey.logs) };
}

function obstacleOf({ handoff, baseline, placement }: Entry): Obstacle | null {
  const { isWorktreeKnown, worktrees, isWithoutWorktree } = placement;
  if (handoff.defect) return handoff.defect;
  // We observe a tree only while it is certain which one that is.
  if (!isWorktreeKnown && baseline.tree.kind !== 'observed')
    return { kind: 'which-worktree', worktrees: worktrees.length };
  const hasNothingElse = isWithoutWorktree && !baseline.branch && !baseline.branchWork;
  return hasNothingElse ? { kind: 'worktree-removed' } : null;
}

async function driftOf({ baseline, placement }: Entry, context: CheckContext): Promise<Drift> {
  if (baseline.branchWork) return branchDrift(baseline, baseline.branchWork, context);
  if (!mayBeAway(baseline, context)) return checkoutDrift(baseline, context);
  const question = questionOf(baseline, placement, context.branchHere);
  const facts = await context.survey.factsOf(question);
  // A branch that only the snapshot names is not followed to another worktree.
  const isElsewhere = facts.worktree && checkoutAt(facts.worktree) && !placement.isWithoutWorktree;
  return isElsewhere
    ? checkoutDrift(baseline, context)
    : awayDrift(baseline, question.branch, facts, context);
}

export async function checkEntry(listed: Entry, context: CheckContext): Promise<Check> {
  const entry = entryToCheck(listed, context);
  const { worktree } = context.reader;
  const obstacle = obstacleOf(entry);
  if (obstacle) return hindered(entry, obstacle);
  try {
    const [drift, problems] = await Promise.all([driftOf(entry, context), repoProblems(listed, worktree)]);
    const { formerBranch: from, branch: to } = entry.baseline;
    const renamed = from && to ? [{ kind: 'renamed', from, to } as const] : [];
    return outcome(entry, { ...drift, caveats: [...renamed, ...drift.caveats] }, problems);
  } catch (error) {
    worktree.signal?.throwIfAborted();
    return failedCheck(entry, error);
  }
}

/** Adds the fate of the work, which takes a search through history. A failure here leaves the verdict standing. */
export async function withWork(check: Check, context: DriftContext): Promise<Check> {
  try {
    return check.work ? check : { ...check, work: await followWork(check, context) };
  } catch (error) {
    context.reader.worktree.signal?.throwIfAborted();
    return { ...check, work: unknownWork({ kind: 'failed', cause: causeOf(error) }) };
  }
}
