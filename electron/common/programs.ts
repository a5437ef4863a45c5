import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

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
  // No .cmd shims: cmd.exe would parse the arguments a second time.
  const endings = process.platform === 'win32' ? ['.exe', '.ps1'] : [''];
  const candidates = searchPath
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)));
  return candidates.find(isExecutable) ?? null;
}
