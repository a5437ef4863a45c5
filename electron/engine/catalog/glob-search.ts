import { accessSync, constants, type Dirent } from 'node:fs';
import { dirname, join } from 'node:path';
import { upsert } from '../../../shared/memo';
import { causeOf, errorCode } from '../../common/errors';
import type { Location } from '../formats/common/format';
import { entriesOf, linkStatOf } from '../system/files';
import { isHidden, isSkipped, walkFolders, type Folder } from '../system/walk';
import { matchesGlob, MAX_GLOB_DEPTH } from './locations';

/** Reading this many folders costs about as much as one git call. */
const MAX_WALKED_FOLDERS = 64;

/** How far into the glob a folder is, and how many of its levels `**` has taken. */
interface Progress {
  segment: number;
  depth: number;
}

const hasWildcard = (segment: string): boolean => /[*?]/.test(segment);

/** As in a shell, a wildcard passes over hidden names. */
const matchesSegment = (entry: Dirent, segment: string): boolean =>
  matchesGlob(entry.name, segment) && !(isHidden(entry) && hasWildcard(segment));

/** Finds what globs match below one folder, reading each folder once. */
export class GlobSearch {
  /** The folders in which a new match would show. */
  readonly watched = new Set<string>();
  /** Why some folders were not read. */
  readonly faults: string[] = [];
  private readonly listings = new Map<string, Dirent[]>();

  /** `searchRest` takes over, with paths relative to `top`, where a whole tree is too large to walk. */
  constructor(
    private readonly top: string,
    private readonly searchRest: (glob: string) => Promise<string[]> = () => Promise.resolve([]),
  ) {}

  find(location: Location): Promise<string[]> {
    const isAnywhere = location.base === 'repo' && /^\*\*\/[^/]+$/.test(location.glob);
    return isAnywhere ? this.findAnywhere(location.glob) : this.follow(location);
  }

  private readonly read = (folder: string): Dirent[] =>
    upsert(this.listings, folder, () => entriesOf(folder));

  private async follow({ base, glob, entersHidden }: Location): Promise<string[]> {
    const segments = glob.split('/');
    const found: string[] = [];
    const match = (folder: Folder<Progress>, { segment, depth }: Progress): void => {
      const { path, files, subfolders, enter } = folder;
      const pattern = segments[segment] ?? '';
      if (pattern === '**') {
        for (const subfolder of subfolders.filter((entry) => entersHidden || !isHidden(entry))) {
          // A link in a repo is read, but not followed down: whoever committed it could point it at the whole disk.
          const next = base === 'repo' && subfolder.isSymbolicLink() ? MAX_GLOB_DEPTH : depth + 1;
          if (depth < MAX_GLOB_DEPTH) enter(subfolder, { segment, depth: next });
          else
            this.faults.push(
              `${join(path, subfolder.name)} lies more than ${MAX_GLOB_DEPTH} folders deep, and is not read.`,
            );
        }
        match(folder, { segment: segment + 1, depth });
      } else if (segment < segments.length - 1) {
        for (const subfolder of subfolders)
          if (matchesSegment(subfolder, pattern)) enter(subfolder, { segment: segment + 1, depth });
      } else {
        // A folder with a handoff's very name gets a row that says what is wrong with it.
        for (const entry of hasWildcard(pattern) ? files : [...files, ...subfolders])
          if (matchesSegment(entry, pattern)) found.push(join(path, entry.name));
      }
    };
    const visit = (folder: Folder<Progress>): void => {
      this.watched.add(folder.path);
      if (this.read(folder.path).length === 0) this.noteIfUnreadable(folder.path);
      match(folder, folder.state);
    };
    await walkFolders(this.top, { segment: 0, depth: 0 }, visit, { followsLinks: true, read: this.read });
    return found;
  }

  /** A whole tree has too many folders to watch, so only those that hold a match are. */
  private async findAnywhere(glob: string): Promise<string[]> {
    const found = new Set<string>();
    const visit = ({ path, files, subfolders, isRepo, enter }: Folder<null>): void => {
      if (isRepo && path !== this.top) return;
      for (const { name } of files) if (matchesGlob(name, glob)) found.add(join(path, name));
      for (const subfolder of subfolders) if (!isSkipped(subfolder)) enter(subfolder, null);
    };
    if (!(await walkFolders(this.top, null, visit, { maxFolders: MAX_WALKED_FOLDERS, read: this.read }))) {
      for (const path of (await this.searchRest(glob)).map((name) => join(this.top, name)))
        if (linkStatOf(path)) found.add(path);
    }
    for (const path of found) this.watched.add(dirname(path));
    return [...found];
  }

  private noteIfUnreadable(folder: string): void {
    try {
      accessSync(folder, constants.R_OK | constants.X_OK);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') this.faults.push(`${folder} cannot be read: ${causeOf(error)}.`);
    }
  }
}
