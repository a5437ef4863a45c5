import { app, Menu, Tray, type MenuItemConstructorOptions } from 'electron';
import { isOpen } from '../../shared/handoff';
import { verdictLabel } from '../../shared/verdict';
import type { Row } from '../../shared/views';
import { clip, count } from '../../shared/wording';
import { causeOf } from '../common/errors';
import type { App } from './ipc';
import { notify } from './notifications';
import { copyPrompt } from './resume';
import { iconPath } from './window';

const RECENT_HANDOFFS = 8;

function labelOf({ title, repo, badge, basis, isLost }: Row): string {
  // A menu reads a single ampersand as a mnemonic.
  return [clip(title, 48), repo?.name, isLost ? 'Work lost' : verdictLabel(badge, basis)]
    .filter(Boolean)
    .join('  ·  ')
    .replaceAll('&', '&&');
}

/** Shows the tray icon, and returns the function that brings it up to date. */
export function showTray({ desk, feed, window }: App): () => void {
  const tray = new Tray(iconPath(process.platform === 'darwin' ? 'trayTemplate.png' : 'tray.png'));
  tray.on('click', () => process.platform === 'darwin' || window.show());
  const copy = ({ id, title }: Row): void =>
    void copyPrompt(desk, id).then(
      ({ hasSecret }) => notify(hasSecret ? 'Prompt copied, with a secret in it' : 'Prompt copied', title),
      (error: unknown) => window.showAnd({ kind: 'message', text: causeOf(error) }),
    );

  let shown = '';
  return () => {
    const open = [...feed.rows.values()].filter(({ state }) => isOpen(state));
    const recent = open
      .filter(({ hasPrompt }) => hasPrompt)
      .sort((a, b) => (a.time < b.time ? 1 : -1))
      .slice(0, RECENT_HANDOFFS);
    const heading = count(open.length, 'open handoff');
    const content = JSON.stringify([heading, recent.map((row) => [row.id, labelOf(row)])]);
    if (content === shown) return;
    shown = content;
    const items: MenuItemConstructorOptions[] = [
      { label: recent.length > 0 ? `${heading}. Click one to copy its prompt` : heading, enabled: false },
      ...recent.map((row) => ({ label: labelOf(row), click: () => copy(row) })),
      { type: 'separator' },
      { label: 'Show Handoff Desk', click: () => window.show() },
      { label: 'Quit', click: () => app.quit() },
    ];
    tray.setContextMenu(Menu.buildFromTemplate(items));
    tray.setToolTip(`Handoff Desk: ${heading}`);
    tray.setTitle(open.length > 0 ? String(open.length) : '');
  };
}
