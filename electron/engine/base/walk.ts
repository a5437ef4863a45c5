import type { Dirent } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { upsert } from '../../../shared/memo';
import { entriesOf, isFolder, realPath } from './files';
import { pace } from './pace';

export interface Folder<State> {
  path: string;
  /** What it was entered with. */
  state: State;
  subfolders: Dirent[];
  /** Every other entry. */
  files: Dirent[];
  isRepo: boolean;
  enter: (subfolder: Dirent, state: State) => void;
}

interface WalkOptions {
  maxFolders?: number;
  /** Lets a link to a folder count as a subfolder. Each target is entered once, so loops end. */
  followsLinks?: boolean;
  /** For walks that share what they have read. */
  read?: (folder: string) => Dirent[];
}

const DEPENDENCY_FOLDERS = new Set([
  'node_modules',
  'vendor',
  'bower_components',
  'venv',
  '.venv',
  'site-packages',
  '__pycache__',
  'target',
  'Pods',
]);

export const isHidden = ({ name }: Dirent): boolean => name.startsWith('.');

/** No search enters these. */
export const isDependencies = (folderName: string): boolean => DEPENDENCY_FOLDERS.has(folderName);

export const isSkipped = (folder: Dirent): boolean => isHidden(folder) || isDependencies(folder.name);

/**
 * Visits `top`, and each folder that `visit` enters. Breadth first, so that what `maxFolders` cuts off is the
 * deepest. Returns whether nothing was cut off.
 */
export async function walkFolders<State>(
  top: string,
  state: NoInfer<State>,
  visit: (folder: Folder<State>) => void,
  { maxFolders = Infinity, followsLinks = false, read = entriesOf }: WalkOptions = {},
): Promise<boolean> {
  const queue = [{ path: top, state }];
  const targets = new Set<string>();
  const isNewTarget = (link: string): boolean => {
    const target = realPath(link);
    return target !== realPath(top) && !targets.has(target) && Boolean(targets.add(target));
  };

  for (const [index, { path, state }] of queue.entries()) {
    if (index >= maxFolders) return false;
    await pace();
    const folder: Folder<State> = {
      path,
      state,
      subfolders: [],
      files: [],
      isRepo: false,
      enter: (subfolder, state) => {
        const next = join(path, subfolder.name);
        if (!subfolder.isSymbolicLink() || isNewTarget(next)) queue.push({ path: next, state });
      },
    };
    for (const entry of read(path)) {
      if (entry.name === '.git') folder.isRepo = true;
      else if (entry.isDirectory()) folder.subfolders.push(entry);
      else if (followsLinks && entry.isSymbolicLink() && isFolder(join(path, entry.name)))
        folder.subfolders.push(entry);
      else folder.files.push(entry);
    }
    visit(folder);
  }
  return true;
}

const matchers = new Map<string, (path: string) => boolean>();

/** In any letter case, and with hidden names too. */
export const matchesGlob = (path: string, glob: string): boolean =>
  // Most parts of a glob are a plain name, and compiling one costs more than the whole search.
  /^[\w.-]+$/.test(glob)
    ? path.toLowerCase() === glob.toLowerCase()
    : upsert(matchers, glob, () => picomatch(glob, { dot: true, nocase: true }))(path);
