import { isInside } from '../../common/paths';
import { askAt, attributesOf } from './attributes';
import type { GitTarget } from './git/limit';
import { git, gitFields } from './git/run';

/** What git ignores, with an ignored folder as one path. Neither this nor `filesWithKeywords` reads a file. */
export async function ignoredPaths(at: GitTarget): Promise<string[]> {
  const paths = await gitFields(at, ['ls-files', '-o', '-i', '--directory', '--exclude-standard', '-z']);
  // A folder listed along with its contents is not ignored itself: it just holds nothing else yet.
  return paths
    .filter((path, index) => !(path.endsWith('/') && paths[index + 1]?.startsWith(path)))
    .map((path) => path.replace(/\/$/, ''));
}

/** The files whose paths hold a keyword. Of what is ignored, it lists only what matches `unignored` and lies in no ignored folder. */
export function filesWithKeywords(at: GitTarget, keywords: string[], unignored: string[]): Promise<string[]> {
  const inAnyCase = (name: string): string =>
    name.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const exceptions = unignored.map((name) => `--exclude=!${inAnyCase(name)}`);
  const patterns = keywords.map((word) => `:(icase)*${word}*`);
  return gitFields(at, [
    'ls-files',
    '-c',
    '-o',
    '--exclude-standard',
    ...exceptions,
    '-z',
    '--',
    ...patterns,
  ]);
}

export const indexedPaths = (at: GitTarget): Promise<string[]> => gitFields(at, ['ls-files', '-z']);

/** The paths with a conflict that is not resolved yet. */
export async function unmergedPaths(at: GitTarget): Promise<string[]> {
  const entries = await gitFields(at, ['ls-files', '--unmerged', '-z']);
  return [...new Set(entries.map((entry) => entry.slice(entry.indexOf('\t') + 1)))];
}

/** Those of `paths` that git converts as it stores them, so that a commit's bytes differ from the file's. */
export async function convertedPaths(at: GitTarget, paths: string[]): Promise<Set<string>> {
  const found = await attributesOf(askAt(at), paths, ['filter', 'working-tree-encoding']);
  return new Set(
    paths.filter((path) => Object.values(found.get(path) ?? {}).some((value) => value !== 'unset')),
  );
}

/** Those of `paths` that git ignores. A tracked file is never one. */
export function ignoredAmong(at: GitTarget, paths: string[]): Promise<string[]> {
  const input = paths.map((path) => `./${path}\0`);
  return gitFields(at, ['check-ignore', '-z', '--stdin'], { input, accept: [0, 1] });
}

export async function isIgnored(at: GitTarget, absolutePath: string): Promise<boolean> {
  return (await git(at, ['check-ignore', '-q', '--', absolutePath], { accept: [0, 1, 128] })).code === 0;
}

/** Whether a file there would be part of the worktree. */
export const isUnignoredIn = async (at: GitTarget, absolutePath: string): Promise<boolean> =>
  isInside(absolutePath, at.root) && !(await isIgnored(at, absolutePath));

/** As `git status` shows them. simple-git would trim the paths. */
export async function statusOfPaths(at: GitTarget): Promise<{ status: string; path: string }[]> {
  const entries = await gitFields(at, ['status', '--porcelain=v1', '-z', '-uall', '--no-renames']);
  return entries.map((entry) => ({ status: entry.slice(0, 2), path: entry.slice(3) }));
}
