// One place has several paths on a Windows machine: Windows' own, Git Bash's, and each WSL distribution's.
import { homedir, tmpdir } from 'node:os';
import { posix, resolve, win32 } from 'node:path';

export interface WslPath {
  distribution: string;
  /** As the distribution itself has it. */
  path: string;
}

/** What a path's meaning depends on. */
export interface Machine {
  platform: NodeJS.Platform;
  home: string;
  temp: string;
  /** Set where we ourselves run in WSL. */
  distribution?: string;
}

const SHARE = /^[\\/]{2}wsl(?:\.localhost|\$)[\\/]([^\\/]+)(.*)$/is;
const DRIVE = /^([a-z]):(?:[\\/](.*))?$/is;
const DRIVE_IN_WSL = /^\/mnt\/([a-z])(?:\/(.*))?$/is;
const DRIVE_IN_BASH = /^(?:\/cygdrive)?\/([a-z])(?:\/(.*))?$/is;
const HOME = /^~(?:[\\/]|$)/;

const thisMachine = (): Machine => ({
  platform: process.platform,
  home: homedir(),
  temp: tmpdir(),
  distribution: process.env.WSL_DISTRO_NAME,
});

/** Null for a path that lies in no distribution. */
export function wslPathOf(path: string): WslPath | null {
  const [, distribution, rest = ''] = SHARE.exec(path) ?? [];
  return distribution ? { distribution, path: rest.replaceAll('\\', '/') || '/' } : null;
}

export const sharedPathOf = ({ distribution, path }: WslPath): string =>
  win32.resolve(`\\\\wsl.localhost\\${distribution}\\`, path);

function onDrive(form: RegExp, path: string): string | null {
  const [, letter, rest = ''] = form.exec(path) ?? [];
  return letter ? win32.join(`${letter.toUpperCase()}:\\`, rest) : null;
}

function inWindows(path: string, writer: WslPath | null, { home, temp }: Machine): string {
  const shared = wslPathOf(path);
  if (shared) return sharedPathOf(shared);
  const ownHome = writer && /^\/(home\/[^/]+|root)(?=\/|$)/.exec(writer.path)?.[0];
  if (HOME.test(path))
    return win32.join(ownHome ? sharedPathOf({ ...writer, path: ownHome }) : home, path.slice(1));
  if (!/^\/(?!\/)/.test(path)) return path;
  if (writer) return onDrive(DRIVE_IN_WSL, path) ?? sharedPathOf({ ...writer, path });
  if (/^\/tmp(\/|$)/.test(path)) return win32.join(temp, path.slice('/tmp'.length));
  return onDrive(DRIVE_IN_WSL, path) ?? onDrive(DRIVE_IN_BASH, path) ?? path;
}

/** The path by which a program in that distribution reaches it. */
function pathInWsl(path: string, distribution: string): string {
  const shared = wslPathOf(path);
  if (shared?.distribution.toLowerCase() === distribution.toLowerCase()) return shared.path;
  const [, letter, rest = ''] = DRIVE.exec(path) ?? [];
  return letter ? posix.join('/mnt', letter.toLowerCase(), rest.replaceAll('\\', '/')) : path;
}

/**
 * A path that someone wrote, as we have to name it. `writtenAt` is the file or folder that it comes from, since one
 * in WSL means that distribution's own folders. What has no meaning here stays as it is.
 */
export function localPath(path: string, writtenAt = '', machine = thisMachine()): string {
  if (machine.platform === 'win32') return inWindows(path, wslPathOf(writtenAt), machine);
  if (HOME.test(path)) return posix.join(machine.home, path.slice(1));
  return machine.distribution ? pathInWsl(path, machine.distribution) : path;
}

/** For one that the user typed, which may be relative. */
export const typedPath = (path: string): string => resolve(localPath(path));
