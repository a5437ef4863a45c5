// What follows from the globs that formats declare, apart from searching.
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import picomatch from 'picomatch';
import { upsert } from '../../../shared/memo';
import { dataFolder, isInside, repoRelative } from '../../common/paths';
import { fileFormats } from '../formats';
import type { FileFormat, Location } from '../formats/common/format';
import { checkoutAround } from '../git/layout';
import { realPath } from '../system/files';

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

const matchers = new Map<string, (path: string) => boolean>();

export const matchesGlob = (path: string, glob: string): boolean =>
  upsert(matchers, glob, () => picomatch(glob, { dot: true, nocase: true }))(path);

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
      const start = base === 'home' ? homedir() : base === 'temp' ? realPath(tmpdir()) : keptFolder(format);
      const { base: names, glob } = picomatch.scan(location.glob);
      const depth = glob.includes('**') ? MAX_GLOB_DEPTH : glob.split('/').length - 1;
      return { ...location, folder: join(start, names), glob, depth };
    });
}

/** For a file that no search has found, so that it reads as it would if one had. */
export function locationOf(path: string): FormatLocation | null {
  const liesIn = (folder: string, glob: string): boolean =>
    isInside(path, folder) && matchesGlob(repoRelative(folder, path), glob);
  const fixed = fixedLocations(fileFormats()).find(
    ({ folder, glob }) => liesIn(folder, glob) || liesIn(realPath(folder), glob),
  );
  const root = fixed ? null : checkoutAround(dirname(path))?.root;
  return fixed ?? ((root && repoLocations(fileFormats()).find(({ glob }) => liesIn(root, glob))) || null);
}

const HANDOFF_GLOBS = [
  ...repoLocations(fileFormats()).map(({ glob }) => glob),
  ...fileFormats().flatMap(({ companions = [] }) => companions),
];

/** Whether a path relative to a repo's root is part of some handoff. */
export const isHandoffPath = (repoPath: string): boolean =>
  HANDOFF_GLOBS.some((glob) => matchesGlob(repoPath, glob));
