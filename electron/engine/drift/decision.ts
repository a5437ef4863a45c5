import { DETACHED } from '../../../shared/handoff';
import { shortSha } from '../../../shared/wording';
import { listCommits } from '../git/history';
import { branchOf, checkoutAround, checkoutsOf } from '../git/layout';
import type { WorktreeReader } from '../git/worktree-reader';
import type { Baseline } from '../model/baseline';
import type { Decision, DecisionFact, Drift } from '../model/drift';
import { mergedInto } from './merged';

const MAX_LISTED_COMMITS = 20;

export async function explainDecision(
  baseline: Baseline,
  drift: Drift,
  reader: WorktreeReader,
): Promise<Decision> {
  const { root, operation } = reader.worktree;
  const { branch } = baseline;
  const commit = drift.range?.from ?? null;
  const git = (...args: string[]): string[] => ['git', '-C', root, ...args];
  const facts: DecisionFact[] = [];
  let command: string[] | null = null;

  if (operation) {
    facts.push({ kind: 'operation', name: operation.name });
    command = git('status');
  }
  for (const reason of drift.reasons) {
    if (reason.kind !== 'unmerged') continue;
    facts.push(reason);
    command = git('status');
  }
  if (drift.branch === 'changed' && branch && branch !== DETACHED && !operation) {
    const refs = await reader.refs();
    const repo = checkoutAround(root)?.repo;
    const elsewhere = repo && checkoutsOf(repo).find((checkout) => branchOf(checkout) === branch);
    const tip = refs.get(`refs/heads/${branch}`)?.sha;
    if (elsewhere) {
      facts.push({ kind: 'in-other-worktree', branch, root: elsewhere.root });
      command = ['cd', elsewhere.root];
    } else if (tip || refs.has(`refs/remotes/origin/${branch}`)) {
      facts.push(
        tip
          ? { kind: 'branch-exists', branch, movedTo: tip === commit ? null : tip }
          : { kind: 'only-on-origin', branch },
      );
      if (!branch.startsWith('-')) command = git('switch', branch);
    } else {
      facts.push({ kind: 'branch-gone', branch });
    }
    const base = await mergedInto(baseline, commit, reader);
    if (base) facts.push({ kind: 'merged', base });
  }
  if (drift.head === 'missing') {
    facts.push({ kind: 'commit-missing' });
    command ??= git('fetch');
  }
  const isRewound =
    drift.branch !== 'changed' && !operation && (drift.head === 'behind' || drift.head === 'rewritten');
  if (isRewound) facts.push({ kind: drift.head === 'behind' ? 'moved-back' : 'rewritten' });
  if (commit) command ??= git('switch', '-c', `handoff-${shortSha(commit)}`, commit.slice(0, 12));

  const commits =
    isRewound && commit && drift.range
      ? await listCommits(reader.worktree, { from: drift.range.to, to: commit }, MAX_LISTED_COMMITS)
      : [];
  return { facts, commits, command };
}
