import { setTimeout as sleep } from 'node:timers/promises';
import { app as electron, nativeTheme, powerMonitor } from 'electron';
import { Desk } from '../engine/desk';
import { adoptLoginPath } from '../engine/launch/login-path';
import { batched } from '../common/timing';
import { causeOf } from '../common/errors';
import { findProgram } from '../common/programs';
import { RowFeed } from '../engine/views/feed';
import { statusOf } from '../engine/views/status';
import { Monitor } from '../engine/watch/monitor';
import { composeHandlers } from './handlers/compose';
import { handoffHandlers } from './handlers/handoff';
import { rowHandlers } from './handlers/rows';
import { settingsHandlers } from './handlers/settings';
import { systemHandlers } from './handlers/system';
import { answerCalls, type App } from './ipc';
import { installMenus } from './menu';
import { notifyOfNews } from './notifications';
import { openPath } from './open-path';
import { servePage } from './page';
import { AT_LOGIN } from './startup';
import { showTray } from './tray';
import { MainWindow } from './window';

const STATUS_DELAY_MS = 120;
const TRAY_DELAY_MS = 500;
const MAX_PAINT_WAIT_MS = 2000;
/** An AppImage's launcher adds that switch by itself where the sandbox cannot start. */
const NO_SANDBOX =
  "Chromium's sandbox is off, because the app was started with --no-sandbox. On Ubuntu 24.04 and later, install the deb package, which can run with it.";

function pushChanges({ desk, window, detailed }: App): void {
  let lastStatus = '';
  const pushStatus = batched(() => {
    const status = statusOf(desk);
    if (JSON.stringify(status) !== lastStatus) window.push({ kind: 'status', status });
    lastStatus = JSON.stringify(status);
  }, STATUS_DELAY_MS);
  const onChange = (ids: string[]): void => {
    for (const id of detailed) if (ids.includes(id)) window.push({ kind: 'checked', id });
    pushStatus();
  };
  desk.on('entries', onChange).on('checked', onChange).on('notices', pushStatus);
}

function handleLifecycle({ desk, live, window }: App): void {
  electron.on('activate', () => window.show());
  electron.on(
    'window-all-closed',
    () => desk.preferences.keepInTray || process.platform === 'darwin' || electron.quit(),
  );
  electron.once('will-quit', (event) => {
    event.preventDefault();
    live.stop();
    void Promise.allSettled([
      window.saved,
      desk.states.settled(),
      desk.settings.settled(),
      desk.catalog.saveCache(),
    ]).then(() => electron.exit());
  });
  process.on('unhandledRejection', live.report);
}

/** Builds the app, and returns the function that opens files in it. */
export async function run(): Promise<(paths: string[]) => void> {
  const desk = new Desk();
  const live = new Monitor(desk);
  const window = new MainWindow(desk, () => void live.refocus().catch(live.report));
  const feed = new RowFeed(desk, (update) => window.push({ kind: 'rows', update }));
  const app: App = { desk, live, feed, window, detailed: [] };
  const applyPreferences = (): void => void (nativeTheme.themeSource = desk.preferences.theme);
  let onPainted = (): void => undefined;
  const painted = new Promise<void>((resolve) => (onPainted = resolve));

  answerCalls({
    ...rowHandlers(app, onPainted),
    ...handoffHandlers(app),
    ...composeHandlers(app),
    ...settingsHandlers(app, applyPreferences),
    ...systemHandlers(app),
  });
  if (electron.commandLine.hasSwitch('no-sandbox') && process.getuid?.() !== 0) desk.notify(NO_SANDBOX);
  pushChanges(app);
  notifyOfNews(app);
  handleLifecycle(app);

  await electron.whenReady();
  applyPreferences();
  servePage();
  installMenus(window);
  const isAtLogin =
    process.argv.includes(AT_LOGIN) ||
    (process.platform === 'darwin' && electron.getLoginItemSettings().wasOpenedAtLogin);
  if (!(isAtLogin && desk.preferences.keepInTray)) window.show();

  const start = async (): Promise<void> => {
    await desk.catalog.restore({ show: true });
    // The last run's list is on its way to the page. Scanning now would only slow that down.
    if (desk.catalog.entries.size > 0) await Promise.race([painted, sleep(MAX_PAINT_WAIT_MS)]);
    if (process.platform === 'darwin' || !findProgram('git')) await adoptLoginPath();
    await live.start();
    const updateTray = showTray(app);
    const updateTraySoon = batched(updateTray, TRAY_DELAY_MS);
    desk.on('entries', updateTraySoon).on('checked', updateTraySoon);
    updateTray();
    powerMonitor.on('resume', () => void live.refresh().catch(live.report));
  };
  start().catch(live.report);

  return (paths) => {
    window.show();
    for (const path of paths) {
      openPath(app, path).then(
        ({ id, message }) => window.push(id ? { kind: 'select', id } : { kind: 'message', text: message }),
        (error: unknown) => window.push({ kind: 'message', text: causeOf(error) }),
      );
    }
  };
}
