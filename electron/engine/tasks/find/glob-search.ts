import { opendirSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { upsert } from '../../../../shared/memo';
import { causeOf, errorCode, refusalMessage } from '../../../common/errors';
import { entriesOf, refusedAbove } from '../../base/files';
import { isDependencies, isHidden, matchesGlob, walkFolders, type Folder } from '../../base/walk';
import type { Location } from '../../formats/common/format';
import { MAX_GLOB_DEPTH } from './locations';

/** How far into the glob a folder is, and how many of its levels `**` has taken. */
interface Progress {
  segment: number;
  depth: number;
}

const hasWildcard = (segment: string): boolean => /[*?]/.test(segment);

/** Follows globs that name their folders, below one top folder. It reads each folder once, ignored or not. */
export class GlobSearch {
  /** The folders in which a new match would show. */
  readonly watched = new Set<string>();
  /** Why some folders were not read. */
  readonly faults: string[] = [];
  private readonly listings = new Map<string, Dirent[]>();

  constructor(
    private readonly top: string,
    private readonly options: { skipsRepos?: boolean; passesOver?: (folder: string) => boolean } = {},
  ) {}

  readonly read = (folder: string): Dirent[] => upsert(this.listings, folder, () => entriesOf(folder));

  async find({ anchor, glob, entersHidden }: Location): Promise<string[]> {
    const segments = glob.split('/');
    const found: string[] = [];
    // As in a shell, a wildcard at the start of a name passes over hidden ones.
    const matches = (entry: Dirent, segment: string): boolean =>
      matchesGlob(entry.name, segment) && !(isHidden(entry) && /^[*?]/.test(segment));
    const match = (folder: Folder<Progress>, { segment, depth }: Progress): void => {
      const { path, files, subfolders } = folder;
      const enter: typeof folder.enter = (subfolder, state) => {
        if (!this.options.passesOver?.(join(path, subfolder.name))) folder.enter(subfolder, state);
      };
      const pattern = segments[segment] ?? '';
      if (pattern === '**') {
        for (const subfolder of subfolders) {
          if (!entersHidden && (isHidden(subfolder) || isDependencies(subfolder.name))) continue;
          // A link in a repo is read, but not followed down: whoever committed it could point it at the whole disk.
          const next = anchor === 'repo' && subfolder.isSymbolicLink() ? MAX_GLOB_DEPTH : depth + 1;
          if (depth < MAX_GLOB_DEPTH) enter(subfolder, { segment, depth: next });
          else
            this.faults.push(
              `${join(path, subfolder.name)} is more than ${MAX_GLOB_DEPTH} folders deep, and is not read.`,
            );
        }
        match(folder, { segment: segment + 1, depth });
      } else if (segment < segments.length - 1) {
        for (const subfolder of subfolders)
          if (matches(subfolder, pattern)) enter(subfolder, { segment: segment + 1, depth });
      } else {
        // A folder with a handoff's very name gets a row that says what is wrong with it.
        for (const entry of hasWildcard(pattern) ? files : [...files, ...subfolders])
          if (matches(entry, pattern)) found.push(join(path, entry.name));
      }
    };
    const visit = (folder: Folder<Progress>): void => {
      if (folder.isRepo && this.options.skipsRepos) return;
      this.watched.add(folder.path);
      if (this.read(folder.path).length === 0) this.noteIfUnreadable(folder.path);
      match(folder, folder.state);
    };
    await walkFolders(this.top, { segment: 0, depth: 0 }, visit, { followsLinks: true, read: this.read });
    return found;
  }

  private noteIfUnreadable(folder: string): void {
    try {
      opendirSync(folder).closeSync();
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return;
      const refused = refusedAbove(folder);
      this.faults.push(refused ? refusalMessage(refused) : `${folder} cannot be read: ${causeOf(error)}.`);
    }
  }
}
