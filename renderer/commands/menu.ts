import type { CommandId } from '../../shared/commands';
import { call } from '../engine/call';
import { showError, toast } from '../state/feedback';
import { useView } from '../state/view';
import { REGISTRY } from './registry';
import { runCommand, stateOf } from './run';
import { situationNow, withDetail, type Situation } from './situation';

const ROW_MENU: CommandId[][] = [
  ['copyPrompt', 'openInAgent', 'resumeSession', 'copyCommand'],
  ['restore', 'exportTask'],
  ['togglePin', 'snooze', 'toggleDone', 'keepOpen', 'accept'],
  ['openFile', 'revealFile', 'openRepo'],
  ['rescueFiles', 'rescuePatch', 'dismissLoss'],
  ['hide', 'trash'],
];

const targetOf = ({ list: { selection } }: Situation): string =>
  `${selection.key} ${selection.several.length}`;

async function popUp(groups: CommandId[][], ifNone?: string): Promise<void> {
  const situation = await withDetail(situationNow());
  const items = groups
    .map((group) =>
      group.flatMap((command) => {
        const { label, applies } = stateOf(command, situation);
        return applies ? { command, label } : [];
      }),
    )
    .filter((group) => group.length > 0)
    .flatMap((group, index) => (index > 0 ? [null, ...group] : group));
  if (items.length > 0) await call('system.menu', { items, target: targetOf(situation) });
  else if (ifNone) toast(ifNone);
}

/** A native menu of the commands that apply. */
export const showMenu = (groups = ROW_MENU, ifNone?: string): void =>
  void popUp(groups, ifNone).catch(showError);

/** `target` is what was selected when a context menu opened. */
export function runFromMenu(id: CommandId, target: string | undefined): void {
  const isForHandoff = !REGISTRY[id].isGeneral && id !== 'newHandoff';
  // A dialog hides the selection.
  if (isForHandoff && useView.getState().dialog) return;
  if (isForHandoff && target && target !== targetOf(situationNow()))
    return toast('Nothing was done: that handoff left the list while the menu was open');
  runCommand(id);
}
