import { join } from 'node:path';
import type { Problem } from '../../../shared/handoff';
import { causeOf } from '../../common/errors';
import { log, traceOf } from '../../common/log';
import { ancestorsOf, isInside } from '../../common/paths';
import { linkStatOf } from '../base/files';
import { fileFormatOf } from '../formats';
import { observedBaseline, type Baseline } from '../model/baseline';
import type { Merge, RemoteNews } from '../model/branch';
import type { Snapshot } from '../model/checkpoint';
import type { Drift } from '../model/drift';
import type { Handoff } from '../model/handoff';
import type { Obstacle } from '../model/obstacle';
import type { Staleness } from '../model/stale';
import type { Absence, Finish } from '../model/task';
import { unknownWork, type OwnRemoval, type Work } from '../model/work';
import { GitError } from '../repo/git/errors';
import { worktreeAt } from '../repo/worktrees';
import type { Entry } from '../tasks/entry';
import { withBranchRenamed } from '../tasks/locate/whereabouts';
import { absenceOutsideRepo } from '../tasks/out-of-sight';
import type { NotKept } from '../work/checkpoints/not-kept';
import { awayDrift, branchDrift } from './away';
import { mayBeAway } from './branch/check';
import { questionOf, type BranchFacts } from './branch/survey';
import { repoProblems } from './cited-files';
import type { CheckContext } from './context';
import { uncheckable, worktreeDrift } from './verdict';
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
  /** Newest first. Null until the checkpoints have been followed. */
  removals: OwnRemoval[] | null;
  /** What the last checkpoint of its worktree lacks. */
  notKept: NotKept | null;
  /** These three are null until the repo's branches have been surveyed. */
  branchFacts: BranchFacts | null;
  remote: RemoteNews | null;
  merge: Merge | null;
  /** Null until its files have been compared, which a closed task's are only on request. */
  stale: Staleness | null;
  /** Set where its work on a base branch has gone beyond the handoff, is pushed and leaves nothing over. */
  pushed: Extract<Finish, { kind: 'pushed' }> | null;
  /** Set where its file is out of sight. For one in a repo, the last stage tells why. */
  absence: Absence | null;
  /** For a session that was idle when the machine went down, whether uncommitted work of then still waits. */
  hasWorkLeft: boolean;
  /** Set once a change was seen that no check has caught up with. The verdict may not be shown then. */
  isOutdated?: boolean;
}

export interface Checked {
  entry: Entry;
  check: Check;
  /** For a check that was made just now, so that git is not asked the same again. */
  context?: CheckContext;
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

function outcome(entry: Entry, drift: Drift, problems: Problem[] = []): Check {
  const { handoff, baseline, folder, kept, revision } = entry;
  const work = evidentWork(baseline, drift);
  return {
    handoff,
    folder,
    baseline,
    drift,
    problems,
    work,
    removals: null,
    notKept: null,
    branchFacts: null,
    remote: null,
    merge: null,
    stale: null,
    pushed: null,
    hasWorkLeft: false,
    absence:
      kept && !handoff.session
        ? revision.repoPath
          ? { kind: 'missing' }
          : absenceOutsideRepo(entry)
        : handoff.foundIn === 'kept'
          ? { kind: 'temp-cleared' }
          : null,
  };
}

const hindered = (entry: Entry, obstacle: Obstacle): Check =>
  outcome(entry, uncheckable(entry.baseline, obstacle));

export function failedCheck(entry: Entry, error: unknown): Check {
  if (error instanceof GitError) return hindered(entry, error.fault);
  log(`A check in ${entry.folder} failed: ${traceOf(error)}`);
  return hindered(entry, { kind: 'check-failed', cause: causeOf(error) });
}

/** Such as one above several repos. A folder whose .git is damaged is for git to judge. */
const liesInPlainFolder = ({ handoff: { path }, worktree }: Entry, folder: string): boolean =>
  !worktree &&
  path !== null &&
  isInside(path, folder) &&
  !ancestorsOf(folder).some((each) => linkStatOf(join(each, '.git')));

/** The outcome for an entry that gives git nothing to do, or else null. */
export function checkWithoutRepo(entry: Entry): Check | null {
  const { handoff, folder, whereabouts } = entry;
  if (handoff.isUnreadable)
    return hindered(entry, { kind: 'unreadable-file', problem: handoff.problems.at(-1)?.message ?? '' });
  const { clones } = whereabouts;
  if (folder && clones.length > 1) return hindered(entry, { kind: 'several-clones', folder, clones });
  if (folder) return liesInPlainFolder(entry, folder) ? hindered(entry, { kind: 'lies-in-no-repo' }) : null;
  return hindered(entry, fileFormatOf(handoff)?.repoSearch?.clue(handoff) ?? { kind: 'no-clue' });
}

/** With its snapshot, whose branch may have been renamed too. */
export function entryToCheck(listed: Entry, { snapshot, reader }: CheckContext): Entry {
  const entry = withSnapshot(listed, snapshot);
  return { ...entry, baseline: withBranchRenamed(entry.baseline, reader.repo) };
}

function obstacleOf({ handoff, baseline, whereabouts }: Entry): Obstacle | null {
  const { isWorktreeKnown, worktrees, isWithoutWorktree } = whereabouts;
  if (handoff.guards) return { kind: 'no-handoff' };
  if (handoff.defect) return handoff.defect;
  // We observe a tree only while it is certain which one that is.
  if (!isWorktreeKnown && baseline.tree.kind !== 'observed')
    return { kind: 'which-worktree', worktrees: worktrees.length };
  const hasNothingElse = isWithoutWorktree && !baseline.branch && !baseline.branchWork;
  return hasNothingElse ? { kind: 'worktree-removed' } : null;
}

async function driftOf({ baseline, whereabouts }: Entry, context: CheckContext): Promise<Drift> {
  if (baseline.branchWork) return branchDrift(baseline, baseline.branchWork, context);
  if (!mayBeAway(baseline, context)) return worktreeDrift(baseline, context);
  const question = questionOf(baseline, whereabouts, context.reader.ownBranch);
  const facts = await context.survey.factsOf(question);
  // A branch that only the snapshot names is not followed to another worktree.
  const isElsewhere = facts.worktree && worktreeAt(facts.worktree) && !whereabouts.isWithoutWorktree;
  return isElsewhere
    ? worktreeDrift(baseline, context)
    : awayDrift(baseline, question.branch, facts, context);
}

export async function checkEntry(listed: Entry, context: CheckContext): Promise<Check> {
  const entry = entryToCheck(listed, context);
  const { reader } = context;
  const obstacle = obstacleOf(entry);
  if (obstacle) return hindered(entry, obstacle);
  try {
    const [drift, problems] = await Promise.all([driftOf(entry, context), repoProblems(listed, reader)]);
    const { renamedFrom: from, branch: to, accepted } = entry.baseline;
    const renamed = from && to ? [{ kind: 'renamed', from, to } as const] : [];
    return outcome(
      entry,
      {
        ...drift,
        caveats: [
          ...renamed,
          ...(accepted ? [{ kind: 'accepted', ...accepted } as const] : []),
          ...drift.caveats,
        ],
      },
      problems,
    );
  } catch (error) {
    reader.signal?.throwIfAborted();
    return failedCheck(entry, error);
  }
}

/** Adds the fate of the work, which takes a search through history. A failure here leaves the verdict standing. */
export async function withWork(entry: Entry, check: Check, context: CheckContext): Promise<Check> {
  try {
    return check.work ? check : { ...check, work: await followWork(entry, check, context) };
  } catch (error) {
    context.reader.signal?.throwIfAborted();
    return { ...check, work: unknownWork({ kind: 'failed', cause: causeOf(error) }) };
  }
}
