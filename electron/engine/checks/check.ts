import type { Drift, Problem, Work } from '../../../shared/handoff';
import type { Entry } from '../tasks/entries';
import { uncheckable } from '../drift/verdict';
import type { WorktreeReader } from '../git/worktree-reader';
import { mergedInto } from '../drift/merged';
import { evidentWork, followWork, unknownWork } from '../drift/work';
import { GitError } from '../git/errors';
import { sourceOf } from '../formats';
import type { Handoff } from '../formats/format';
import { causeOf } from '../../common/errors';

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

function outcome({ handoff, folder }: Entry, drift: Drift, problems: Problem[] = []): Check {
  return { handoff, folder, drift, problems, work: evidentWork(handoff, drift), isMerged: false };
}

export function failedCheck(entry: Entry, error: unknown): Check {
  if (!(error instanceof GitError))
    return outcome(
      entry,
      uncheckable(entry.handoff, `The check failed: ${causeOf(error)}`, 'Refresh to try again.'),
    );
  const action =
    error.fault === 'untrusted'
      ? 'trust'
      : error.fault === 'no-repo' || error.fault === 'bare'
        ? 'locate'
        : null;
  return outcome(entry, uncheckable(entry.handoff, error.summary, error.fix, action));
}

/** The outcome for an entry that gives git nothing to do, or else null. */
export function checkWithoutRepo(entry: Entry): Check | null {
  const { handoff, folder } = entry;
  if (handoff.isUnreadable)
    return outcome(
      entry,
      uncheckable(handoff, 'The file cannot be read', handoff.problems.at(-1)?.message ?? ''),
    );
  if (folder) return null;
  const summary = sourceOf(handoff).whyUnplaced?.(handoff) ?? 'The handoff names no repo';
  return outcome(
    entry,
    uncheckable(handoff, summary, 'Locate its repo, or add the repo in Settings.', 'locate'),
  );
}

export async function checkEntry(entry: Entry, reader: WorktreeReader): Promise<Check> {
  try {
    const { drift, problems } = await sourceOf(entry.handoff).check(entry.handoff, reader);
    return outcome(entry, drift, problems);
  } catch (error) {
    return failedCheck(entry, error);
  }
}

/** Adds what takes a search through history. A failure here leaves the verdict standing. */
export async function deepen(check: Check, reader: WorktreeReader): Promise<Check> {
  const { handoff, drift } = check;
  try {
    const work = check.work ?? (await followWork(handoff, drift, reader));
    // Merged commits do not make a handoff done while its uncommitted work is unaccounted for.
    const isSettled = work.fate === 'none' || work.fate === 'committed' || !handoff.recorded.fingerprint;
    const isMerged =
      drift.branch === 'changed' &&
      isSettled &&
      (await mergedInto(handoff, handoff.recorded.commit ? (drift.range?.from ?? null) : null, reader)) !==
        null;
    return { ...check, work, isMerged };
  } catch (error) {
    return {
      ...check,
      work: check.work ?? unknownWork(`The uncommitted work could not be followed: ${causeOf(error)}`),
    };
  }
}
