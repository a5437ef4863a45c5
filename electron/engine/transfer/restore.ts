// Carries a plan out: all of it, or none.
import { DeskError } from '../../../shared/api/errors';
import { causeOf } from '../../common/errors';
import { NotSavedError } from '../base/store/write';
import type { Checked } from '../check/check';
import { checkAndRecord } from '../check/stages';
import type { Desk } from '../desk/desk';
import type { Lacking, Start } from '../model/restore';
import { GitError } from '../repo/git/errors';
import { wordFault } from '../repo/git/faults';
import { AFTER_RESTORE } from '../tasks/catalog';
import { adopt } from './adopt';
import { checkFolder } from './folder';
import type { Job } from './job';
import { makeWorktree, rehearseWorktree } from './make';
import type { Plan } from './plan';
import { withJob } from './undo';

export interface Outcome extends Lacking {
  /** The one that lists it now. */
  desk: Desk;
  checked: Checked;
}

function causeOfFailure(error: unknown): string {
  if (error instanceof NotSavedError) return error.message;
  if (!(error instanceof GitError)) return causeOf(error);
  const { stderr = '', args = [] } = error.call ?? {};
  if (/No space left|Out of diskspace|quota exceeded/i.test(stderr)) return 'the disk is full';
  if (/promisor|lazy fetch/.test(stderr))
    return 'this partial clone lacks files of that commit, and we never fetch. Check the commit out once';
  const cause = error.fault.kind === 'git-failed' ? error.fault.cause : wordFault(error.fault).summary;
  return args[0] === 'index-pack'
    ? `git refuses the commits in the file (${cause})`
    : `git failed (${cause})`;
}

/** If `work` fails, all that it has made is taken back. */
async function attempt<T>(
  plan: Plan,
  root: string,
  signal: AbortSignal,
  work: (job: Job) => Promise<T>,
): Promise<T> {
  await checkFolder(root, plan.repo, signal);
  return withJob(plan.desk.notices, work).catch((error: unknown) => {
    signal.throwIfAborted();
    throw new DeskError('not-saved', `Nothing was made: ${causeOfFailure(error).replace(/\.$/, '')}.`, {
      cause: error,
    });
  });
}

/** For a dry run. */
export const rehearse = (plan: Plan, start: Start, root: string, signal: AbortSignal): Promise<void> =>
  attempt(plan, root, signal, (job) => rehearseWorktree(plan, start, root, job, signal));

/** No handoff follows it there. */
export async function restoreCheckpoint(
  plan: Plan,
  start: Start,
  root: string,
  signal: AbortSignal,
): Promise<Lacking> {
  const { checker, notices } = plan.desk;
  const lacking = await attempt(plan, root, signal, (job) => makeWorktree(plan, start, root, job, signal));
  await checker.checkpoint(root, 'restore').catch(notices.report);
  return lacking;
}

export async function restore(plan: Plan, start: Start, root: string, signal: AbortSignal): Promise<Outcome> {
  const { desk, id, ...lacking } = await attempt(plan, root, signal, async (job) => {
    const { task, ...built } = await makeWorktree(plan, start, root, job, signal);
    return { ...built, ...(await adopt(plan, task, start, root, job, signal)) };
  });
  await desk.catalog.scan(AFTER_RESTORE);
  if (desk.entry(id).state === 'superseded')
    await desk.mark([id], { isKeptOpen: true }).catch(desk.notices.report);
  return { desk, checked: await desk.checkAfresh(id, checkAndRecord), ...lacking };
}
