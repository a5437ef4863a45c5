// Writes to the data folder that the user did not ask for. None may fail a check, or pass for drift.
import { isUnignoredIn } from '../../repo/files';
import type { Checkout } from '../../repo/worktrees';
import { realPathOfAny } from '../files';
import type { TryUpdate } from './json-file';

async function wouldBeUntracked(file: string, checkouts: Iterable<Checkout>): Promise<boolean> {
  const path = realPathOfAny(file);
  for (const { root } of checkouts) if (await isUnignoredIn({ root }, path)) return true;
  return false;
}

export const updateOutside =
  (checkouts: () => Iterable<Checkout>): TryUpdate =>
  async (file, change) => {
    try {
      if (await wouldBeUntracked(file.path, checkouts())) return false;
      await file.update(change);
      return true;
    } catch {
      return false;
    }
  };
