// Writes to the data folder that the user did not ask for. None may fail a check, or pass for drift.
import { realPathOfAny } from '../base/files';
import type { JsonFile } from '../base/store/json-file';
import { isUnignoredIn } from '../repo/files';
import type { Worktree } from '../repo/worktrees';

export async function wouldBeUntracked(file: string, worktrees: Iterable<Worktree>): Promise<boolean> {
  const path = realPathOfAny(file);
  for (const { root } of worktrees) if (await isUnignoredIn({ root }, path)) return true;
  return false;
}

/** Returns whether it was written. Otherwise the change lasts as long as the process. */
export async function updateUnlessDrift<T extends { version: number }>(
  file: JsonFile<T>,
  worktrees: Iterable<Worktree>,
  change: (current: T) => T,
): Promise<boolean> {
  try {
    if (await wouldBeUntracked(file.path, worktrees)) return false;
    await file.update(change);
    return true;
  } catch {
    return false;
  }
}
