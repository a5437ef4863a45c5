import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { ownAppImage, packageResources } from '../common/own-command';
import { shellWord } from '../common/shell';
import { warn } from './output';
import { electronArguments, findElectron } from './runtime';

const SANDBOX_FAILURE = /SUID sandbox helper|No usable sandbox|Failed to move to new namespace/;
const KEPT_STDERR_CHARS = 8192;

/** What to tell the user if Electron's last words show that its sandbox could not start. */
export function sandboxAdvice(stderr: string, electron: string): string | null {
  if (!SANDBOX_FAILURE.test(stderr)) return null;
  const helper = shellWord(join(dirname(electron), 'chrome-sandbox'));
  return `Chromium's sandbox cannot start, because this system restricts user namespaces (Ubuntu does from 24.04 on). We do not run without it. To fix this once:\n\n  sudo chown root:root ${helper}\n  sudo chmod 4755 ${helper}\n`;
}

export async function openWindow(appRoot: string, args: string[]): Promise<number> {
  const isPackaged = packageResources() !== null;
  const path = isPackaged ? (ownAppImage() ?? process.execPath) : findElectron(appRoot).path;
  const env = { ...process.env, HANDOFF_DESK_NODE: isPackaged ? undefined : process.execPath };
  const app = spawn(path, [...electronArguments(appRoot).slice(isPackaged ? 1 : 0), ...args], {
    env,
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  process.on('exit', () => app.kill());
  // Chromium chatters about D-Bus and graphics on a healthy start, so its log is shown only after a failure.
  let stderr = '';
  app.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-KEPT_STDERR_CHARS)));
  const [code] = (await once(app, 'close')) as [number | null];
  if (code !== 0) warn(sandboxAdvice(stderr, path) ?? `The window closed with an error.\n${stderr}`);
  return code === 0 ? 0 : 2;
}
