import type { RepoFacts } from '../../../shared/draft';
import type { Desk } from '../desk/desk';
import { BranchLogs } from '../git/branch-logs';
import { checkoutAround, checkoutsOf } from '../git/layout';
import { defaultBranch } from '../git/refs';
import { readStatus } from '../git/status';
import { DeskError } from '../../../shared/api/errors';

/** All that a new handoff says about its repo. */
export async function readRepoFacts(
  { checker }: Desk,
  folder: string,
  signal: AbortSignal,
): Promise<RepoFacts> {
  const checkout = checkoutAround(folder);
  const reader = await checker.reader(checkout?.root ?? folder, signal);
  const { root, branch, head } = reader.worktree;
  const fingerprint = await reader.fingerprint();
  if (!head || !fingerprint)
    throw new DeskError('bad-input', `${root} has no commit yet. A handoff needs one to compare against.`);
  const [status, refs] = await Promise.all([readStatus(reader.worktree), reader.refs()]);
  const worktrees = checkout
    ? checkoutsOf(checkout.repo)
        .map((other) => other.root)
        .filter((other) => other !== checkout.root)
    : [];
  return {
    root,
    branch,
    commit: head,
    fingerprint: fingerprint.value,
    baseBranch: checkout && defaultBranch(refs, new BranchLogs(checkout.repo)),
    ...status,
    worktrees,
  };
}
