// The user's choices of where a recorded folder is on this machine. One may stand for all that lies below it.
import { join } from 'node:path';
import type { Placement } from '../model/placement';
import type { Settings } from '../store/settings';

export type Choice = NonNullable<Placement['choice']>;

/** For a path that may come from another system. Null at its top. */
export const parentOf = (path: string): string | null =>
  /^(.*[^\\/])[\\/]+[^\\/]+[\\/]*$/.exec(path)?.[1] ?? null;

/** The folders that the choices make of `origin`, the most exact choice first. */
export function chosenFolders(
  origin: string,
  moves: Settings['moves'],
): { choice: Choice; folder: string }[] {
  const folders = [];
  for (let from: string | null = origin; from; from = parentOf(from)) {
    const to = Object.hasOwn(moves, from) && moves[from];
    if (to)
      folders.push({ choice: { from, to }, folder: join(to, ...origin.slice(from.length).split(/[\\/]/)) });
  }
  return folders;
}
