import type { GitTarget } from './limit';
import { git, gitFields } from './run';

/** What git ignores, with an ignored folder as one path. Neither this nor `filesMatching` reads a file. */
export async function ignoredPaths(at: GitTarget): Promise<string[]> {
  const paths = await gitFields(at, ['ls-files', '-o', '-i', '--directory', '--exclude-standard', '-z']);
  // A folder listed along with its contents is not ignored itself: it just holds nothing else yet.
  return paths
    .filter((path, index) => !(path.endsWith('/') && paths[index + 1]?.startsWith(path)))
    .map((path) => path.replace(/\/$/, ''));
}

export function filesMatching(at: GitTarget, globs: string[]): Promise<string[]> {
  const patterns = globs.map((glob) => `:(icase,glob)${glob}`);
  return gitFields(at, ['ls-files', '-c', '-o', '--exclude-standard', '-z', '--', ...patterns]);
}

export async function isIgnored(at: GitTarget, absolutePath: string): Promise<boolean> {
  return (await git(at, ['check-ignore', '-q', '--', absolutePath], { accept: [0, 1, 128] })).code === 0;
}
