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
import type { Drift, Work } from '../model/drift';
import type { Handoff } from '../model/handoff';
import type { Obstacle } from '../model/obstacle';
import type { Entry } from '../tasks/entries';
import { repoProblems } from './repo-problems';

/** The outcome of checking one handoff against one folder. */
export interface Check {
  handoff: Handoff;
  folder: string | null;
  drift: Drift;
  problems: Problem[];
  /** Null until history has been searched, where that is needed. */
  work: Work | null;
  isMerged: boolean;
}

function outcome({ handoff, baseline, folder }: Entry, drift: Drift, problems: Problem[] = []): Check {
  return { handoff, folder, drift, problems, work: evidentWork(baseline, drift), isMerged: false };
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

export async function checkEntry(entry: Entry, context: DriftContext): Promise<Check> {
  const { handoff, baseline } = entry;
  const { worktree } = context.reader;
  if (handoff.defect) return hindered(entry, handoff.defect);
  try {
    const [drift, problems] = await Promise.all([
      baseline.branchWork
        ? branchDrift(baseline, baseline.branchWork, context)
        : checkoutDrift(baseline, context),
      repoProblems(entry, worktree),
    ]);
    return outcome(entry, drift, problems);
  } catch (error) {
    worktree.signal?.throwIfAborted();
    return failedCheck(entry, error);
  }
}

/** Adds what takes a search through history. A failure here leaves the verdict standing. */
export async function searchHistory(
  { baseline }: Entry,
  check: Check,
  context: DriftContext,
): Promise<Check> {
  const { tree, commit } = baseline;
  const { drift } = check;
  try {
    const work = check.work ?? (tree.kind === 'unknown' ? null : await followWork(tree, drift, context));
    // Merged commits do not make a handoff done while its uncommitted work is unaccounted for.
    const isSettled = tree.kind === 'unknown' || work?.fate === 'none' || work?.fate === 'committed';
    const isMerged =
      drift.branch === 'changed' &&
      isSettled &&
      (await mergedInto(baseline, commit && (drift.range?.from ?? null), context.reader)) !== null;
    return { ...check, work, isMerged };
  } catch (error) {
    context.reader.worktree.signal?.throwIfAborted();
    return { ...check, work: check.work ?? { fate: 'unknown', why: 'failed', cause: causeOf(error) } };
  }
}
