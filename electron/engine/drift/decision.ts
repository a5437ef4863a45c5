import { DETACHED, type Drift } from '../../../shared/handoff';
import type { Decision } from '../../../shared/views';
import { shortSha } from '../../../shared/wording';
import { listCommits } from '../git/history';
import { branchOf, checkoutAround, checkoutsOf } from '../git/layout';
import type { Handoff } from '../formats/format';
import { shellWord } from '../../common/shell';
import type { WorktreeReader } from '../git/worktree-reader';
import { mergedInto, refsOf } from './merged';

const MAX_LISTED_COMMITS = 20;

/** Every command here only moves or adds; none discards anything. We never run them. */
export async function explainDecision(
  handoff: Handoff,
  drift: Drift,
  reader: WorktreeReader,
): Promise<Decision> {
  const { root, operation } = reader.worktree;
  const { branch } = handoff.recorded;
  const commit = drift.range?.from ?? null;
  const git = (...args: string[]): string =>
    ['git', '-C', root, ...args].map((word) => (/^-\w$/.test(word) ? word : shellWord(word))).join(' ');
  const facts: string[] = [];
  let command: string | null = null;

  if (operation) {
    facts.push(`A ${operation.name} is in progress. Finish it or abort it first.`);
    command = git('status');
  }
  if (drift.branch === 'changed' && branch && branch !== DETACHED && !operation) {
    const refs = await refsOf(reader);
    const repo = checkoutAround(root)?.repo;
    const elsewhere = repo && checkoutsOf(repo).find((checkout) => branchOf(checkout) === branch);
    const tip = refs.get(`refs/heads/${branch}`)?.sha;
    const isRemote = refs.has(`refs/remotes/origin/${branch}`);
    if (elsewhere) {
      facts.push(`${branch} is checked out in another worktree, ${elsewhere.root}.`);
      command = `cd ${shellWord(elsewhere.root)}`;
    } else if (tip || isRemote) {
      facts.push(
        tip
          ? `${branch} still exists, ${tip === commit ? 'at the recorded commit' : `now at ${shortSha(tip)}`}.`
          : `${branch} exists only on origin.`,
      );
      if (!branch.startsWith('-')) command = git('switch', branch);
    } else {
      facts.push(`${branch} no longer exists.`);
    }
    const base = await mergedInto(handoff, commit, reader);
    if (base) facts.push(`It was merged into ${base}.`);
  }
  if (drift.head === 'missing') {
    facts.push('The recorded commit is not in this clone. It may not have been pushed, or not yet fetched.');
    command ??= git('fetch');
  }
  const isRewound =
    drift.branch !== 'changed' && !operation && (drift.head === 'behind' || drift.head === 'rewritten');
  if (isRewound)
    facts.push(
      drift.head === 'behind'
        ? 'The branch was moved back, and no longer holds these commits:'
        : 'History was rewritten. The branch no longer holds these commits:',
    );
  if (commit) command ??= git('switch', '-c', `handoff-${shortSha(commit)}`, commit.slice(0, 12));

  const commits =
    isRewound && commit && drift.range
      ? await listCommits(root, { from: drift.range.to, to: commit }, MAX_LISTED_COMMITS)
      : [];
  return { facts, commits, command };
}
