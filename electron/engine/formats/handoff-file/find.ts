import { dirname, join } from 'node:path';
import { filesEndingIn } from '../../git/files';
import { linkStatOf } from '../../system/files';
import { isSkipped, type Listing } from '../listing';

const ENDING = '.handoff';
/** Reading this many folders costs about as much as one git call. */
const MAX_WALKED_FOLDERS = 64;

export const hasEnding = (path: string): boolean =>
  path.toLowerCase().endsWith(ENDING) && !/(^|[\\/])\.handoff$/i.test(path);

/** Walks the top of the repo, and asks git about the rest if there is more. */
export async function findPinnedFiles(root: string, listing: Listing): Promise<string[]> {
  const found = new Set<string>();
  const folders = [root];
  for (let index = 0; index < Math.min(folders.length, MAX_WALKED_FOLDERS); index++) {
    const folder = folders[index] ?? root;
    const entries = listing.peek(folder);
    if (folder !== root && entries.some(({ name }) => name === '.git')) continue;
    for (const entry of entries) {
      if (!entry.isDirectory() && hasEnding(entry.name)) found.add(join(folder, entry.name));
      if (entry.isDirectory() && !isSkipped(entry.name)) folders.push(join(folder, entry.name));
    }
  }
  // A few hidden folders are where people put handoffs on purpose.
  for (const folder of ['.handoff', '.handoffs', '.claude', '.github'].flatMap((name) =>
    listing.matching(root, name),
  )) {
    for (const path of listing.files(folder, folder.includes(ENDING) ? 2 : 0).filter(hasEnding))
      found.add(path);
  }
  if (folders.length > MAX_WALKED_FOLDERS) {
    const paths = await filesEndingIn(root, ENDING).catch(() => []);
    for (const path of paths.map((name) => join(root, name)))
      if (hasEnding(path) && linkStatOf(path)) found.add(path);
  }
  for (const path of found) listing.watched.add(dirname(path));
  return [...found];
}
