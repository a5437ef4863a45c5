// The places where the user has told us to look, or not to.
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import type { Place } from '../../../shared/status';
import { clip } from '../../../shared/wording';
import { refusalMessage } from '../../common/errors';
import { localPath } from '../../common/system/path-forms';
import { sha256, shortDigest } from '../base/digest';
import { isFolder, realPath, refusedAbove, statOf } from '../base/files';
import { fileFormats } from '../formats';
import { worktreeAt, type Worktree } from '../repo/worktrees';
import { hidingPathOf } from '../tasks/entries';
import type { Entry } from '../tasks/entry';
import type { Desk } from './desk';

/** How the page, which handles no paths, names a place or a repo. */
export const pathId = (path: string): string => shortDigest('place', path);

/** A file can be both added and hidden. */
export const hiddenFileId = (path: string): string => pathId(`hidden ${path}`);

function kindOf(path: string): Place['kind'] {
  if (refusedAbove(path)) return 'refused';
  if (!statOf(path)) return 'missing';
  if (!isFolder(path)) return 'file';
  return worktreeAt(path) ? 'repo' : 'folder';
}

/** The handoff file that `path` stands for, with links in its folder's path resolved. */
export function handoffFileAt(path: string): string {
  const file =
    fileFormats()
      .map((format) => format.mainFileOf?.(path))
      .find(Boolean) ?? path;
  return join(realPath(dirname(file)), basename(file));
}

const MAX_GLOB_CHARS = 300;

/** A path that exists is that path, whatever characters it holds. */
const isGlob = (typed: string): boolean => /[*?{]/.test(typed) && !statOf(typed);

export async function addGlob(desk: Desk, given: string): Promise<{ path: string; kind: 'glob' }> {
  const typed = localPath(given.trim()).replaceAll(sep, '/');
  const glob = typed.replace(/^\.\//, '');
  const refuse = (reason: string): never => {
    throw new DeskError('bad-input', `${clip(given, 80)} cannot be used as a glob: ${reason}.`);
  };
  if (glob.length > MAX_GLOB_CHARS) refuse(`it is longer than ${MAX_GLOB_CHARS} characters`);
  if (/^!|(^|\/)\.\.\/|\{[^}]*\//.test(glob))
    refuse('it may not start with !, contain .., or have a / inside braces');
  if (!/\.[\w{][^/]*$/.test(glob)) refuse('it must end in a file name with an extension, such as notes/*.md');
  if (isAbsolute(glob) && !/[*?{]/.test(glob)) refuse('it names a single file, so add that file instead');
  await desk.settings.update((settings) => ({ ...settings, globs: [...new Set([...settings.globs, glob])] }));
  return { path: glob, kind: 'glob' };
}

/** Gives the path that the choice hangs on. */
export async function setHidden(desk: Desk, entry: Entry, isHidden: boolean): Promise<string> {
  const path = entry.kept ? null : hidingPathOf(entry);
  if (!path) throw new DeskError('bad-input', 'This task has no handoff file to hide. Mark it done instead.');
  const isOther = (hidden: string): boolean =>
    hidden !== path && desk.catalog.memory.pathNow(hidden, 0) !== path;
  await desk.settings.update((settings) => ({
    ...settings,
    hiddenFiles: [...settings.hiddenFiles.filter(isOther), ...(isHidden ? [path] : [])],
  }));
  return path;
}

export async function addPlace(desk: Desk, given: string): Promise<{ path: string; kind: Place['kind'] }> {
  const typed = localPath(given);
  if (isGlob(typed)) return addGlob(desk, given);
  if (!isAbsolute(typed)) throw new DeskError('bad-input', `${given} is not an absolute path.`);
  const stats = statOf(typed);
  const refused = !stats?.isFile() && refusedAbove(typed);
  if (refused) throw new DeskError('bad-input', refusalMessage(refused));
  if (!stats) throw new DeskError('bad-input', `${given} does not exist.`);
  if (!stats.isFile() && !stats.isDirectory())
    throw new DeskError('bad-input', `${given} is neither a file nor a folder.`);
  const path = stats.isFile() ? handoffFileAt(typed) : realPath(typed);
  const repo = worktreeAt(path)?.repo.path;
  await desk.settings.update((settings) => ({
    ...settings,
    added: [...new Set([...settings.added, path])],
    hidden: settings.hidden.filter((hidden) => hidden !== repo),
    hiddenFiles: settings.hiddenFiles.filter((hidden) => hidden !== path),
  }));
  return { path, kind: kindOf(path) };
}

export function listPlaces({ settings, catalog }: Desk): Place[] {
  const { added, globs, hidden, hiddenFiles } = settings.value;
  const found = new Set(
    [...catalog.finder.worktrees.values()]
      .map(({ repo }) => repo.path)
      .filter((path) => !added.includes(path)),
  );
  return [
    ...added.map((path): Place => ({ id: pathId(path), path, kind: kindOf(path), origin: 'added' })),
    ...globs.map((path): Place => ({ id: pathId(path), path, kind: 'glob', origin: 'added' })),
    ...hiddenFiles.map((path): Place => ({ id: hiddenFileId(path), path, kind: 'file', origin: 'hidden' })),
    ...hidden.map((path): Place => ({ id: pathId(path), path, kind: 'repo', origin: 'hidden' })),
    ...[...found].sort().map((path): Place => ({ id: pathId(path), path, kind: 'repo', origin: 'found' })),
  ];
}

/** Forgets a place that was added, hides a repo that we found, or shows what was hidden again. */
export async function togglePlace(desk: Desk, id: string): Promise<Place | null> {
  const place = listPlaces(desk).find((candidate) => candidate.id === id);
  if (!place) return null;
  const without = (paths: string[]): string[] => paths.filter((path) => path !== place.path);
  await desk.settings.update((settings) =>
    place.origin === 'hidden' && place.kind === 'file'
      ? { ...settings, hiddenFiles: without(settings.hiddenFiles) }
      : {
          ...settings,
          added: without(settings.added),
          globs: without(settings.globs),
          hidden: place.origin === 'found' ? [...settings.hidden, place.path] : without(settings.hidden),
        },
  );
  return place;
}

/** Those that were found, and those that only a hook or a session names. */
export function knownWorktrees({ catalog, store, settings, sessionRoots }: Desk): Worktree[] {
  const found = catalog.finder.worktrees;
  const named = new Set([...store.worktrees().map(({ root }) => root), ...sessionRoots]);
  const others = [...named].flatMap((root) => (found.has(root) ? [] : (worktreeAt(root) ?? [])));
  return [...found.values(), ...others.filter(({ repo }) => !settings.value.hidden.includes(repo.path))];
}

export function knownRoot(desk: Desk, id: string): string {
  const root = knownWorktrees(desk).find((each) => pathId(each.root) === id)?.root;
  if (!root) throw new DeskError('not-found', 'That repo is no longer there.');
  return root;
}

/** Lets git run the programs that the repo names now, and gives them. */
export async function trustRepo(
  { checker, settings }: Desk,
  folder: string,
  signal?: AbortSignal,
): Promise<string[]> {
  const reader = await checker.reader(folder, signal);
  const programs = await reader.ownPrograms();
  const key = realPath(reader.repo.key);
  await settings.update(({ trusted, ...rest }) => ({
    ...rest,
    trusted: {
      ...trusted,
      [key]: [...new Set([...(trusted[key] ?? []), ...programs.map((program) => sha256(program))])],
    },
  }));
  return programs;
}

/** The main folder of every repo that is listed, has checkpoints, or has them turned off. */
export function reposToKeep({ catalog, settings, store }: Desk): string[] {
  const listed = [...catalog.finder.worktrees.values()].map(({ repo }) => repo.path);
  const kept = store.worktrees().flatMap(({ root }) => worktreeAt(root)?.repo.path ?? []);
  return [...new Set([...listed, ...kept, ...settings.value.unkept])].sort();
}
