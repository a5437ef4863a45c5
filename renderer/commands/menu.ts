import type { CommandId } from '../../shared/commands';
import { call } from '../engine/call';
import { attempt } from '../state/feedback';
import type { Commands } from './use-commands';

const ROW_MENU: CommandId[][] = [
  ['copyPrompt', 'openInAgent', 'resumeSession', 'copyCommand'],
  ['restore', 'exportTask'],
  ['toggleDone', 'keepOpen'],
  ['openFile', 'revealFile', 'openRepo'],
  ['rescueFiles', 'rescuePatch', 'dismissLoss'],
  ['hide', 'trash'],
];

/** A native menu of the commands that apply. */
export function showMenu(commands: Commands, groups = ROW_MENU): void {
  const items = groups
    .map((group) =>
      group.filter((id) => commands[id].run).map((command) => ({ command, label: commands[command].label })),
    )
    .filter((group) => group.length > 0)
    .flatMap((group, index) => (index > 0 ? [null, ...group] : group));
  if (items.length > 0) attempt(call('system.menu', { items }));
}
