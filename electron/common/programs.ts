import { spawn, type ChildProcess } from 'node:child_process';
import { accessSync, closeSync, constants, openSync, readdirSync, statSync } from 'node:fs';
import { devNull } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { traitsOf } from './system/traits';

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Relative PATH entries are skipped: they would find a program inside the repo being checked. */
export function findProgram(name: string, searchPath: string = process.env.PATH ?? ''): string | null {
  if (isAbsolute(name)) return isExecutable(name) ? name : null;
  const endings = traitsOf().programEndings;
  const candidates = searchPath
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)));
  return candidates.find(isExecutable) ?? null;
}

/**
 * Starts a program that may outlive us. On Linux it would inherit Chromium's files, and keep our sockets and
 * watches open after we quit, so it gets the null device in their places.
 */
export function startDetached(
  program: string,
  args: string[],
  folder: string,
  options: { windowsHide?: boolean; env?: NodeJS.ProcessEnv } = {},
): ChildProcess {
  const open = process.platform === 'linux' ? readdirSync('/proc/self/fd').map(Number) : [];
  const nothing = openSync(devNull, 'r+');
  try {
    const stdio = Array.from({ length: Math.max(2, ...open) + 1 }, (_, fd) =>
      open.includes(fd) ? nothing : 'ignore',
    );
    return spawn(program, args, { cwd: folder, detached: true, stdio, ...options });
  } finally {
    closeSync(nothing);
  }
}
