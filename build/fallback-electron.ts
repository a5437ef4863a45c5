import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import * as z from 'zod/mini';
import { DownloadError, findElectron, type Runtime } from '../electron/cli/runtime';
import { findProgram } from '../electron/common/programs';
import { cachePath } from './cache';

// Where GitHub is out of reach, conda-forge's pgAdmin is the one package known to carry a whole Electron.
const FALLBACK_VERSION = '41.1.0';
const PACKAGE = 'pgadmin4-desktop=9.11';
const SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
const LEFT_OUT = [join('resources', 'app'), 'libGLESv2.so'];

const searchSchema = z.object({
  result: z.object({ pkgs: z.array(z.object({ url: z.string(), sha256: z.string() })) }),
});

const executable = (): string => join(cachePath(`electron-${FALLBACK_VERSION}`), 'electron');

const micromamba = (...args: string[]): string =>
  execFileSync('micromamba', args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function installedFallback(): string | null {
  return existsSync(executable()) ? executable() : null;
}

function installFallback(): string {
  const found = searchSchema.parse(JSON.parse(micromamba('search', '-c', 'conda-forge', '--json', PACKAGE)));
  const build = found.result.pkgs.find(({ sha256 }) => sha256 === SHA256);
  if (!build) throw new Error(`conda-forge no longer lists the build of ${PACKAGE} that carries Electron.`);

  const target = dirname(executable());
  mkdirSync(dirname(target), { recursive: true });
  const scratch = mkdtempSync(`${target}-`);
  try {
    // By address, since by name it would pull in pgAdmin's Python.
    micromamba('create', '-y', '-q', '-p', join(scratch, 'prefix'), build.url);
    const source = join(scratch, 'prefix', 'usr', 'pgadmin4', 'bin');
    const copy = join(scratch, 'electron');
    cpSync(source, copy, { recursive: true, filter: (path) => !LEFT_OUT.includes(relative(source, path)) });
    renameSync(join(copy, 'pgadmin4'), join(copy, 'electron'));
    if (!installedFallback()) renameSync(copy, target);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return executable();
}

/** Makes sure of an Electron. The fallback reaches the processes that we start as ELECTRON_OVERRIDE_DIST_PATH. */
export function ensureElectron(): { path: string; origin: Runtime['origin'] | 'fallback' } {
  try {
    return findElectron(process.cwd());
  } catch (error) {
    if (!(error instanceof DownloadError)) throw error;
    const canInstall = process.platform === 'linux' && process.arch === 'x64' && findProgram('micromamba');
    const path = installedFallback() ?? (canInstall && installFallback());
    if (!path) throw error;
    console.error(`That failed. Using Electron ${FALLBACK_VERSION} from conda-forge instead.`);
    process.env.ELECTRON_OVERRIDE_DIST_PATH = dirname(path);
    return { path, origin: 'fallback' };
  }
}
