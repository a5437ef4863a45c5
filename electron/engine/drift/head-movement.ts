import { join } from 'node:path';
import type { Drift } from '../../../shared/handoff';
import { count } from '../../../shared/wording';
import { GitError } from '../git/errors';
import {
  countApart,
  logPaths,
  mergeBase,
  resolveCommit,
  straightRun,
  type LoggedCommit,
} from '../git/history';
import { statOf } from '../system/files';
import type { WorktreeReader } from '../git/worktree-reader';

/** Where a tip stands to what was recorded. */
export interface Relation {
  head: Drift['head'];
  /** The commit that the new ones start after. */
  from: string | null;
  ahead: number;
  behind: number;
  /** True when there may be more than `ahead`. */
  isCapped?: boolean;
}

type PathTest = (repoPath: string) => boolean;

const MAX_READ_COMMITS = 200;

const isWork = ({ paths }: LoggedCommit, isHandoffPath: PathTest): boolean =>
  paths.length === 0 || !paths.every(isHandoffPath);

async function distance(reader: WorktreeReader, commit: string, tip: string): Promise<Relation> {
  const { root, commonDir } = reader.worktree;
  if (tip.startsWith(commit)) return { head: 'same', from: tip, ahead: 0, behind: 0 };
  // One list of recent commits answers for nearly all of a repo's handoffs.
  const run = await reader.askHistory(`run ${tip}`, () => straightRun(root, tip));
  const index = run.findIndex((sha) => sha.startsWith(commit));
  if (index > 0) return { head: 'ahead', from: run[index] ?? null, ahead: index, behind: 0 };

  const from = await reader.ask(`resolve ${commit}`, () => resolveCommit(root, commit));
  if (!from) return { head: 'missing', from, ahead: 0, behind: 0 };
  const isShallow = statOf(join(commonDir, 'shallow')) !== null;
  const apart = (): ReturnType<typeof countApart> => countApart(root, from, tip);
  const { ahead, behind } = await (isShallow ? apart() : reader.askHistory(`apart ${from} ${tip}`, apart));
  if (isShallow && ahead > 0 && behind > 0 && !(await mergeBase(root, from, tip))) {
    throw new GitError(
      'failed',
      'This shallow clone lacks the history between then and now',
      'Run git fetch --unshallow, then refresh.',
    );
  }
  return { head: behind === 0 ? 'ahead' : ahead === 0 ? 'behind' : 'rewritten', from, ahead, behind };
}

/** With `isHandoffPath`, commits that touch only handoff files do not count. */
export async function relate(
  reader: WorktreeReader,
  commit: string,
  tip: string,
  isHandoffPath?: PathTest,
): Promise<Relation> {
  const relation = await distance(reader, commit, tip);
  if (!isHandoffPath || relation.head !== 'ahead' || relation.ahead > MAX_READ_COMMITS) return relation;
  const range = `${relation.from}..${tip}`;
  const commits = await reader.askHistory(`log ${range}`, () =>
    logPaths(reader.worktree.root, [range], { most: MAX_READ_COMMITS }),
  );
  const ahead = commits.filter((logged) => isWork(logged, isHandoffPath)).length;
  return { ...relation, ahead, head: ahead > 0 ? 'ahead' : 'same' };
}

export async function relateByTime(
  reader: WorktreeReader,
  time: number,
  tip: string,
  isHandoffPath: PathTest,
): Promise<Relation> {
  const recent = await reader.askHistory(`recent ${tip}`, () =>
    logPaths(reader.worktree.root, [tip], { most: MAX_READ_COMMITS }),
  );
  const since = recent.filter((logged) => logged.time > time);
  const ahead = since.filter((logged) => isWork(logged, isHandoffPath)).length;
  const from = since.length > 0 ? (since.at(-1)?.parents[0] ?? null) : tip;
  return {
    head: ahead > 0 ? 'ahead' : 'same',
    from,
    ahead,
    behind: 0,
    isCapped: since.length === MAX_READ_COMMITS,
  };
}

export function describeMove({ head, ahead, behind, isCapped }: Relation): string {
  if (head === 'ahead') return `${isCapped ? 'at least ' : ''}${count(ahead, 'new commit')}`;
  if (head === 'behind') return `HEAD is ${count(behind, 'commit')} behind`;
  if (head === 'rewritten') return `history diverged (${count(behind, 'commit')} gone, ${ahead} new)`;
  return head === 'missing' ? 'the recorded commit is not in this clone' : '';
}
