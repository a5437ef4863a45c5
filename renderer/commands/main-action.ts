// The one thing to do next with a task.
import type { CommandId } from '../../shared/commands';
import { isOpen } from '../../shared/handoff';
import type { Row } from '../../shared/rows';
import { isOver } from '../list-model/views';

export type MainAction = Extract<CommandId, 'getBack' | 'openInAgent' | 'toggleDone' | 'copyPrompt'>;

export function mainActionOf(row: Row): MainAction {
  if (row.isLost) return 'getBack';
  if (row.state === 'done' || (isOpen(row.state) && isOver(row))) return 'toggleDone';
  return row.ending && isOpen(row.state) && row.canStart ? 'openInAgent' : 'copyPrompt';
}

/** Enter never changes a mark: a task may have finished between a glance and the key. */
export function enterActionOf(row: Row): MainAction {
  const action = mainActionOf(row);
  return action === 'toggleDone' ? 'copyPrompt' : action;
}
