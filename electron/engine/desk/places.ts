// The places where the user has told us to look, or not to.
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Place } from '../../../shared/views';
import type { Desk } from './desk';
import { checkoutAt } from '../git/layout';
import { fileFormats } from '../formats';
import { shortDigest } from '../system/digest';
import { DeskError } from '../../../shared/api/errors';
import { isFolder, realPath, statOf } from '../system/files';
import { expandHome } from '../../common/paths';

/** How the page, which handles no paths, names a place or a repo. */
export const pathId = (path: string): string => shortDigest('place', path);

const kindOf = (path: string): Place['kind'] =>
  !statOf(path) ? 'missing' : !isFolder(path) ? 'file' : checkoutAt(path) ? 'repo' : 'folder';

/** The handoff file that `path` stands for, with links in its folder's path resolved. */
export function handoffFileAt(path: string): string {
  const file =
    fileFormats()
      .map((format) => format.mainFileOf?.(path))
      .find(Boolean) ?? path;
  return join(realPath(dirname(file)), basename(file));
}

export async function addPlace(desk: Desk, given: string): Promise<{ path: string; kind: Place['kind'] }> {
  const typed = expandHome(given);
  if (!isAbsolute(typed)) throw new DeskError('bad-input', `${given} is not an absolute path.`);
  const stats = statOf(typed);
  if (!stats) throw new DeskError('bad-input', `${given} does not exist, or cannot be read.`);
  if (!stats.isFile() && !stats.isDirectory())
    throw new DeskError('bad-input', `${given} is neither a file nor a folder.`);
  const path = stats.isFile() ? handoffFileAt(typed) : realPath(typed);
  const repo = checkoutAt(path)?.repo.path;
  await desk.settings.update((settings) => ({
    ...settings,
    added: [...new Set([...settings.added, path])],
    hidden: settings.hidden.filter((hidden) => hidden !== repo),
  }));
  return { path, kind: kindOf(path) };
}

export function listPlaces({ settings, catalog }: Desk): Place[] {
  const { added, hidden } = settings.value;
  const found = new Set(
    [...catalog.finder.checkouts.values()]
      .map(({ repo }) => repo.path)
      .filter((path) => !added.includes(path)),
  );
  return [
    ...added.map((path): Place => ({ id: pathId(path), path, kind: kindOf(path), origin: 'added' })),
    ...hidden.map((path): Place => ({ id: pathId(path), path, kind: 'repo', origin: 'hidden' })),
    ...[...found].sort().map((path): Place => ({ id: pathId(path), path, kind: 'repo', origin: 'found' })),
  ];
}

/** Forgets a place that was added, hides a repo that we found, or shows a hidden one again. */
export async function togglePlace(desk: Desk, id: string): Promise<void> {
  const place = listPlaces(desk).find((candidate) => candidate.id === id);
  if (!place) return;
  const without = (paths: string[]): string[] => paths.filter((path) => path !== place.path);
  await desk.settings.update((settings) => ({
    ...settings,
    added: without(settings.added),
    hidden: place.origin === 'found' ? [...settings.hidden, place.path] : without(settings.hidden),
  }));
}

export function knownRoot({ catalog }: Desk, id: string): string {
  const root = [...catalog.finder.checkouts.keys()].find((candidate) => pathId(candidate) === id);
  if (!root) throw new DeskError('not-found', 'That repo is no longer there.');
  return root;
}
