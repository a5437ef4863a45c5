import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export interface Runtime {
  path: string;
  origin: 'override' | 'official';
}

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Chromium refuses to start as root with its sandbox on. For everyone else it stays on. */
export function electronArguments(appRoot: string): string[] {
  return process.getuid?.() === 0 ? [appRoot, '--no-sandbox'] : [appRoot];
}

function downloaded(electronPackage: string): string | null {
  const pointer = join(electronPackage, 'path.txt');
  if (!existsSync(pointer)) return null;
  const path = join(electronPackage, 'dist', readFileSync(pointer, 'utf8'));
  return existsSync(path) ? path : null;
}

export class DownloadError extends Error {}

/** The override if set, else the official download. */
export function findElectron(appRoot: string): Runtime {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const path = join(override, EXECUTABLES[process.platform] ?? 'electron');
    if (!existsSync(path)) throw new Error(`ELECTRON_OVERRIDE_DIST_PATH is set, but ${path} does not exist.`);
    console.error(`Using the Electron in ${override} (ELECTRON_OVERRIDE_DIST_PATH).`);
    return { path, origin: 'override' };
  }

  const electronPackage = dirname(createRequire(join(appRoot, 'package.json')).resolve('electron'));
  let failure = '';
  if (!downloaded(electronPackage)) {
    console.error('Downloading the official Electron…');
    const install = spawnSync(process.execPath, [join(electronPackage, 'install.js')], {
      encoding: 'utf8',
      timeout: DOWNLOAD_TIMEOUT_MS,
    });
    failure = install.error?.message ?? install.stderr.trim().split('\n')[0] ?? '';
  }
  const official = downloaded(electronPackage);
  if (official) return { path: official, origin: 'official' };

  throw new DownloadError(
    `Electron could not be downloaded (${failure}). Check the network, or set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.`,
  );
}
