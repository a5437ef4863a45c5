import { app, Menu, Tray, type MenuItemConstructorOptions } from 'electron';
import { once } from '../../shared/memo';
import { LOST_LABEL, verdictLabel } from '../../shared/verdict';
import type { Row, Summary } from '../../shared/rows';
import { clip, count } from '../../shared/wording';
import { causeOf } from '../common/errors';
import type { EngineThread } from './engine-thread';
import { notify } from './notifications';
import { iconPath, type MainWindow } from './window';

/** Making the icon holds up the main thread, so the window goes first. */
const FIRST_SHOWN_MS = 1000;

function labelOf({ title, repo, badge, basis, isObserved, isLost }: Row): string {
  // A menu reads a single ampersand as a mnemonic.
  return [clip(title, 48), repo?.name, isLost ? LOST_LABEL : verdictLabel(badge, basis, isObserved)]
    .filter(Boolean)
    .join('  ·  ')
    .replaceAll('&', '&&');
}

/** Shows the tray icon, and keeps it up to date. */
export function followInTray(engine: EngineThread, window: MainWindow): void {
  const icon = once(() =>
    new Tray(iconPath(process.platform === 'darwin' ? 'trayTemplate.png' : 'tray.png')).on(
      'click',
      () => process.platform === 'darwin' || window.show(),
    ),
  );
  const copy = ({ id, title }: Row): void =>
    void engine.call('handoff.copyPrompt', { id }).then(
      ({ hasSecret, warning }) => {
        const heading = hasSecret ? 'Prompt copied, with a secret in it' : 'Prompt copied';
        const body = [title, warning].filter(Boolean).join('. ');
        notify(heading, body, {
          onFail: () =>
            window.drawAttention(
              { kind: 'message', text: `${heading}: ${body}` },
              hasSecret || Boolean(warning),
            ),
        });
      },
      (error: unknown) => window.showAnd({ kind: 'message', text: causeOf(error) }),
    );

  const show = ({ open, recent }: Summary, heading = count(open, 'open task')): void => {
    const items: MenuItemConstructorOptions[] = [
      { label: recent.length > 0 ? `${heading}. Click one to copy its prompt` : heading, enabled: false },
      ...recent.map((row) => ({ label: labelOf(row), click: () => copy(row) })),
      { type: 'separator' },
      { label: 'Show Handoff Desk', click: () => window.show() },
      { label: 'Quit', click: () => app.quit() },
    ];
    icon().setContextMenu(Menu.buildFromTemplate(items));
    icon().setToolTip(`Handoff Desk: ${heading}`);
    icon().setTitle(open > 0 ? String(open) : '');
  };

  engine.on(
    'health',
    (health) => health === 'running' || show({ open: 0, recent: [] }, 'Checks are not answering'),
  );
  setTimeout(() => engine.subscribe('summary', show), FIRST_SHOWN_MS);
}
