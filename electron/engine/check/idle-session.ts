// A session that was between turns when the machine went down matters only for the work that it left.
import { join } from 'node:path';
import { linkStatOf } from '../base/files';
import { bootTime } from '../base/processes';
import { wasIdle } from '../model/handoff';
import { worktreeRootOf, type Entry } from '../tasks/entry';
import { editedNow } from './branch/check';
import type { Check } from './check';
import type { CheckContext } from './context';

/** An agent goes on a little after it has saved a handoff. */
const LAST_TURN_MS = 5 * 60_000;

export async function hasWorkLeft(
  entry: Entry,
  { drift, work }: Check,
  context: CheckContext,
): Promise<boolean> {
  if (!wasIdle(entry.handoff)) return false;
  const { reader, neighbours } = context;
  const isItsHandoff = (other: Entry): boolean =>
    !other.handoff.session &&
    worktreeRootOf(other) === reader.root &&
    other.handoff.savedAt > entry.handoff.savedAt - LAST_TURN_MS;
  if (neighbours.some(isItsHandoff)) return false;
  if (work && work.fate !== 'unknown') return ['in-tree', 'edited', 'stashed'].includes(work.fate);
  const edited = (await editedNow(drift, context)) ?? [];
  return edited.some(({ path }) => (linkStatOf(join(reader.root, path))?.mtimeMs ?? 0) < bootTime());
}
