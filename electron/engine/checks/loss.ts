// Lost work stands out until the user has rescued it, or dismissed it as meant.
import type { Settlement } from '../../../shared/handoff';
import { lostFiles } from '../model/work';
import type { Entry } from '../tasks/entries';
import type { Check } from './check';

/** Null where no work is lost. It goes by path, so a file that is lost later stands out again. */
export function lossOf({ state, mark }: Entry, check: Check | null): 'open' | Settlement | null {
  const paths = lostFiles(check?.work ?? null).map(({ path }) => path);
  if (paths.length === 0) return null;
  const [rescued, dismissed] = [new Set(mark?.rescuedPaths), new Set(mark?.dismissedPaths)];
  if (paths.every((path) => rescued.has(path))) return 'rescued';
  return state === 'done' || paths.every((path) => rescued.has(path) || dismissed.has(path))
    ? 'dismissed'
    : 'open';
}
