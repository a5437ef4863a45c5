import { DETACHED } from '../../../shared/handoff';
import { changedBetween } from '../git/diff';
import { mergeBase } from '../git/history';
import { defaultBranch, hasNeverMoved } from '../git/refs';
import type { GitTarget } from '../git/limit';
import type { Baseline } from '../model/baseline';
import type { WorktreeReader } from '../git/worktree-reader';

/** A squash leaves no ancestry, but every file that the branch changed then reads the same in the base. */
async function contains(at: GitTarget, base: string, tip: string): Promise<boolean> {
  const fork = await mergeBase(at, base, tip);
  if (!fork || fork === tip) return fork === tip;
  const [own, remaining] = await Promise.all([changedBetween(at, fork, tip), changedBetween(at, tip, base)]);
  const differing = new Set(remaining.map(({ path }) => path));
  return own.length > 0 && own.every(({ path }) => !differing.has(path));
}

/** The base that the recorded branch was merged into, if it was. `commit` stands in for a deleted branch. */
export async function mergedInto(
  { branch, baseBranch }: Baseline,
  commit: string | null,
  reader: WorktreeReader,
): Promise<string | null> {
  if (!branch || branch === DETACHED) return null;
  const { worktree } = reader;
  const refs = await reader.refs();
  const tipsOf = (name: string | null | undefined): string[] =>
    ['heads', 'remotes/origin', 'remotes'].flatMap((space) => refs.get(`refs/${space}/${name}`)?.sha ?? []);
  const base = tipsOf(baseBranch).length > 0 ? baseBranch : defaultBranch(refs);
  const ownTip = refs.get(`refs/heads/${branch}`)?.sha;
  const tip = ownTip ?? commit;
  if (!base || !tip || base === branch || base === `origin/${branch}`) return null;

  for (const baseTip of new Set(tipsOf(base))) {
    if (!(await reader.askHistory(`contains ${baseTip} ${tip}`, () => contains(worktree, baseTip, tip))))
      continue;
    // A branch with no commit of its own is in its base too, but nothing was merged.
    return ownTip && (await hasNeverMoved(worktree, branch)) ? null : base;
  }
  return null;
}
