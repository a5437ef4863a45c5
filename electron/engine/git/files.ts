import { git, gitFields } from './run';

/** What git ignores, with an ignored folder as one path. Neither this nor `filesEndingIn` reads a file. */
export async function ignoredPaths(root: string): Promise<string[]> {
  const paths = await gitFields(root, ['ls-files', '-o', '-i', '--directory', '--exclude-standard', '-z']);
  // A folder listed along with its contents is not ignored itself: it just holds nothing else yet.
  return paths
    .filter((path, index) => !(path.endsWith('/') && paths[index + 1]?.startsWith(path)))
    .map((path) => path.replace(/\/$/, ''));
}

export function filesEndingIn(root: string, ending: string): Promise<string[]> {
  return gitFields(root, ['ls-files', '-c', '-o', '--exclude-standard', '-z', '--', `:(icase)*${ending}`]);
}

export async function isIgnored(root: string, absolutePath: string): Promise<boolean> {
  return (await git(root, ['check-ignore', '-q', '--', absolutePath], { accept: [0, 1, 128] })).code === 0;
}
