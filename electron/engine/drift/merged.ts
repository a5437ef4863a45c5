import { DETACHED } from '../../../shared/handoff';
import { changedBetween } from '../git/diff';
import { mergeBase } from '../git/history';
import { defaultBranch, hasNeverMoved, listRefs, type Refs } from '../git/refs';
import type { Handoff } from '../formats/format';
import type { WorktreeReader } from '../git/worktree-reader';

export const refsOf = (reader: WorktreeReader): Promise<Refs> =>
  reader.ask('refs', () => listRefs(reader.worktree.root));

/** A squash leaves no ancestry, but every file that the branch changed then reads the same in the base. */
async function contains(root: string, base: string, tip: string): Promise<boolean> {
  const fork = await mergeBase(root, base, tip);
  if (!fork || fork === tip) return fork === tip;
  const [own, remaining] = await Promise.all([
    changedBetween(root, fork, tip),
    changedBetween(root, tip, base),
  ]);
  const differing = new Set(remaining.map(({ path }) => path));
  return own.length > 0 && own.every(({ path }) => !differing.has(path));
}

/** The base that the recorded branch was merged into, if it was. `commit` stands in for a deleted branch. */
export async function mergedInto(
  { recorded: { branch }, baseBranch }: Handoff,
  commit: string | null,
  reader: WorktreeReader,
): Promise<string | null> {
  if (!branch || branch === DETACHED) return null;
  const { root } = reader.worktree;
  const refs = await refsOf(reader);
  const tipsOf = (name: string | null | undefined): string[] =>
    ['heads', 'remotes/origin', 'remotes'].flatMap((place) => refs.get(`refs/${place}/${name}`)?.sha ?? []);
  const base = tipsOf(baseBranch).length > 0 ? baseBranch : defaultBranch(refs);
  const ownTip = refs.get(`refs/heads/${branch}`)?.sha;
  const tip = ownTip ?? commit;
  if (!base || !tip || base === branch || base === `origin/${branch}`) return null;

  for (const baseTip of new Set(tipsOf(base))) {
    if (!(await reader.askHistory(`contains ${baseTip} ${tip}`, () => contains(root, baseTip, tip))))
      continue;
    // A branch with no commit of its own is in its base too, but nothing was merged.
    return ownTip && (await hasNeverMoved(root, branch)) ? null : base;
  }
  return null;
}
