import { watch, type FSWatcher } from 'node:fs';
import { errorCode } from '../../../common/errors';
import { statOf } from '../../base/files';
import { pace } from '../../base/pace';
import { onDisk, pathFromBytes } from '../../base/path-bytes';

const DEFAULT_MAX_WATCHES = 16_384;
let watchesInUse = 0;

/** The system's watches are shared with the user's editor, so we take no more than this. */
export const watchesLeft = (): number =>
  Number(process.env.HANDOFF_DESK_MAX_WATCHES ?? DEFAULT_MAX_WATCHES) - watchesInUse;

/** Differs once a folder has been deleted and made again, which leaves a watch on it dead. */
export function folderIdentity(folder: string): string | null {
  const stats = statOf(folder);
  return stats?.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : null;
}

type Listener = (folder: string, name: string, isRename: boolean) => void;

/** One plain watch for each of some folders. chokidar keeps a record of every file, which a working tree cannot afford. */
export class WatchSet {
  /** False while some folder has no watch, and must be polled. */
  isWhole = true;
  private readonly watches = new Map<string, { watcher: FSWatcher; identity: string }>();
  private edition = 0;

  constructor(
    private readonly listener: Listener,
    private readonly recursive = false,
  ) {}

  has = (folder: string): boolean => this.watches.has(folder);

  get size(): number {
    return this.watches.size;
  }

  /** Returns whether any watch is new. What happened in its folder before now went unseen. */
  async sync(folders: Iterable<string>): Promise<boolean> {
    const edition = ++this.edition;
    const wanted = new Set(folders);
    for (const folder of this.watches.keys()) if (!wanted.has(folder)) this.remove(folder);
    let isWhole = true;
    let isAnyNew = false;
    for (const folder of wanted) {
      await pace();
      if (edition !== this.edition) return isAnyNew;
      const identity = folderIdentity(folder);
      if (identity && identity === this.watches.get(folder)?.identity) continue;
      this.remove(folder);
      if (identity) isWhole = this.add(folder, identity) && isWhole;
      isAnyNew ||= this.has(folder);
    }
    this.isWhole = isWhole;
    return isAnyNew;
  }

  close(): void {
    this.edition++;
    for (const folder of this.watches.keys()) this.remove(folder);
  }

  private add(folder: string, identity: string): boolean {
    if (watchesLeft() <= 0) return false;
    try {
      const options = { persistent: false, recursive: this.recursive, encoding: 'buffer' } as const;
      const watcher = watch(onDisk(folder), options, (type, name) =>
        this.listener(folder, name ? pathFromBytes(name) : '', type === 'rename'),
      );
      watcher.on('error', () => {
        this.remove(folder);
        this.isWhole = false;
      });
      this.watches.set(folder, { watcher, identity });
      watchesInUse++;
      return true;
    } catch (error) {
      // Git cannot see into a folder that is gone or closed to us either.
      return errorCode(error) === 'ENOENT' || errorCode(error) === 'EACCES';
    }
  }

  private remove(folder: string): void {
    this.watches.get(folder)?.watcher.close();
    if (this.watches.delete(folder)) watchesInUse--;
  }
}
