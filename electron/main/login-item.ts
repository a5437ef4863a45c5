import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { DeskError } from '../../shared/api/errors';
import { autostartEntry, loginCommand } from './startup';

export async function setStartAtLogin(openAtLogin: boolean): Promise<void> {
  const command = loginCommand(process.execPath, process.defaultApp ? app.getAppPath() : null, process.env);
  if (process.platform === 'darwin' && process.defaultApp && openAtLogin) {
    throw new DeskError('desktop', 'On macOS, only the installed app can start at login.');
  }
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin, ...command });

  const entry = join(
    process.env.XDG_CONFIG_HOME || join(homedir(), '.config'),
    'autostart',
    'handoff-desk.desktop',
  );
  if (!openAtLogin) return rm(entry, { force: true });
  await mkdir(dirname(entry), { recursive: true });
  await writeFile(entry, autostartEntry(command));
}
