// Which names a system can hold, and which of them a disk may take for the same.
import { basename, dirname, join } from 'node:path';
import { linkStatOf } from './files';
import { pathToBytes } from './path-bytes';

interface NameRules {
  /** What a length is counted in. */
  lengthOf: (text: string) => number;
  longestPath: number;
  /** Patterns for one name, each with what is wrong with it. */
  barred: [RegExp, string][];
}

const LONGEST_NAME = 255;
const bytesIn = (text: string): number => pathToBytes(text).length;
const NOT_UNICODE: [RegExp, string] = [/\p{Cs}/u, 'is not Unicode'];

const POSIX: NameRules = { lengthOf: bytesIn, longestPath: 4095, barred: [] };
const RULES: Partial<Record<NodeJS.Platform, NameRules>> = {
  darwin: { lengthOf: ({ length }) => length, longestPath: 1023, barred: [NOT_UNICODE] },
  win32: {
    lengthOf: ({ length }) => length,
    longestPath: 259,
    barred: [
      [/^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\.|$)/i, 'is a name that Windows reserves'],
      [/[<>:"|?*\\]|[^ -\u{10ffff}]/u, 'has a character that Windows does not allow'],
      [/[. ]$/, 'ends in a dot or a space, which Windows drops'],
      NOT_UNICODE,
    ],
  },
};

/** Why that system can have no file at `path`, whose names are parted by slashes. */
export function nameProblem(path: string, platform: NodeJS.Platform): string | null {
  const { lengthOf, barred } = RULES[platform] ?? POSIX;
  for (const name of path.split('/')) {
    const problem = barred.find(([pattern]) => pattern.test(name))?.[1];
    if (problem) return problem;
    if (lengthOf(name) > LONGEST_NAME) return 'has too long a name';
  }
  return null;
}

/** The same for the length of a whole path. Git's `core.longpaths` lifts the limit of Windows. */
export function lengthProblem(
  whole: string,
  platform: NodeJS.Platform,
  hasLongPaths: boolean,
): string | null {
  const { longestPath } = RULES[platform] ?? POSIX;
  if (platform !== 'win32') return bytesIn(whole) > longestPath ? 'is too long a path' : null;
  return whole.length > longestPath && !hasLongPaths ? 'is too long a path without core.longpaths' : null;
}

/** Equal for all names that some disk takes for one. A given disk may still tell them apart. */
export const foldName = (path: string): string =>
  /^[ -~]*$/.test(path)
    ? path.toLowerCase()
    : path.toLowerCase().toUpperCase().toLowerCase().normalize('NFD');

export function isSameEntry(a: string, b: string): boolean {
  const stats = linkStatOf(b);
  return stats !== null && stats.ino === linkStatOf(a)?.ino;
}

/** Whether the disk of `known`, an entry whose name has letters, finds a file under other spellings too. */
export function ignoresSpelling(known: string, platform: NodeJS.Platform = process.platform): boolean {
  const name = basename(known);
  const other = name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase();
  // A Mac's disk ignores Unicode form even where it minds case.
  return platform === 'darwin' || isSameEntry(known, join(dirname(known), other));
}
