import { Menu } from 'electron';
import type { CommandId } from '../../shared/commands';
import type { Request } from '../../shared/api/page';
import { commandItem, menuTemplate } from './menu-template';
import type { MainWindow } from './window';

/** The page carries out every command, since it knows the selection. */
const runIn = (window: MainWindow, target?: string) => (command: CommandId) =>
  window.showAnd({ kind: 'command', command, target });

export function installMenu(window: MainWindow): void {
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(process.platform, runIn(window))));
}

/** Null stands for a separator. */
export function popUpMenu(window: MainWindow, { items, target, at }: Request<'system.menu'>): void {
  const template = items.map((item) =>
    item ? commandItem(item.command, runIn(window, target), item.label) : ({ type: 'separator' } as const),
  );
  const zoom = window.current?.webContents.getZoomFactor() ?? 1;
  const place = at && { x: Math.round(at.x * zoom), y: Math.round(at.y * zoom) };
  Menu.buildFromTemplate(template).popup({ window: window.current ?? undefined, ...place });
}
