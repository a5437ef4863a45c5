import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { findElectron, hasDisplay, type Runtime } from '../electron/cli/runtime';
import { ensureLinuxPackages } from './linux-packages';

async function startXvfb(): Promise<void> {
  // With -displayfd, Xvfb picks a free display and prints it once it is ready.
  const xvfb = spawn(
    'Xvfb',
    ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  );
  process.on('exit', () => xvfb.kill());
  const [display] = (await Promise.race([once(xvfb.stdout, 'data'), once(xvfb, 'exit')])) as unknown[];
  if (!Buffer.isBuffer(display)) throw new Error('Xvfb stopped before it opened a display.');
  process.env.DISPLAY = `:${display.toString().trim()}`;
  xvfb.stdout.destroy();
  xvfb.unref();
}

/** Gives this process, and those that it starts, a display and an Electron. */
export async function prepareDesktop(programs: string[] = []): Promise<Runtime> {
  ensureLinuxPackages(hasDisplay() ? programs : [...programs, 'Xvfb']);
  const runtime = findElectron(process.cwd());
  if (runtime.origin === 'fallback') process.env.ELECTRON_OVERRIDE_DIST_PATH = dirname(runtime.path);
  if (!hasDisplay()) await startXvfb();
  return runtime;
}
