import { execFileSync, spawnSync } from 'node:child_process';
import { findProgram } from '../electron/common/programs';

const LIBRARIES: Record<string, string> = {
  'libgtk-3.so.0': 'libgtk-3-0',
  'libnss3.so': 'libnss3',
  'libasound.so.2': 'libasound2',
  'libgbm.so.1': 'libgbm1',
  'libXss.so.1': 'libxss1',
  'libXtst.so.6': 'libxtst6',
  'libnotify.so.4': 'libnotify4',
};

/** For the programs whose packages have other names. */
const PACKAGES: Record<string, string> = {
  Xvfb: 'xvfb',
  gio: 'libglib2.0-bin',
  pkill: 'procps',
  '7za': 'p7zip-full',
};

const printed = (program: string, ...args: string[]): string =>
  spawnSync(program, args, { encoding: 'utf8', maxBuffer: 64 << 20 }).stdout ?? '';

/** Ubuntu 24.04 and Debian 13 renamed some libraries with a `t64` suffix. */
function currentName(name: string): string {
  return printed('apt-cache', 'show', `${name}t64`) ? `${name}t64` : name;
}

/** Makes sure of Electron's libraries and of `programs`. */
export function ensureLinuxPackages(programs: string[] = []): void {
  if (process.platform !== 'linux') return;
  const libraries = printed('/sbin/ldconfig', '-p');
  const missing = [
    ...Object.entries(LIBRARIES)
      .filter(([file]) => libraries && !libraries.includes(file))
      .map(([, name]) => name),
    ...programs.filter((program) => !findProgram(program)).map((program) => PACKAGES[program] ?? program),
    ...(printed('fc-list') ? [] : ['fontconfig', 'fonts-dejavu-core']),
  ];
  if (missing.length > 0) installLinuxPackages(missing);
}

export function installLinuxPackages(missing: string[]): void {
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) {
    throw new Error(
      `Some system packages are missing. On Debian or Ubuntu, run:\n\n  sudo apt-get install -y ${missing.map(currentName).join(' ')}\n`,
    );
  }
  console.error(`Installing system packages: ${missing.join(' ')}`);
  const apt = (...args: string[]): void => {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    execFileSync('apt-get', ['-qq', ...args], { env, stdio: ['ignore', 'ignore', 'inherit'] });
  };
  apt('update');
  apt('install', '-y', '--no-install-recommends', ...missing.map(currentName));
}
