import type { Drift, Reason } from '../model/drift';
import { GitError } from '../repo/git/errors';
import type { Apart } from '../repo/graph';
import {
  countApart,
  logPaths,
  mergeBase,
  resolveCommit,
  straightRun,
  type LoggedCommit,
} from '../repo/history';
import type { PathTest } from '../repo/objects';
import type { WorktreeReader } from '../repo/reader';
import { shallowCommits } from '../repo/worktrees';

/** Where a tip stands to the baseline. */
export interface Movement {
  head: Drift['head'];
  /** The commit that the new ones start after. */
  from: string | null;
  ahead: number;
  behind: number;
  /** True when there may be more than `ahead`. */
  isCapped?: boolean;
}

const MAX_READ_COMMITS = 200;

const isWork = ({ paths }: LoggedCommit, isHandoffPath: PathTest): boolean =>
  paths.length === 0 || !paths.every(isHandoffPath);

export function movementOf(from: string, { ahead, behind }: Apart): Movement {
  const head = behind > 0 ? (ahead > 0 ? 'rewritten' : 'behind') : ahead > 0 ? 'ahead' : 'same';
  return { head, from, ahead, behind };
}

async function distance(reader: WorktreeReader, commit: string, tip: string): Promise<Movement> {
  const { worktree } = reader;
  if (tip.startsWith(commit)) return { head: 'same', from: tip, ahead: 0, behind: 0 };
  // One list of recent commits answers for nearly all of a repo's handoffs.
  const run = await reader.askHistory(`run ${tip}`, () => straightRun(worktree, tip));
  const index = run.findIndex((sha) => sha.startsWith(commit));
  if (index > 0) return { head: 'ahead', from: run[index] ?? null, ahead: index, behind: 0 };

  const from = await reader.ask(`resolve ${commit}`, () => resolveCommit(worktree, commit));
  if (!from) return { head: 'missing', from, ahead: 0, behind: 0 };
  const isShallow = shallowCommits(worktree.commonDir) !== '';
  const apart = (): ReturnType<typeof countApart> => countApart(worktree, from, tip);
  const { ahead, behind } = await (isShallow ? apart() : reader.askHistory(`apart ${from} ${tip}`, apart));
  if (isShallow && ahead > 0 && behind > 0 && !(await mergeBase(worktree, from, tip))) {
    throw new GitError({ kind: 'shallow' });
  }
  return movementOf(from, { ahead, behind });
}

/** With `isHandoffPath`, commits that touch only handoff files do not count. */
export async function movementFrom(
  reader: WorktreeReader,
  commit: string,
  tip: string,
  isHandoffPath?: PathTest,
): Promise<Movement> {
  const movement = await distance(reader, commit, tip);
  if (!isHandoffPath || movement.head !== 'ahead' || movement.ahead > MAX_READ_COMMITS) return movement;
  const range = `${movement.from}..${tip}`;
  const commits = await reader.askHistory(`log ${range}`, () =>
    logPaths(reader.worktree, [range], { most: MAX_READ_COMMITS }),
  );
  const ahead = commits.filter((logged) => isWork(logged, isHandoffPath)).length;
  return { ...movement, ahead, head: ahead > 0 ? 'ahead' : 'same' };
}

export async function movementSince(
  reader: WorktreeReader,
  time: number,
  tip: string,
  isHandoffPath: PathTest,
): Promise<Movement> {
  const recent = await reader.askHistory(`recent ${tip}`, () =>
    logPaths(reader.worktree, [tip], { most: MAX_READ_COMMITS }),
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

export function movementReasons({ head, ahead, behind, isCapped = false }: Movement): Reason[] {
  if (head === 'ahead') return [{ kind: 'ahead', commits: ahead, isCapped }];
  if (head === 'behind') return [{ kind: 'behind', commits: behind }];
  if (head === 'rewritten') return [{ kind: 'rewritten', gone: behind, added: ahead }];
  return head === 'missing' ? [{ kind: 'commit-missing' }] : [];
}
