// WSL, as a program on Windows reaches it: its files through a network share, and its programs through wsl.exe.
import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { win32 } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../../common/programs';
import { sharedPathOf, wslPathOf } from '../../common/system/path-forms';
import { untilSettledOr } from '../../common/timing';

const REGISTRY_KEY = String.raw`HKCU\Software\Microsoft\Windows\CurrentVersion\Lxss`;
/** They belong to a container tool, and hold no user's work. */
const OF_A_TOOL = /^(docker-desktop|rancher-desktop|podman-)/i;
const START_WAIT_MS = 10_000;

const homes = new Map<string, string[]>();

const systemProgram = (name: string): string =>
  findProgram(name) ?? win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', `${name}.exe`);

const printed = (name: string, args: string[], encoding: BufferEncoding): Promise<string> =>
  promisify(execFile)(systemProgram(name), args, {
    encoding,
    env: { ...process.env, WSL_UTF8: '0' },
    timeout: START_WAIT_MS,
    windowsHide: true,
  }).then(
    ({ stdout }) => stdout,
    () => '',
  );

/** From the registry, since without WSL, wsl.exe offers to install it. */
async function distributions(): Promise<string[]> {
  const listing = await printed('reg', ['query', REGISTRY_KEY, '/s', '/v', 'DistributionName'], 'latin1');
  return [...listing.matchAll(/DistributionName\s+REG_SZ\s+([\w.-]+)/g)].flatMap(([, name = '']) =>
    OF_A_TOOL.test(name) ? [] : name,
  );
}

async function readHomes(distribution: string): Promise<void> {
  const shared = (path: string): string => sharedPathOf({ distribution, path });
  const users = await readdir(shared('/home')).catch(() => []);
  const all = [...users.map((user) => shared(`/home/${user}`)), shared('/root')];
  // The share gives us the rights of the distribution's default user, so other users' homes may be closed.
  const isOpen = await Promise.all(all.map((home) => readdir(home).then(Boolean, () => false)));
  homes.set(
    distribution,
    all.filter((_, index) => isOpen[index]),
  );
}

/** Reading a distribution's share starts it. Without `mayStart`, only those that run are read. */
export async function findWslHomes(mayStart: boolean): Promise<void> {
  if (process.platform !== 'win32') return;
  const installed = await distributions();
  const running =
    mayStart || installed.length === 0
      ? installed
      : (await printed('wsl', ['--list', '--running', '--quiet'], 'utf16le')).split(/\s+/);
  for (const name of homes.keys()) if (!installed.includes(name)) homes.delete(name);
  const reading = installed.filter((name) => running.includes(name)).map(readHomes);
  await untilSettledOr(START_WAIT_MS, Promise.all(reading));
}

/** As far as they have been found. */
export const wslHomes = (): string[] => [...homes.values()].flat();

export interface Launcher {
  program: string;
  /** To stand before git's own arguments. */
  args: string[];
  /** Gives git's arguments as the distribution has to read them. */
  translate: (args: string[]) => string[];
  /** Has wsl.exe hand on git's variables. */
  env: NodeJS.ProcessEnv;
}

const HOLDS_A_PATH = /^GIT_(DIR|INDEX_FILE)$/;

/** How to start the git of the distribution that holds `folder`. Null for a folder in none. */
export function wslGitIn(folder: string, variables: string[]): Launcher | null {
  const inWsl = process.platform === 'win32' && wslPathOf(folder);
  if (!inWsl) return null;
  const { distribution, path } = inWsl;
  return {
    program: systemProgram('wsl'),
    // With --exec no shell reads the arguments, and with ~ our own folder need not exist there.
    args: ['~', '--distribution', distribution, '--exec', 'git', '-C', path],
    translate: (args) => args.map((arg) => wslPathOf(arg)?.path ?? arg),
    env: { WSLENV: variables.map((name) => (HOLDS_A_PATH.test(name) ? `${name}/p` : name)).join(':') },
  };
}
