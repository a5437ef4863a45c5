import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { app, Menu, nativeTheme, powerMonitor } from 'electron';
import type { Call, Input } from '../../shared/api/calls';
import { isWaiting } from '../../shared/handoff';
import { DEFAULT_PREFERENCES, type Preferences } from '../../shared/settings';
import { causeOf } from '../common/errors';
import { readLastRun } from '../common/last-run';
import { log, traceOf } from '../common/log';
import { desktop } from './desktop';
import { EngineThread } from './engine-thread';
import { answerCalls } from './ipc';
import { followAtLogin } from './login-item';
import { installMenu } from './menu';
import { notifyOfNews } from './notifications';
import { servePage } from './page';
import { PageRelay } from './page-relay';
import { AT_LOGIN } from './startup';
import { followInTray } from './tray';
import { MainWindow } from './window';
import { windowHandlers } from './window-calls';

/** The window opens after this long even if the engine has not said where. */
const MAX_ENGINE_WAIT_MS = 3000;
const MAX_PAGE_WAIT_MS = 1500;
const FEW_CORES = 2;
/** An AppImage's launcher adds that switch by itself where the sandbox cannot start. */
const NO_SANDBOX =
  "Chromium's sandbox is off, because the app was started with --no-sandbox. On Ubuntu 24.04 and later, install the deb package, which can run with it.";

async function quit(engine: EngineThread): Promise<void> {
  await engine.close();
  // An orderly exit waits for every thread, which would be for as long as the drive hangs.
  if (engine.isStuck) process.kill(process.pid, 'SIGKILL');
  app.exit();
}

/** Builds the app, and returns the function that opens files in it. */
export async function run(): Promise<(paths: string[]) => void> {
  const lastRun = readLastRun();
  const lastRows = lastRun?.rows ?? [];
  let onDrawn = (): void => undefined;
  const drawn = new Promise<void>((resolve) => (onDrawn = resolve));
  // With so few cores, the engine's start would hold up the page, which has the last run's rows to show.
  const waitsForPage = availableParallelism() <= FEW_CORES && lastRows.some(isWaiting);
  const turn = waitsForPage ? Promise.race([drawn, sleep(MAX_PAGE_WAIT_MS)]) : Promise.resolve();
  const engine = new EngineThread(desktop, turn);
  /** For a call whose failure the user need not hear of, or hears of as a notice. */
  const tell = <C extends Call>(name: C, input: Input<C>): void =>
    void engine.call(name, input).catch(() => undefined);
  const window = new MainWindow({
    onRefocus: () => tell('desk.refocus', undefined),
    onMoved: (frame) => tell('window.save', frame),
  });
  const relay = new PageRelay(engine, window, lastRows, onDrawn);
  answerCalls(windowHandlers(engine, window, relay.onListen), relay.passOn);
  notifyOfNews(engine, window);
  if (app.commandLine.hasSwitch('no-sandbox') && process.getuid?.() !== 0)
    tell('notices.add', { text: NO_SANDBOX });

  let preferences = DEFAULT_PREFERENCES;
  const apply = (changed: Preferences): void => {
    preferences = changed;
    nativeTheme.themeSource = changed.theme;
  };
  app.on('window-all-closed', () => preferences.keepInTray || process.platform === 'darwin' || app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void quit(engine);
  });
  process.on('unhandledRejection', (error) => {
    log(`Unexpected: ${traceOf(error)}`);
    tell('notices.add', { text: causeOf(error) });
  });

  // Electron would build a menu of its own before the window.
  Menu.setApplicationMenu(null);
  const reading = lastRun ?? engine.call('window.read', undefined).catch(() => null);
  await app.whenReady();
  servePage();
  const stored = await Promise.race([reading, sleep(MAX_ENGINE_WAIT_MS, null)]);
  if (stored) {
    apply(stored.preferences);
    window.frame = stored.frame;
  }
  const isAtLogin =
    process.argv.includes(AT_LOGIN) ||
    (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin);
  if (!(isAtLogin && preferences.keepInTray)) window.show();
  engine.subscribe('preferences', apply);
  app.on('activate', () => window.show());

  // This thread serves the page its files, so what the list does not need waits until it has them.
  void window.loaded.then(() => {
    installMenu(window);
    followInTray(engine, window);
    tell('agents.follow', { adopts: true });
    followAtLogin().catch((error: unknown) => log(`The login item was not updated: ${causeOf(error)}`));
    powerMonitor.on('resume', () => tell('desk.refresh', undefined));
  });

  return (paths) => {
    window.show();
    for (const path of paths) window.push({ kind: 'open', path });
  };
}
