// Takes back what a job that failed, or was killed, has made. What anyone has used since is left alone.
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { causeOf } from '../../common/errors';
import { dataFolder } from '../../common/paths';
import { exactEntriesOf, isFolder, linkStatOf } from '../base/files';
import { removeIfEmpty } from '../base/new-files';
import { onDisk } from '../base/path-bytes';
import type { Notices } from '../desk/notices';
import { Repos } from '../repo/repos';
import { isIntact, worktreeAt } from '../repo/worktrees';
import { allRestored, migrateMarks } from '../tasks/store/old-marks';
import { TaskStore } from '../tasks/store/task-store';
import { CheckpointStore } from '../work/checkpoints/store';
import { Job, type Placing } from './job';
import { removeBranch, removeWorktreeRecord } from './writer/worktree';

/** A git that outlived us may still be writing there. */
const remove = (path: string): Promise<void> =>
  rm(onDisk(path), { recursive: true, force: true, maxRetries: 5 });

async function removeScratch({ id, record }: Job): Promise<void> {
  for (const path of record.scratch) if (basename(path).includes(id)) await remove(path);
}

function holdsNewerFile(path: string, time: number): boolean {
  const stats = linkStatOf(path);
  if (!stats?.isDirectory()) return stats !== null && stats.mtimeMs > time;
  return exactEntriesOf(path).some(({ name }) => holdsNewerFile(join(path, name), time));
}

async function wasUsed({ root, names, at }: Placing): Promise<boolean> {
  const worktree = worktreeAt(root);
  const repo = worktree && isIntact(worktree) && (await new Repos().open(worktree));
  const hasMoved = repo && repo.logs.ofHead(worktree).some(({ message }) => message.includes(':'));
  const entries = exactEntriesOf(root).filter(({ name }) => name !== '.git');
  return (
    Boolean(hasMoved) ||
    entries.some(({ name }) => !names.includes(name) || holdsNewerFile(join(root, name), at))
  );
}

async function undo(job: Job, keepsFiles: boolean): Promise<void> {
  const { placing, files, folders } = job.record;
  if (placing) {
    const { root, names, commonDir, earlier, hooks, branch } = placing;
    for (const name of keepsFiles ? [] : [...names, '.git']) await remove(join(root, name));
    await removeWorktreeRecord(commonDir, root, earlier);
    if (branch && isFolder(commonDir)) {
      const repo = await new Repos().forOnePass()({ key: commonDir, path: commonDir, name: '' }).load();
      await removeBranch({ root: commonDir, hooks, barredFilters: [] }, repo, branch);
    }
  }
  for (const path of job.objects.toReversed())
    await (isFolder(path) ? removeIfEmpty(path) : rm(path, { force: true }));
  for (const path of files) await rm(path, { force: true });
  for (const folder of folders) await removeIfEmpty(folder);
}

/** Its scratch goes first, which frees a full disk for the rest. */
async function finish(job: Job, notices: Notices, rest?: () => Promise<void>): Promise<void> {
  try {
    await removeScratch(job);
    await rest?.();
    await job.end(true);
  } catch (error) {
    await job.end(false);
    notices.add(
      `Some leftovers of a restore, import or export could not be removed: ${causeOf(error).replace(/\.$/, '')}. The next run tries again.`,
    );
  }
}

export async function withJob<T>(notices: Notices, work: (job: Job) => Promise<T>): Promise<T> {
  const job = Job.begin();
  try {
    const result = await work(job);
    await finish(job, notices);
    return result;
  } catch (error) {
    await finish(job, notices, () => undo(job, false));
    throw error;
  }
}

async function undoAbandoned(job: Job, notices: Notices): Promise<void> {
  const { placing, at } = job.record;
  if (!placing) return undo(job, false);
  const { root } = placing;
  const store = new CheckpointStore(dataFolder(), notices.add);
  migrateMarks(store, notices.add);
  const restored = allRestored(new TaskStore(store.db));
  if (restored.some((each) => each.root === root && Date.parse(each.at) >= at)) return;
  const isUsed = await wasUsed(placing);
  if (!isUsed || !linkStatOf(join(root, '.git'))) await undo(job, isUsed);
  if (isUsed)
    notices.add(
      `A restore into ${root} was interrupted. That folder has been used since, so it stays as it is.`,
    );
}

/** After a kill. It costs one look into a folder where there is nothing to do. */
export async function clearUp(notices: Notices): Promise<void> {
  for (const job of Job.abandoned(notices.add)) await finish(job, notices, () => undoAbandoned(job, notices));
}
