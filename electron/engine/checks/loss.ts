// Lost work stands out until the user has rescued it, or dismissed it as meant.
import { lostFiles, type Loss } from '../model/work';
import type { Entry } from '../tasks/entry';
import type { Check } from './check';

/** It goes by path, so a file that is lost later stands out again. */
export function lossOf({ mark }: Entry, check: Check | null): Loss {
  const paths = lostFiles(check?.work ?? null).map(({ path }) => path);
  if (paths.length === 0) return null;
  const [rescued, dismissed] = [new Set(mark?.rescuedPaths), new Set(mark?.dismissedPaths)];
  if (paths.every((path) => rescued.has(path))) return 'rescued';
  return paths.every((path) => rescued.has(path) || dismissed.has(path)) ? 'dismissed' : 'open';
}

export const hasLostWork = (entry: Entry, check: Check | null): boolean =>
  entry.state !== 'done' && lossOf(entry, check) === 'open';
