import { watch } from 'node:fs';
import { errorCode } from '../../../common/errors';
import { wslPathOf } from '../../../common/system/path-forms';
import { traitsOf } from '../../../common/system/traits';
import { statOf } from '../../base/files';
import { pace } from '../../base/pace';
import { onDisk, pathFromBytes } from '../../base/path-bytes';
import { subscribe, treesInUse, treeTops, type Subscriber } from './tree-watches';

let watchesInUse = 0;

export const watchesLeft = (): number =>
  Number(process.env.HANDOFF_DESK_MAX_WATCHES ?? traitsOf().maxWatches) - watchesInUse - treesInUse();

/** Differs once a folder has been deleted and made again, which leaves a watch on it dead. */
export function folderIdentity(folder: string): string | null {
  const stats = statOf(folder);
  return stats?.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : null;
}

type Listener = (folder: string, name: string, isRename: boolean) => void;

function watchAlone({ folder, onEvent, onError }: Subscriber): () => void {
  const watcher = watch(onDisk(folder), { persistent: false, encoding: 'buffer' }, (type, name) =>
    onEvent(name ? pathFromBytes(name) : '', type === 'rename'),
  ).on('error', onError);
  watchesInUse++;
  return () => {
    watcher.close();
    watchesInUse--;
  };
}

/** Tells of changes in some folders, as the system prefers. chokidar keeps a record of every file, which a working tree cannot afford. */
export class WatchSet {
  /** False while some folder has no watch, and must be polled. */
  isWhole = true;
  private readonly watches = new Map<string, { end: () => void; identity: string }>();
  private edition = 0;

  constructor(
    private readonly listener: Listener,
    /** Only where the system watches trees. */
    private readonly isDeep = false,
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
    const topOf = traitsOf().watchesTrees ? treeTops(wanted) : () => null;
    let isWhole = true;
    let isAnyNew = false;
    for (const folder of wanted) {
      await pace();
      if (edition !== this.edition) return isAnyNew;
      const identity = folderIdentity(folder);
      if (identity && identity === this.watches.get(folder)?.identity) continue;
      this.remove(folder);
      if (identity)
        isWhole = this.add(folder, identity, topOf(folder) ?? (this.isDeep ? folder : null)) && isWhole;
      isAnyNew ||= this.has(folder);
    }
    this.isWhole = isWhole;
    return isAnyNew;
  }

  close(): void {
    this.edition++;
    for (const folder of this.watches.keys()) this.remove(folder);
  }

  private add(folder: string, identity: string, top: string | null): boolean {
    // WSL's share reports no changes.
    if (watchesLeft() <= 0 || wslPathOf(folder)) return false;
    const subscriber: Subscriber = {
      folder,
      isDeep: this.isDeep,
      onEvent: (name, isRename) => this.listener(folder, name, isRename),
      onError: () => {
        this.remove(folder);
        this.isWhole = false;
      },
    };
    try {
      const end = top ? subscribe(top, folderIdentity(top), subscriber) : watchAlone(subscriber);
      this.watches.set(folder, { end, identity });
      return true;
    } catch (error) {
      // Git cannot see into a folder that is gone or closed to us either.
      return errorCode(error) === 'ENOENT' || errorCode(error) === 'EACCES';
    }
  }

  private remove(folder: string): void {
    this.watches.get(folder)?.end();
    this.watches.delete(folder);
  }
}
