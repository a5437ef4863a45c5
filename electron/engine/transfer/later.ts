// The work that a task has gained since its handoff.
import type { Checked } from '../check/check';
import { unlessUntrusted } from '../check/keep';
import type { Desk } from '../desk/desk';
import { CheckpointStore } from '../work/checkpoints/store';
import { takeCheckpoint } from '../work/checkpoints/take';
import { readWork, type Gathered } from './gather';
import type { PackedTask } from './task';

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

/** Null where there is none. Adds the bytes of its files to the gathered contents. */
export async function laterWorkOf(
  desk: Desk,
  { check: { drift } }: Checked,
  gathered: Gathered,
): Promise<Later | null> {
  const { task, reader } = gathered;
  const commit = drift.now?.commit;
  if (!commit || (drift.verdict === 'in-sync' && task.work && commit === task.commit)) return null;
  const isHere = !drift.isAway && drift.branch !== 'changed' && commit === reader.head;
  if (!isHere && !drift.isAway && !drift.branchWork) return null;
  const work = await workNow(desk, commit, isHere, gathered).catch(unlessUntrusted);
  const left = new Map(task.work?.files.map(({ path, hash }) => [path, hash]));
  const files = work?.files.filter(({ path, hash }) => left.get(path) !== hash).length ?? 0;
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
