// What follows from the globs that formats declare, apart from searching.
import { homedir, tmpdir } from 'node:os';
import { dirname, isAbsolute, join, sep } from 'node:path';
import picomatch from 'picomatch';
import { dataFolder, isInside, repoRelative } from '../../../common/paths';
import { isFolder, realPath } from '../../base/files';
import type { Settings } from '../../base/store/settings';
import { matchesGlob } from '../../base/walk';
import { wslHomes } from '../../base/wsl';
import { fileFormats } from '../../formats';
import type { FileFormat, Format, FormatOptions, Location } from '../../formats/common/format';
import type { PathTest } from '../../repo/objects';
import { worktreeAround } from '../../repo/worktrees';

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
export const isAnywhere = ({ anchor, glob }: Location): boolean =>
  anchor === 'repo' && glob.startsWith('**/');

export const isExcepted = ({ except = [] }: Location, path: string): boolean =>
  except.some((glob) => matchesGlob(path, glob));

const SAMPLES =
  /^[._]*(tests?|specs?|e2e|fixtures?|samples?|examples?|templates?|test[-_]?(data|fixtures?))_*$/i;
const OF_HANDOFFS = /hand[-_]?(off|over)s?$|^\.planning$/i;

/** Under a test, fixture, sample or template folder. Inside a folder of handoffs, such a name is a task's or a branch's. */
export function isSample(repoPath: string): boolean {
  const folders = repoPath.split('/').slice(0, -1);
  const end = folders.findIndex((name) => OF_HANDOFFS.test(name));
  return folders.slice(0, end < 0 ? undefined : end).some((name) => SAMPLES.test(name));
}

/** `path` is relative to the location's anchor. */
export const isIn = (location: Location, path: string): boolean =>
  matchesGlob(path, location.glob) && !isExcepted(location, path);

/** The user's globs count as locations of the format that reads any text. Each is for every repo, or is absolute. */
export function withGlobs(format: FileFormat, globs: string[]): FileFormat {
  const locations = globs.map((glob): Location => {
    const { base: folder, glob: rest } = picomatch.scan(glob);
    const own = { isShared: true, isChosen: true };
    if (isAbsolute(glob)) return { ...own, anchor: 'home', start: () => folder, glob: rest };
    const ending = /[\w.-]*$/.exec(glob)?.[0] ?? '';
    return { ...own, anchor: 'repo', glob, keywords: [ending.toLowerCase()] };
  });
  return { ...format, locations: [...format.locations, ...locations] };
}

export const keptFolder = (format: { id: string }): string => join(realPath(dataFolder()), 'kept', format.id);

export const livesInRepos = ({ locations }: FileFormat): boolean =>
  locations.some(({ anchor }) => anchor === 'repo');

const locationsOf = (formats: FileFormat[]): FormatLocation[] =>
  formats.flatMap((format) => format.locations.map((location) => ({ ...location, format })));

export const repoLocations = (formats: FileFormat[]): FormatLocation[] =>
  locationsOf(formats).filter(({ anchor }) => anchor === 'repo');

export function fixedLocations(formats: FileFormat[]): FixedLocation[] {
  return locationsOf(formats)
    .filter(({ anchor }) => anchor !== 'repo')
    .flatMap((location) => {
      const { anchor, format } = location;
      const start =
        location.start?.() ??
        (anchor === 'home'
          ? [homedir(), ...wslHomes()]
          : anchor === 'temp'
            ? realPath(tmpdir())
            : keptFolder(format));
      const { base: names, glob } = picomatch.scan(location.glob);
      const depth = glob.includes('**') ? MAX_GLOB_DEPTH : glob.split('/').length - 1;
      return [start].flat().map((each) => ({ ...location, folder: join(each, names), glob, depth }));
    });
}

/** For a file that no search has found, so that it reads as it would if one had. */
export function locationOf(path: string): FormatLocation | null {
  const liesIn = (folder: string, location: Location): boolean =>
    isInside(path, folder) && isIn(location, repoRelative(folder, path));
  const fixed = fixedLocations(fileFormats()).find(
    (location) => liesIn(location.folder, location) || liesIn(realPath(location.folder), location),
  );
  const root = fixed ? null : worktreeAround(dirname(path))?.root;
  return fixed ?? ((root && repoLocations(fileFormats()).find((location) => liesIn(root, location))) || null);
}

const IN_REPOS = repoLocations(fileFormats());
const COMPANIONS = fileFormats().flatMap(({ companions = [] }) => companions);
/** Few paths hold one of these, and a check asks about thousands. */
const KEYWORD = new RegExp([...new Set(IN_REPOS.flatMap(({ keywords = [] }) => keywords))].join('|'), 'i');

const isAtFormatsPath = (repoPath: string): boolean =>
  KEYWORD.test(repoPath) &&
  !isSample(repoPath) &&
  (IN_REPOS.some((location) => !location.isDoubtful && isIn(location, repoPath)) ||
    COMPANIONS.some((glob) => matchesGlob(repoPath, glob)));

/** The paths of a repo that are part of some handoff, so that a change to them is no work. */
export interface HandoffPaths {
  has: PathTest;
  /** Differs where the user's own places make `has` differ. */
  key: string;
}

/** Those where a format looks, and those that the user has named by a glob or added. */
export function handoffPathsIn(roots: string[], { globs, added, hiddenFiles }: Settings): HandoffPaths {
  const inRepo = (paths: string[]): string[] =>
    roots.flatMap((root) => paths.flatMap((path) => (isInside(path, root) ? repoRelative(root, path) : [])));
  const [files, hidden] = [
    inRepo(added.filter((path) => roots.some((root) => isInside(path, root)) && !isFolder(path))),
    inRepo(hiddenFiles),
  ];
  const matches =
    (repoPath: string) =>
    (glob: string): boolean =>
      isAbsolute(glob)
        ? roots.some((root) => matchesGlob(join(root, repoPath).replaceAll(sep, '/'), glob))
        : matchesGlob(repoPath, glob);
  const isChosen: PathTest = (path) =>
    (files.includes(path) || globs.some(matches(path))) && !hidden.includes(path);
  return {
    has: (path) => isAtFormatsPath(path) || isChosen(path),
    key: JSON.stringify([globs, files, hidden]),
  };
}

export const mayBeHandoffPath = (repoPath: string, { globs }: Settings): boolean =>
  (KEYWORD.test(repoPath) &&
    (isAtFormatsPath(repoPath) || IN_REPOS.some((location) => isIn(location, repoPath)))) ||
  globs.some((glob) => matchesGlob(repoPath, glob));

/** A source is a format as Settings shows it: on or off, and with the user's options. */
export const isSourceOn = ({ sources }: Settings, format: Format): boolean =>
  sources[format.id]?.isOn ?? (format.kind === 'files' || format.isOnByDefault());

export const optionsOf = ({ sources }: Settings, { id }: Format): FormatOptions => sources[id]?.options ?? {};
