// Windows' own Node under Wine, with the command line and its Windows store beside it.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../electron/common/programs';
import { cachePath } from '../cache';
import { installLinuxPackages } from '../linux-packages';
import { throwawayFolder } from '../scenario/throwaway';
import { Unavailable } from './unavailable';

const NODE_VERSION = '22';
const LINKER = 'x86_64-w64-mingw32-ld';
const STORE = '@libsql/win32-x64-msvc';

const printed = (program: string, args: string[], cwd?: string): string =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

function windowsNode(): string {
  const prefix = cachePath(`node-${NODE_VERSION}-windows`);
  if (!existsSync(join(prefix, 'node.exe'))) {
    if (!findProgram('micromamba')) throw new Unavailable("Windows' Node comes through micromamba");
    console.error(`Installing Windows' Node into ${prefix}…`);
    const from = ['-c', 'conda-forge', '--platform', 'win-64'];
    // The solver refuses a package for Windows here, so it is named by its address.
    const found = printed('micromamba', ['search', '--json', ...from, `nodejs=${NODE_VERSION}`]);
    const [{ url }] = (JSON.parse(found) as { result: { pkgs: [{ url: string }] } }).result.pkgs;
    printed('micromamba', ['create', '-y', '-q', '-p', prefix, ...from, '--no-deps', url]);
  }
  return join(prefix, 'node.exe');
}

function windowsStore(): string {
  const { version } = JSON.parse(readFileSync('node_modules/libsql/package.json', 'utf8')) as {
    version: string;
  };
  const folder = cachePath(`libsql-${version}-windows`);
  if (!existsSync(join(folder, 'package'))) {
    mkdirSync(folder, { recursive: true });
    const archive = printed('npm', ['pack', '--silent', `${STORE}@${version}`], folder).trim();
    printed('tar', ['-xzf', archive], folder);
    rmSync(join(folder, archive));
  }
  return join(folder, 'package');
}

/** The store needs this library of Windows 10, which Wine 8 lacks. Its one function has an older twin. */
function addRandomLibrary(system: string): void {
  const name = 'bcryptprimitives';
  if (existsSync(join(system, `${name}.dll`))) return;
  writeFileSync(join(system, `${name}.def`), 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n');
  printed(LINKER, ['--shared', '--entry=0', '-o', `${name}.dll`, `${name}.def`], system);
}

/** Runs `use` with the variables by which the tests find it all. No Wine process outlasts it. */
export async function withWine<T>(use: (env: NodeJS.ProcessEnv) => Promise<T>): Promise<T> {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Unavailable('Wine needs x64 Linux');
  try {
    if (!findProgram('wine') || !findProgram(LINKER))
      installLinuxPackages(['wine', 'wine64', 'binutils-mingw-w64-x86-64']);
  } catch (error) {
    throw new Unavailable('Wine could not be installed', { cause: error });
  }
  const folder = throwawayFolder();
  const app = join(folder, 'app');
  cpSync('dist', app, { recursive: true });
  cpSync(windowsStore(), join(app, 'node_modules', STORE), { recursive: true });
  cpSync(windowsNode(), join(app, 'node.exe'));
  const env = { WINEPREFIX: join(folder, 'prefix'), WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=' };
  const run = (program: string, ...args: string[]): unknown =>
    spawnSync(program, args, { env: { ...process.env, ...env }, stdio: 'ignore' });
  try {
    run('wine', 'winecfg', '-v', 'win10');
    run('wineserver', '--wait');
    addRandomLibrary(join(env.WINEPREFIX, 'drive_c', 'windows', 'system32'));
    // One server for all tests, or each would wait for its own to start.
    run('wineserver', '--persistent=60');
    return await use({ ...env, TEST_WINDOWS_APP: app });
  } finally {
    run('wineserver', '--kill');
    run('wineserver', '--wait');
  }
}
