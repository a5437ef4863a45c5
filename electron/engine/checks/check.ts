import type { Problem } from '../../../shared/handoff';
import { causeOf } from '../../common/errors';
import { log, traceOf } from '../../common/log';
import { branchDrift } from '../drift/branch-work';
import type { DriftContext } from '../drift/context';
import { mergedInto } from '../drift/merged';
import { checkoutDrift, uncheckable } from '../drift/verdict';
import { evidentWork, followWork } from '../drift/work';
import { fileFormatOf } from '../formats';
import { GitError } from '../git/errors';
import { observedBaseline, type Baseline } from '../model/baseline';
import type { Drift } from '../model/drift';
import type { Handoff } from '../model/handoff';
import type { Obstacle } from '../model/obstacle';
import { isAccountedFor, unknownWork, type Work } from '../model/work';
import type { Snapshot } from '../snapshots/manifest';
import type { Entry } from '../tasks/entries';
import { repoProblems } from './repo-problems';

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
  isMerged: boolean;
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
  return { handoff, folder, baseline, drift, problems, work: evidentWork(baseline, drift), isMerged: false };
}

const hindered = (entry: Entry, obstacle: Obstacle): Check =>
  outcome(entry, uncheckable(entry.baseline, obstacle));

export function failedCheck(entry: Entry, error: unknown): Check {
  if (error instanceof GitError) return hindered(entry, error.fault);
  log(`A check in ${entry.folder} failed: ${traceOf(error)}`);
  return hindered(entry, { kind: 'check-failed', cause: causeOf(error) });
}

/** The outcome for an entry that gives git nothing to do, or else null. */
export function checkWithoutRepo(entry: Entry): Check | null {
  const { handoff, folder } = entry;
  if (handoff.isUnreadable)
    return hindered(entry, { kind: 'unreadable-file', problem: handoff.problems.at(-1)?.message ?? '' });
  if (folder) return null;
  return hindered(entry, fileFormatOf(handoff)?.repoSearch?.clue(handoff) ?? { kind: 'no-clue' });
}

export async function checkEntry(listed: Entry, context: DriftContext): Promise<Check> {
  const entry = withSnapshot(listed, context.snapshot);
  const { handoff, baseline } = entry;
  const { worktree } = context.reader;
  if (handoff.defect) return hindered(entry, handoff.defect);
  try {
    const [drift, problems] = await Promise.all([
      baseline.branchWork
        ? branchDrift(baseline, baseline.branchWork, context)
        : checkoutDrift(baseline, context),
      repoProblems(listed, worktree),
    ]);
    return outcome(entry, drift, problems);
  } catch (error) {
    worktree.signal?.throwIfAborted();
    return failedCheck(entry, error);
  }
}

/** Adds what takes a search through history. A failure here leaves the verdict standing. */
export async function searchHistory(check: Check, context: DriftContext): Promise<Check> {
  const { baseline, drift } = check;
  const { tree, commit } = baseline;
  try {
    const work = check.work ?? (await followWork(baseline, drift, context));
    // Merged commits do not make a handoff done while its uncommitted work is unaccounted for.
    const isSettled =
      tree.kind === 'unknown' ||
      (isAccountedFor(work) && (work.fate === 'none' || work.fate === 'committed'));
    const isMerged =
      drift.branch === 'changed' &&
      isSettled &&
      (await mergedInto(baseline, commit && (drift.range?.from ?? null), context.reader)) !== null;
    return { ...check, work, isMerged };
  } catch (error) {
    context.reader.worktree.signal?.throwIfAborted();
    return { ...check, work: check.work ?? unknownWork({ kind: 'failed', cause: causeOf(error) }) };
  }
}
