// Makes the worktree. All that is slow or may fail happens aside, and the repo gains its part in one short step.
import { mkdir, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ancestorsOf } from '../../common/paths';
import { entriesOf, exactEntriesOf, isFolder, realPath } from '../base/files';
import { isDiskFull, missingFolders, withScratch } from '../base/new-files';
import type { Start } from '../model/restore';
import { GitError } from '../repo/git/errors';
import { build, prepare, type Built } from './build';
import { SCRATCH_PREFIX, type Job } from './job';
import { checkPaths } from './paths';
import type { Plan } from './plan';
import { Quarantine, quarantineIn } from './writer/quarantine';
import type { WriteTarget } from './writer/run';
import { checkUsable } from './writer/usable';
import { addBranch, addWorktree, worktreeRecords } from './writer/worktree';

/** A branch's first log entry tells whether the commits that it starts with are its own, and so can be merged. */
const logMessage = ({ task }: Plan, { commit }: Start, { id }: Job): string =>
  `${task.hasOwnCommits ? 'branch: Restored at' : 'branch: Created from'} ${commit} (handoff-desk ${id})`;

const MAX_BACK_OFF_MS = 50;

const notOurs = (root: string): Error => new Error(`something else is writing to ${root}`);

/** Makes `hidden` the only entry of `root`. Two that meet there both step back, and the first to return has it. */
async function claim(root: string, hidden: string): Promise<void> {
  while (entriesOf(root).length === 0) {
    await mkdir(hidden, { recursive: true });
    if (entriesOf(root).length === 1) return;
    await rmdir(hidden);
    await sleep(Math.random() * MAX_BACK_OFF_MS);
  }
  throw notOurs(root);
}

/** Refuses what `makeWorktree` would refuse before its checkout. It writes nothing to the repo, and leaves nothing. */
export async function rehearseWorktree(
  plan: Plan,
  start: Start,
  root: string,
  job: Job,
  signal: AbortSignal,
): Promise<void> {
  const { reader, barredFilters } = plan;
  checkPaths(plan.task);
  const probe = join(ancestorsOf(root).find(isFolder) ?? root, job.scratchName);
  await job.note({ scratch: [probe] });
  await withScratch((scratch) => {
    const at = { root: realPath(scratch), hooks: reader.config.hooks, barredFilters, signal };
    return prepare(plan, start, new Quarantine(at, reader.gitDir, join(at.root, 'objects')), { root, probe });
  });
}

export async function makeWorktree(
  plan: Plan,
  start: Start,
  root: string,
  job: Job,
  signal: AbortSignal,
): Promise<Built> {
  const { reader, barredFilters } = plan;
  const { gitDir, config } = reader;
  const commonDir = reader.repo.key;
  checkPaths(plan.task);
  const hidden = join(root, job.scratchName);
  const [tree, objects] = [join(hidden, 'tree'), quarantineIn(commonDir, job.id)];
  await job.note({ scratch: [hidden, objects], folders: missingFolders(root) });
  await claim(root, hidden);
  await mkdir(tree);

  const at: WriteTarget = { root: reader.root, hooks: config.hooks, barredFilters };
  const quarantine = new Quarantine({ ...at, root: tree, signal }, gitDir, objects);
  const built = await build(plan, start, { quarantine, tree, root, signal }).catch(async (error: unknown) => {
    // Git does not say why it could not write a file.
    const isUnwritten = error instanceof GitError && error.call?.stderr.includes('unable to write');
    throw isUnwritten && (await isDiskFull(tree)) ? new Error('the disk is full', { cause: error }) : error;
  });

  // From here on nothing is cancelled, since a git that is killed leaves its locks behind.
  signal.throwIfAborted();
  if (entriesOf(root).some(({ name }) => !name.startsWith(SCRATCH_PREFIX))) throw notOurs(root);
  const branch = start.isNewBranch
    ? { name: start.branch, commit: start.commit, message: logMessage(plan, start, job) }
    : null;
  const names = exactEntriesOf(tree).map(({ name }) => name);
  const earlier = worktreeRecords(commonDir);
  await job.note({
    placing: { at: Date.now() + 1, root, names, commonDir, earlier, hooks: config.hooks, branch },
  });
  await quarantine.release((path) => job.objects.push(path));
  if (branch) await addBranch(at, branch);
  await addWorktree(
    at,
    { folder: root, ...start },
    { tree, index: quarantine.index, scratch: join(hidden, 'record') },
  );
  await checkUsable(root, reader);
  return built;
}
