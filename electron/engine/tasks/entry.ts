import { isDeepStrictEqual } from 'node:util';
import type { AnsweredQuestion, Recorded, State } from '../../../shared/handoff';
import type { Mark } from '../base/store/states';
import type { Baseline } from '../model/baseline';
import { timeOf, type Handoff } from '../model/handoff';
import { firstWorktreeOf, type Worktree } from '../repo/worktrees';
import type { Located } from './locate/whereabouts';

/** One line of the list: a handoff with its repo, its worktree and its state. */
export interface Entry extends Located {
  id: string;
  handoff: Handoff;
  baseline: Baseline;
  markKey: string;
  mark: Mark | undefined;
  state: State;
  supersededBy: string | null;
  isPinned: boolean;
}

/** Its repo may be at hand though its own worktree is not, as on a drive that is away. */
export const anyWorktreeOf = ({ worktree, repo }: Entry): Worktree | null =>
  worktree ?? (repo && firstWorktreeOf(repo));

export const newestFirst = (a: Entry, b: Entry): number =>
  timeOf(b.handoff) - timeOf(a.handoff) ||
  b.handoff.savedAt - a.handoff.savedAt ||
  ((b.handoff.path ?? '') < (a.handoff.path ?? '') ? -1 : 1);

/** The root of the task's worktree. */
export const worktreeRootOf = ({ worktree, whereabouts }: Entry): string | null =>
  whereabouts.isWithoutWorktree ? null : (worktree?.root ?? null);

/** A branch that was noted too early gives way to the one that the worktree's log shows. */
export function recordedOf({ handoff: { recorded, branchSeenAt }, baseline, whereabouts }: Entry): Recorded {
  const branch = whereabouts.restoration?.branches?.recorded ?? baseline.renamedFrom ?? baseline.branch;
  return branchSeenAt ? { ...recorded, branch } : recorded;
}

export const questionsOf = ({ handoff, mark }: Entry): AnsweredQuestion[] =>
  handoff.openQuestions.map((asked) => ({
    ...asked,
    answer: mark?.answers?.find(({ question }) => question === asked.text)?.answer ?? null,
  }));

export const noteOf = ({ mark }: Entry): string | null => mark?.note || null;

export const isSnoozed = ({ mark }: Entry): boolean => Date.parse(mark?.snoozedUntil ?? '') > Date.now();

export function touchedAt({ handoff, mark }: Entry): number {
  const byUser = [mark?.resumedAt, mark?.touchedAt, mark?.snoozedUntil, mark?.restored?.at];
  const saved = handoff.committedAt ?? handoff.savedAt;
  return Math.max(timeOf(handoff), saved, ...byUser.map((time) => (time && Date.parse(time)) || 0));
}

export function isSameEntry(a: Entry, b: Entry | undefined): boolean {
  return (
    a.handoff === b?.handoff &&
    a.folder === b.folder &&
    a.repo?.key === b.repo?.key &&
    a.baseline.branch === b.baseline.branch &&
    a.state === b.state &&
    a.supersededBy === b.supersededBy &&
    a.isPinned === b.isPinned &&
    isDeepStrictEqual(a.whereabouts, b.whereabouts) &&
    isDeepStrictEqual(a.mark, b.mark)
  );
}
