// What follows from the globs that formats declare, apart from searching.
import { homedir, tmpdir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import picomatch from 'picomatch';
import { dataFolder, isInside, repoRelative } from '../../../common/paths';
import { realPath } from '../../base/files';
import type { Settings } from '../../base/store/settings';
import { matchesGlob } from '../../base/walk';
import { fileFormats } from '../../formats';
import type { FileFormat, Format, FormatOptions, Location } from '../../formats/common/format';
import { checkoutAround } from '../../repo/worktrees';

/** How deep `**` goes below a folder that the glob names. */
export const MAX_GLOB_DEPTH = 8;

export interface FormatLocation extends Location {
  format: FileFormat;
}

/** A location outside repos, as the one folder that its glob starts with and the rest of the glob. */
export interface FixedLocation extends FormatLocation {
  folder: string;
  depth: number;
}

/** Whether it may lie anywhere in a repo, so that no folder can be named to look in. */
export const isAnywhere = ({ base, glob }: Location): boolean => base === 'repo' && glob.startsWith('**/');

export const isExcepted = ({ except = [] }: Location, path: string): boolean =>
  except.some((glob) => matchesGlob(path, glob));

/** `path` is relative to the location's base. */
export const isIn = (location: Location, path: string): boolean =>
  matchesGlob(path, location.glob) && !isExcepted(location, path);

/** The user's globs count as locations of the format that reads any text. Each is for every repo, or is absolute. */
export function withGlobs(format: FileFormat, globs: string[]): FileFormat {
  const locations = globs.map((glob): Location => {
    const { base: folder, glob: rest } = picomatch.scan(glob);
    const own = { isShared: true, isChosen: true };
    if (isAbsolute(glob)) return { ...own, base: 'home', start: () => folder, glob: rest };
    const ending = /[\w.-]*$/.exec(glob)?.[0] ?? '';
    return { ...own, base: 'repo', glob, keywords: [ending.toLowerCase()] };
  });
  return { ...format, locations: [...format.locations, ...locations] };
}

export const keptFolder = (format: { id: string }): string => join(realPath(dataFolder()), 'kept', format.id);

export const livesInRepos = ({ locations }: FileFormat): boolean =>
  locations.some(({ base }) => base === 'repo');

const locationsOf = (formats: FileFormat[]): FormatLocation[] =>
  formats.flatMap((format) => format.locations.map((location) => ({ ...location, format })));

export const repoLocations = (formats: FileFormat[]): FormatLocation[] =>
  locationsOf(formats).filter(({ base }) => base === 'repo');

export function fixedLocations(formats: FileFormat[]): FixedLocation[] {
  return locationsOf(formats)
    .filter(({ base }) => base !== 'repo')
    .map((location) => {
      const { base, format } = location;
      const start =
        location.start?.() ??
        (base === 'home' ? homedir() : base === 'temp' ? realPath(tmpdir()) : keptFolder(format));
      const { base: names, glob } = picomatch.scan(location.glob);
      const depth = glob.includes('**') ? MAX_GLOB_DEPTH : glob.split('/').length - 1;
      return { ...location, folder: join(start, names), glob, depth };
    });
}

/** For a file that no search has found, so that it reads as it would if one had. */
export function locationOf(path: string): FormatLocation | null {
  const liesIn = (folder: string, location: Location): boolean =>
    isInside(path, folder) && isIn(location, repoRelative(folder, path));
  const fixed = fixedLocations(fileFormats()).find(
    (location) => liesIn(location.folder, location) || liesIn(realPath(location.folder), location),
  );
  const root = fixed ? null : checkoutAround(dirname(path))?.root;
  return fixed ?? ((root && repoLocations(fileFormats()).find((location) => liesIn(root, location))) || null);
}

const IN_REPOS = repoLocations(fileFormats());
const COMPANIONS = fileFormats().flatMap(({ companions = [] }) => companions);
/** Few paths hold one of these, and a check asks about thousands. */
const KEYWORD = new RegExp([...new Set(IN_REPOS.flatMap(({ keywords = [] }) => keywords))].join('|'), 'i');

/** Whether a path relative to a repo's root is part of some handoff, so that a change to it is no work. */
export const isHandoffPath = (repoPath: string): boolean =>
  KEYWORD.test(repoPath) &&
  (IN_REPOS.some((location) => !location.isDoubtful && isIn(location, repoPath)) ||
    COMPANIONS.some((glob) => matchesGlob(repoPath, glob)));

export const mayBeHandoffPath = (repoPath: string): boolean =>
  KEYWORD.test(repoPath) &&
  (isHandoffPath(repoPath) || IN_REPOS.some((location) => isIn(location, repoPath)));

// A source is a format as Settings shows it: on or off, and with the user's options.

export const isSourceOn = ({ sources }: Settings, format: Format): boolean =>
  sources[format.id]?.isOn ?? (format.kind === 'files' || format.isOnByDefault());

export const optionsOf = ({ sources }: Settings, { id }: Format): FormatOptions => sources[id]?.options ?? {};
