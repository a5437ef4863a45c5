import { sha256 } from '../base/digest';
import type { Baseline } from '../model/baseline';
import type { Drift, Reason } from '../model/drift';
import { GitError } from '../repo/git/errors';
import type { GitTarget } from '../repo/git/limit';
import { logPaths, type LoggedCommit } from '../repo/history';
import type { PathTest } from '../repo/objects';
import { patchesIn, type CommitPatch } from '../repo/patches';
import type { WorktreeReader } from '../repo/reader';
import type { Apart } from '../repo/repo';
import { countsOf } from '../work/lines';

/** Where a tip stands to the baseline. */
export interface Movement {
  head: Drift['head'];
  /** The commit that the new ones start after. */
  from: string | null;
  ahead: number;
  behind: number;
  /** True when there may be more than `ahead`. */
  isCapped?: boolean;
  /** Set where history was rewritten, and every patch was kept. */
  rebase?: { isAmend: boolean; addsFiles: boolean };
}

const MAX_READ_COMMITS = 200;

const isWork = ({ paths }: LoggedCommit, isHandoffPath: PathTest): boolean =>
  paths.length === 0 || !paths.every(isHandoffPath);

/** Null stands for a commit that the clone lacks. */
export function movementOf(apart: Apart | null): Movement {
  if (!apart) return { head: 'missing', from: null, ahead: 0, behind: 0 };
  const { from, ahead, behind, isCutOff } = apart;
  if (isCutOff) throw new GitError({ kind: 'shallow' });
  const head = behind > 0 ? (ahead > 0 ? 'rewritten' : 'behind') : ahead > 0 ? 'ahead' : 'same';
  return { head, from, ahead, behind };
}

async function keepsPatches(at: GitTarget, from: string, tip: string): Promise<Movement['rebase']> {
  const gone = await logPaths(at, [`${tip}..${from}`], { most: MAX_READ_COMMITS });
  const paths = [...new Set(gone.flatMap((commit) => (commit.parents.length > 1 ? [] : commit.paths)))];
  const [before, after] = await Promise.all([
    patchesIn(at, { from: tip, to: from }, paths),
    patchesIn(at, { from, to: tip }, paths),
  ]);
  if (!before || !after || gone.length === MAX_READ_COMMITS) return undefined;
  const idOf = ({ files }: CommitPatch): string => sha256(JSON.stringify([...files]));
  const kept = countsOf(after.map(idOf));
  const isKept = [...countsOf(before.map(idOf))].every(([id, times]) => (kept.get(id) ?? 0) >= times);
  if (!isKept) return undefined;
  const [newest] = await logPaths(at, [tip], { most: 1 });
  const isAmend = gone.length === 1 && gone[0]?.parents.join() === newest?.parents.join();
  return { isAmend, addsFiles: isAmend && Boolean(newest?.paths.some((path) => !paths.includes(path))) };
}

/** Tells a rebase or an amend that keeps every patch from other rewrites. */
export async function withRebase(
  movement: Movement,
  { repo }: WorktreeReader,
  tip: string,
): Promise<Movement> {
  const { head, from } = movement;
  if (head !== 'rewritten' || !from) return movement;
  return {
    ...movement,
    rebase: await repo.remember('rebase', [from, tip], () => keepsPatches(repo.at, from, tip)),
  };
}

/** For the verdict, a clean rebase is as good as new commits. */
export const headForVerdict = ({ head, rebase }: Movement, { waitsOnRewrite }: Baseline): Drift['head'] =>
  rebase && !waitsOnRewrite ? 'ahead' : head;

/** With `isHandoffPath`, commits that touch only handoff files do not count. */
export async function movementFrom(
  reader: WorktreeReader,
  commit: string,
  tip: string,
  isHandoffPath?: PathTest,
): Promise<Movement> {
  if (tip.startsWith(commit)) return { head: 'same', from: tip, ahead: 0, behind: 0 };
  const movement = await withRebase(movementOf(await reader.repo.apart(commit, tip)), reader, tip);
  if (!isHandoffPath || movement.head !== 'ahead' || movement.ahead > MAX_READ_COMMITS) return movement;
  const range = `${movement.from}..${tip}`;
  const commits = await reader.repo.remember(`log ${range}`, [tip], () =>
    logPaths(reader, [range], { most: MAX_READ_COMMITS }),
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
  const recent = await reader.repo.remember('recent', [tip], () =>
    logPaths(reader, [tip], { most: MAX_READ_COMMITS }),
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

export function movementReasons({ head, ahead, behind, isCapped = false, rebase }: Movement): Reason[] {
  if (rebase) return [{ kind: 'rebased', commits: behind, added: Math.max(ahead - behind, 0), ...rebase }];
  if (head === 'ahead') return [{ kind: 'ahead', commits: ahead, isCapped }];
  if (head === 'behind') return [{ kind: 'behind', commits: behind }];
  if (head === 'rewritten') return [{ kind: 'rewritten', gone: behind, added: ahead }];
  return head === 'missing' ? [{ kind: 'commit-missing' }] : [];
}
