// The work that a task has gained since its handoff.
import type { Checked } from '../check/check';
import { unlessUntrusted } from '../check/snapshots';
import { shownAlarm } from '../check/standing';
import type { Desk } from '../desk/desk';
import { changedBetween } from '../repo/diff';
import { isSameFile } from '../work/checkpoints/file-state';
import { CheckpointStore } from '../work/checkpoints/store';
import { takeCheckpoint } from '../work/checkpoints/take';
import { readWork, type Gathered } from './gather';
import { pathsOf, type PackedTask, type WorkFile } from './task';

export interface Later {
  commit: string;
  work: PackedTask['work'];
  /** How many commits the handoff's lacks, and how many uncommitted files differ from its. */
  commits: number;
  files: number;
}

/** Of the worktree where the task is checked out. A parked one has only what its branch holds. */
async function workNow(
  desk: Desk,
  commit: string,
  isHere: boolean,
  { context, contents }: Gathered,
): Promise<Later['work']> {
  const { reader, isHandoffPath } = context;
  if (!isHere) return { commit, files: [], omitted: 0 };
  const store = new CheckpointStore(null, desk.notices.add);
  const now = await takeCheckpoint(reader, store, 'check');
  return readWork(
    { ...now, files: now.files.filter(({ path }) => !isHandoffPath(path)) },
    store,
    reader.root,
    contents,
  );
}

/** The handoff's files that were deleted or reverted since. What is committed, stashed or lost is no later work. */
async function takenBack(
  { entry, check }: Checked,
  { task, reader, context }: Gathered,
  { commit, files }: NonNullable<Later['work']>,
): Promise<WorkFile[]> {
  const elsewhere = new Set(
    pathsOf([
      ...files,
      ...(await changedBetween(reader, task.commit, commit)),
      ...(check.work?.files.filter(({ fate }) => fate === 'stashed') ?? []),
      ...(shownAlarm(entry, check)?.files ?? []),
    ]),
  );
  return task.work?.files.filter(({ path }) => !elsewhere.has(path) && !context.isHandoffPath(path)) ?? [];
}

/** Null where there is none. Adds the bytes of its files to the gathered contents. */
export async function laterWorkOf(desk: Desk, checked: Checked, gathered: Gathered): Promise<Later | null> {
  const { drift } = checked.check;
  const { task, reader } = gathered;
  const commit = drift.now?.commit;
  if (!commit || (drift.verdict === 'in-sync' && task.work && commit === task.commit)) return null;
  const isHere = !drift.isAway && drift.branch !== 'changed' && commit === reader.head;
  if (!isHere && !drift.isAway && !drift.branchWork) return null;
  const work = await workNow(desk, commit, isHere, gathered).catch(unlessUntrusted);
  const left = new Map(task.work?.files.map((file) => [file.path, file]));
  const changed = (work?.files ?? []).filter((file) => {
    const then = left.get(file.path);
    return !then || !isSameFile(then, file);
  });
  const files = changed.length + (work && isHere ? (await takenBack(checked, gathered, work)).length : 0);
  const commits = (await reader.repo.apart(task.commit, commit))?.ahead ?? 0;
  return commits + files > 0 ? { commit, work, commits, files } : null;
}

export const withLater = ({ task, ...rest }: Gathered, { commit, work }: Later): Gathered => ({
  ...rest,
  task: {
    ...task,
    commit,
    work,
    left: task.work,
    isAccepted: undefined,
    hasOwnCommits:
      task.hasOwnCommits ||
      (task.branch !== null && !rest.reader.repo.isShared(task.branch) && commit !== task.commit),
    seenAt: Date.now(),
  },
});
