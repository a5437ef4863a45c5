import { dirname } from 'node:path';
import { DETACHED } from '../../../shared/handoff';
import { shortSha } from '../../../shared/wording';
import { isFolder, linkStatOf } from '../base/files';
import { freePath } from '../base/new-files';
import type { Baseline } from '../model/baseline';
import type { Decision, DecisionFact, Drift } from '../model/drift';
import { listCommits } from '../repo/history';
import { worktreeAt, worktreeStem } from '../repo/worktrees';
import type { BranchFacts } from './branch/survey';
import type { CheckContext } from './context';

type Context = Pick<CheckContext, 'reader' | 'whereabouts' | 'isHandoffPath'>;

/** A branch to go back to or, with `at`, one to make there. */
interface Target {
  branch: string;
  at?: string;
  /** Set where git still has a deleted worktree on record for it. */
  isHeld?: boolean;
}

const MAX_LISTED_COMMITS = 20;

/** A repo that cannot be read may hold anything. */
async function holdsOtherEdits({ tree }: Drift, { reader, isHandoffPath }: Context): Promise<boolean> {
  if (tree === 'same') return false;
  const uncommitted = await reader.uncommitted().catch(() => null);
  return uncommitted?.some(({ path }) => !isHandoffPath(path)) ?? true;
}

/** Where the task's worktree was, if that is free, and otherwise beside this one. */
function freeFolder(
  branch: string,
  { reader, whereabouts: { removedWorktree, isWithoutWorktree } }: Context,
): string {
  if (
    isWithoutWorktree &&
    removedWorktree &&
    !linkStatOf(removedWorktree) &&
    isFolder(dirname(removedWorktree))
  )
    return removedWorktree;
  const { root } = reader;
  return freePath(worktreeStem(root, branch));
}

/** Git's arguments. A switch takes uncommitted files along, so it is offered only where they are the task's own. */
async function wayTo(
  { branch, at, isHeld }: Target,
  drift: Drift,
  context: Context,
): Promise<{ args: string[]; isBusy: boolean }> {
  const { reader, whereabouts } = context;
  const isApart = whereabouts.isWithoutWorktree || isHeld || reader.operation !== null;
  const isBusy = !isApart && (await holdsOtherEdits(drift, context));
  if (!isApart && !isBusy) return { args: ['switch', ...(at ? ['-c', branch, at] : [branch])], isBusy };
  const folder = freeFolder(branch, context);
  return {
    args: [
      'worktree',
      'add',
      ...(isHeld ? ['-f'] : []),
      ...(at ? ['-b', branch, folder, at] : [folder, branch]),
    ],
    isBusy,
  };
}

export async function explainDecision(
  {
    baseline: { branch },
    drift,
    branchFacts,
  }: { baseline: Baseline; drift: Drift; branchFacts: BranchFacts | null },
  context: Context,
): Promise<Decision> {
  const { reader } = context;
  const { root } = reader;
  const commit = drift.range?.from ?? null;
  const git = (...args: string[]): string[] => ['git', '-C', root, ...args];
  const operation = drift.isAway ? null : reader.operation;
  const facts: DecisionFact[] = [
    ...(operation ? [{ kind: 'operation', name: operation.name } as const] : []),
    ...drift.reasons.filter((reason) => reason.kind === 'unmerged'),
  ];
  let command = facts.length > 0 ? git('status') : null;
  let target: Target | null = commit
    ? { branch: `handoff-${shortSha(commit)}`, at: commit.slice(0, 12) }
    : null;

  if (drift.branch === 'changed' && branch && branch !== DETACHED && branchFacts && !operation) {
    const { tip, isOnlyOnRemote, worktree: holder } = branchFacts;
    if (holder && worktreeAt(holder) && !drift.isAway) {
      facts.push({ kind: 'in-other-worktree', branch, root: holder });
      command = ['cd', holder];
    } else if (tip) {
      if (isOnlyOnRemote) facts.push({ kind: 'only-on-remote', branch });
      if (!branch.startsWith('-')) target = { branch, isHeld: holder !== null };
    } else if (commit && !branchFacts.landed?.isProven) facts.push({ kind: 'not-merged' });
  }
  if (drift.head === 'missing') {
    facts.push({ kind: 'commit-missing' });
    if (!target) command ??= git('fetch');
  }
  const isOwnHistory = drift.isAway || (drift.branch !== 'changed' && !operation);
  const isRewound = isOwnHistory && (drift.head === 'behind' || drift.head === 'rewritten');
  const isRebased = drift.reasons.some(({ kind }) => kind === 'rebased');
  // Nothing is missing after a clean rebase, so there is nothing to go back for.
  const way = !command && target && (!isRebased || drift.isAway) ? await wayTo(target, drift, context) : null;
  if (way?.isBusy) facts.push({ kind: 'checkout-busy', root });

  if (isRewound)
    facts.push({ kind: isRebased ? 'rebased' : drift.head === 'behind' ? 'moved-back' : 'rewritten' });
  const commits =
    isRewound && !isRebased && commit && drift.range
      ? await listCommits(reader, { from: drift.range.to, to: commit }, MAX_LISTED_COMMITS)
      : [];
  return { facts, commits, command: way ? git(...way.args) : command };
}
