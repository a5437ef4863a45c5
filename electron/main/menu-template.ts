import type { MenuItemConstructorOptions } from 'electron';
import { COMMANDS, keysOf, linksCommand, type CommandId } from '../../shared/commands';

type Item = MenuItemConstructorOptions;

const SEPARATOR: Item = { type: 'separator' };

export function commandItem(
  command: CommandId,
  run: (command: CommandId) => void,
  label: string = COMMANDS[command].label,
): Item {
  // A plain key as an accelerator would fire while the user types, so only the page handles those.
  const accelerator = keysOf(command).find((key) => key.startsWith('Mod+') && command !== 'undo');
  return {
    id: command,
    label,
    accelerator: accelerator?.replace('Mod', 'CmdOrCtrl'),
    click: () => run(command),
  };
}

export function menuTemplate(platform: NodeJS.Platform, run: (command: CommandId) => void): Item[] {
  const items = (...entries: (CommandId | Item)[]): Item[] =>
    entries.map((entry) => (typeof entry === 'string' ? commandItem(entry, run) : entry));
  const isMac = platform === 'darwin';
  const appMenu = items(
    { role: 'about' },
    SEPARATOR,
    'settings',
    'installCommand',
    SEPARATOR,
    { role: 'services' },
    { role: 'hide' },
    { role: 'hideOthers' },
    SEPARATOR,
    { role: 'quit' },
  );
  const leaving = isMac
    ? items({ role: 'close' })
    : items(
        'settings',
        ...(linksCommand(platform) ? (['installCommand'] as const) : []),
        SEPARATOR,
        { role: 'close' },
        { role: 'quit', accelerator: 'Ctrl+Q' },
      );
  return [
    ...(isMac ? [{ label: 'Handoff Desk', submenu: appMenu }] : []),
    {
      label: '&File',
      submenu: items(
        'newHandoff',
        'addFolder',
        'addFile',
        SEPARATOR,
        'importTask',
        'resumeSessions',
        'exportTask',
        SEPARATOR,
        ...leaving,
      ),
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: items(
        'palette',
        'search',
        'refresh',
        SEPARATOR,
        'viewOpen',
        'viewSnoozed',
        'viewDone',
        'viewLeftBehind',
        SEPARATOR,
        'sortByAge',
        'sortByUrgency',
        SEPARATOR,
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        { role: 'togglefullscreen' },
      ),
    },
    {
      label: '&Task',
      submenu: items(
        'copyPrompt',
        'openInAgent',
        'copyCommand',
        'restore',
        SEPARATOR,
        'togglePin',
        'snooze',
        'toggleDone',
        'doneFinished',
        'undo',
        SEPARATOR,
        'openFile',
        'revealFile',
        'openRepo',
        SEPARATOR,
        'trash',
      ),
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    {
      label: '&Help',
      role: 'help',
      submenu: items('help', 'showLog', ...(isMac ? [] : [{ role: 'about' } as const])),
    },
  ];
}
