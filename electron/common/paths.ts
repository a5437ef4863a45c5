import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { traitsOf } from './system/traits';

/** True for the folder itself and all below it, so /code/app does not hold /code/app-staging. */
export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

const forwardSlashes = (path: string): string => (sep === '/' ? path : path.replaceAll(sep, '/'));

export const repoRelative = (root: string, path: string): string => forwardSlashes(relative(root, path));

/** The last name in a path that may come from another system. */
export const lastName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

export function shortenHome(path: string): string {
  const home = homedir();
  return home.length > 1 && isInside(path, home) ? `~${path.slice(home.length)}` : path;
}

export function dataFolder(
  env: NodeJS.ProcessEnv = process.env,
  platform: NodeJS.Platform = process.platform,
): string {
  if (env.HANDOFF_DESK_HOME) return resolve(env.HANDOFF_DESK_HOME);
  return join(traitsOf(platform).dataHome(env), 'handoff-desk');
}

/** The path itself, and each folder above it. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [path] : [path, ...ancestorsOf(parent)];
}
