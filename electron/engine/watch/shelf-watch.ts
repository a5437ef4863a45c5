import type { FSWatcher } from 'chokidar';
import type { Shelf } from '../sources/source';
import { folderIdentity, watchesLeft } from './watch-set';

/** Watches one shelf with chokidar, starting anew whenever its folder is made, or deleted and made again. */
export class ShelfWatch {
  needsPolling = false;
  private watcher: FSWatcher | null = null;
  private identity: string | null = null;

  constructor(
    private readonly shelf: Shelf,
    private readonly onChange: () => void,
  ) {}

  /** Called on a timer. Watching a missing folder's parent instead would mean watching all of home or /tmp. */
  async follow(): Promise<void> {
    const identity = folderIdentity(this.shelf.folder);
    if (identity === this.identity) return;
    this.close();
    this.identity = identity;
    this.needsPolling = identity !== null && watchesLeft() <= 0;
    if (!identity || this.needsPolling) return this.onChange();

    const { watch } = await import('chokidar');
    if (identity !== this.identity || this.watcher) return;
    // We only need to hear that a folder changed. Leaving files out spares chokidar a record of each.
    this.watcher = watch(this.shelf.folder, {
      ignoreInitial: true,
      depth: this.shelf.depth,
      ignored: (_, stats) => stats?.isDirectory() === false,
    })
      .on('raw', this.onChange)
      .on('all', this.onChange)
      .on('ready', this.onChange)
      .on('error', () => (this.needsPolling = true));
  }

  close(): void {
    void this.watcher?.close();
    this.watcher = null;
    this.identity = null;
  }
}
