import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { hasDisplay } from '../electron/cli/runtime';
import { ensureElectron } from './fallback-electron';
import { ensureLinuxPackages } from './linux-packages';

/** Gives the name of its display. */
export async function startXvfb(): Promise<string> {
  // With -displayfd, Xvfb picks a free display and prints it once it is ready.
  const xvfb = spawn(
    'Xvfb',
    ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  );
  process.on('exit', () => xvfb.kill());
  // It writes the number and the newline apart, and dies if the pipe closes between them.
  const lines = createInterface({ input: xvfb.stdout });
  const [display] = (await Promise.race([once(lines, 'line'), once(xvfb, 'exit')])) as unknown[];
  if (typeof display !== 'string') throw new Error('Xvfb stopped before it opened a display.');

  (xvfb.stdout as Socket).unref();
  xvfb.unref();
  return `:${display}`;
}

/** Gives this process, and those that it starts, a display and an Electron. */
export async function prepareDesktop(programs: string[] = []): Promise<void> {
  ensureLinuxPackages(hasDisplay() ? programs : [...programs, 'Xvfb']);
  ensureElectron();
  if (!hasDisplay()) process.env.DISPLAY = await startXvfb();
}
