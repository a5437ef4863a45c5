// Carries a plan out: all of it, or none.
import { DeskError } from '../../../shared/api/errors';
import { causeOf } from '../../common/errors';
import { NotSavedError } from '../base/store/write';
import type { Checked } from '../check/check';
import { checkAndKeep } from '../check/stages';
import type { Desk } from '../desk/desk';
import type { Start } from '../model/restore';
import { GitError } from '../repo/git/errors';
import { wordFault } from '../repo/git/faults';
import { AFTER_RESTORE } from '../tasks/catalog';
import { adopt } from './adopt';
import { checkFolder } from './folder';
import { makeWorktree } from './make';
import type { Plan } from './plan';
import { withJob } from './undo';
import type { Lacking } from './writer/quarantine';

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

export async function restore(
  plan: Plan,
  start: Start,
  root: string,

  signal: AbortSignal,
): Promise<Outcome> {
  await checkFolder(root, plan.repo, signal);
  const { desk, id, ...lacking } = await withJob(plan.desk.notices, async (job) => ({
    ...(await makeWorktree(plan, start, root, job, signal)),
    ...(await adopt(plan, start, root, job, signal)),
  })).catch((error: unknown) => {
    signal.throwIfAborted();
    throw new DeskError('not-saved', `Nothing was made: ${causeOfFailure(error).replace(/\.$/, '')}.`, {
      cause: error,
    });
  });

  await desk.catalog.scan(AFTER_RESTORE);
  if (desk.entry(id).state === 'superseded')
    await desk.mark([id], { isKeptOpen: true }).catch(desk.notices.report);
  return { desk, checked: await desk.checkAfresh(id, checkAndKeep), ...lacking };
}
