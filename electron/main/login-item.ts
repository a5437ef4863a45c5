import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { DeskError } from '../../shared/api/errors';
import { ownAppImage, whyPassing } from '../common/own-command';
import { autostartEntry, loginCommand, withCommandOf } from './startup';

const ownLoginCommand = (): ReturnType<typeof loginCommand> =>
  loginCommand(ownAppImage() ?? process.execPath, process.defaultApp ? app.getAppPath() : null);

const entryPath = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart', 'handoff-desk.desktop');

function setOnMac(openAtLogin: boolean): void {
  if (openAtLogin && process.defaultApp)
    throw new DeskError('desktop', 'On macOS, only the installed app can start at login.');
  app.setLoginItemSettings({ openAtLogin });
  // It reports no failure, and may refuse an unsigned app.
  if (openAtLogin && !app.getLoginItemSettings().openAtLogin)
    throw new DeskError(
      'desktop',
      'macOS did not allow it. Add or allow Handoff Desk in System Settings > General > Login Items.',
    );
}

export async function setStartAtLogin(openAtLogin: boolean): Promise<void> {
  const why = openAtLogin && whyPassing();
  if (why) throw new DeskError('desktop', `This copy of Handoff Desk cannot start at login. ${why}`);
  if (process.platform === 'darwin') return setOnMac(openAtLogin);
  if (process.platform === 'win32') return app.setLoginItemSettings({ openAtLogin, ...ownLoginCommand() });

  if (!openAtLogin) return rm(entryPath(), { force: true });
  await mkdir(dirname(entryPath()), { recursive: true });
  await writeFile(entryPath(), autostartEntry(ownLoginCommand()));
}

/** On Linux the entry names a path, which a move or a new AppImage changes. A clone that is tried out takes nothing over. */
export async function followAtLogin(): Promise<void> {
  if (process.platform !== 'linux' || process.defaultApp || whyPassing() || !existsSync(entryPath())) return;
  const entry = await readFile(entryPath(), 'utf8');
  const current = withCommandOf(entry, autostartEntry(ownLoginCommand()));
  if (current !== entry) await writeFile(entryPath(), current);
}
