import { isDeepStrictEqual } from 'node:util';
import type { AnsweredQuestion, Recorded, State } from '../../../shared/handoff';
import { isSameOnceMasked } from '../../common/secrets';
import { snapshotKey, type Baseline } from '../model/baseline';
import { timeOf, type Handoff } from '../model/handoff';
import type { Mark, Revision } from '../model/task';
import { firstWorktreeOf, type Worktree } from '../repo/worktrees';
import type { CheckpointStore } from '../work/checkpoints/store';
import type { Located } from './locate/whereabouts';
import type { Kept } from './store/kept';

/** One revision of a task, with its repo, its worktree and its state. The task's latest is its row, and the others fold under that. */
export interface Entry extends Located {
  id: string;
  handoff: Handoff;
  baseline: Baseline;
  revision: Revision;
  /** The task's and the revision's together. */
  mark: Mark;
  /** Set where its file is out of sight. `copy` is the path of ours, where we have one. */
  kept: (Kept & { copy: string | null; isOverwritten: boolean }) | null;
  /** The keys of the snapshots of the task's earlier revisions, the latest first. */
  earlierSnapshots: string[];
  /** For a session that began from one of our prompts, the handoff that it was given. */
  begunFrom: Entry | null;
  state: State;
  supersededBy: string | null;
}

/** Its repo may be at hand though its own worktree is not, as on a drive that is away. */
export const anyWorktreeOf = ({ worktree, repo }: Entry): Worktree | null =>
  worktree ?? (repo && firstWorktreeOf(repo));

export const newestFirst = (a: Pick<Entry, 'handoff'>, b: Pick<Entry, 'handoff'>): number =>
  timeOf(b.handoff) - timeOf(a.handoff) ||
  b.handoff.savedAt - a.handoff.savedAt ||
  ((b.handoff.path ?? '') < (a.handoff.path ?? '') ? -1 : 1);

/** The root of the task's worktree. */
export const worktreeRootOf = ({ worktree, whereabouts }: Entry): string | null =>
  whereabouts.isWithoutWorktree ? null : (worktree?.root ?? null);

/** A branch that was noted too early gives way to the one that the worktree's log shows. */
export function recordedOf({
  handoff: { recorded, branchSeenAt, session },
  baseline,
  whereabouts,
}: Entry): Recorded {
  const branch = whereabouts.restoration?.branches?.recorded ?? baseline.renamedFrom ?? baseline.branch;
  return branchSeenAt || session ? { ...recorded, branch } : recorded;
}

export const questionsOf = ({ handoff, begunFrom, mark }: Entry): AnsweredQuestion[] =>
  (begunFrom?.handoff ?? handoff).openQuestions.map((asked) => ({
    ...asked,
    answer: mark.answers?.findLast(({ question }) => isSameOnceMasked(question, asked.text))?.answer ?? null,
  }));

export const noteOf = ({ mark }: Entry): string | null => mark.note || null;

export const isSnoozed = ({ mark }: Entry): boolean => Date.parse(mark.snoozedUntil ?? '') > Date.now();

export function touchedAt({ handoff, mark }: Entry): number {
  const byUser = [mark.resumedAt, mark.touchedAt, mark.snoozedUntil, mark.restored?.at];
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
    a.revision.task === b.revision.task &&
    a.kept?.copy === b.kept?.copy &&
    a.kept?.isOverwritten === b.kept?.isOverwritten &&
    a.begunFrom?.handoff === b.begunFrom?.handoff &&
    isDeepStrictEqual(a.whereabouts, b.whereabouts) &&
    isDeepStrictEqual(a.mark, b.mark)
  );
}

/** A file that exists and has its text: its own, or our copy. */
export const readablePathOf = ({ kept, handoff }: Entry): string | null => (kept ? kept.copy : handoff.path);

/** Its file was deleted on purpose, which ends a task unless the user has reopened it. */
export const isClosedByDeletion = ({ kept, revision }: Entry): boolean =>
  kept !== null && revision.gone?.how === 'deleted' && revision.mark.doneAt === undefined;

/** Whether its work is followed, so that a loss would show. */
export const isGuarded = (
  { state, baseline, earlierSnapshots, handoff: { guards } }: Entry,
  store: CheckpointStore,
): boolean =>
  guards
    ? store.isAtStake(guards.root)
    : state !== 'done' && store.pointers.has(snapshotKey(baseline), ...earlierSnapshots);
