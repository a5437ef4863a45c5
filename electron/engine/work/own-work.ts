// Which uncommitted files are somebody's work, and which only a program's output.
import { homedir } from 'node:os';
import { posix } from 'node:path';
import { realPath } from '../base/files';
import { isDependencies } from '../base/walk';
import type { UncommittedPath, WorktreeReader } from '../repo/reader';

interface Listed {
  path: string;
  isTracked: boolean;
}

const OUTPUT_FOLDERS = new Set([
  'dist',
  'coverage',
  '.next',
  '.nuxt',
  '.turbo',
  '.cache',
  '.gradle',
  '.tox',
  '.pytest_cache',
  '.mypy_cache',
]);
/** People also keep their own files in folders of these names, but seldom add this many at once. */
const DOUBTFUL_FOLDERS = new Set(['build', 'out', 'bin', 'obj', 'vendor', 'target']);
const MANY_FILES = 20;
const LOCK_FILE = /(^|\/)([^/]+\.lockb?|(package|pnpm)-lock\.\w+|go\.sum|\.DS_Store)$/;
const SCRATCH = /(^|[/._-])(te?mp|scratch|debug|repro|try)([/._-]|\d)|\.(log|bak|orig|rej|swp|tmp|out)$|~$/i;

const foldersOf = (path: string): string[] => posix.dirname(path).split('/');

/** The test for a new file in a folder of dependencies or build output. */
export function bulkAmong(files: Listed[]): (file: Listed) => boolean {
  const counts = new Map<string, number>();
  for (const { path, isTracked } of files)
    for (const name of isTracked ? [] : foldersOf(path))
      if (DOUBTFUL_FOLDERS.has(name)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const isBulk = (name: string): boolean =>
    DOUBTFUL_FOLDERS.has(name)
      ? (counts.get(name) ?? 0) >= MANY_FILES
      : isDependencies(name) || OUTPUT_FOLDERS.has(name);
  return ({ path, isTracked }) => !isTracked && foldersOf(path).some(isBulk);
}

/** A program writes it, so its many lines say nothing of how much work there is. */
export const isGenerated = (path: string): boolean => LOCK_FILE.test(path);

/** By its name, it was meant to be thrown away. */
export const isScratch = ({ path, isTracked }: Listed): boolean => !isTracked && SCRATCH.test(path);

/** All that is not tracked there is the user's whole life. */
export const isHome = ({ root }: { root: string }): boolean => root === realPath(homedir());

/** The paths that a checkpoint of this worktree holds. */
export const pathsToKeep = (reader: WorktreeReader): Promise<UncommittedPath[]> =>
  isHome(reader) ? reader.edited() : reader.uncommitted();
