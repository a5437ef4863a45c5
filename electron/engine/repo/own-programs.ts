import { join } from 'node:path';
import { MAX_SUBMODULE_DEPTH, submodulesOf } from './submodules';
import { openWorktree, type Worktree } from './worktree';

/** The programs that reading this tree could start. Git looks into submodules, so theirs count too. */
export async function ownPrograms(worktree: Worktree, submodules?: string[], depth = 0): Promise<string[]> {
  const programs = [...worktree.config.ownPrograms];
  for (const path of depth < MAX_SUBMODULE_DEPTH ? (submodules ?? (await submodulesOf(worktree))) : []) {
    const inner = await openWorktree(join(worktree.root, path), worktree.signal);
    programs.push(...(await ownPrograms(inner, undefined, depth + 1)));
  }
  return [...new Set(programs)];
}
