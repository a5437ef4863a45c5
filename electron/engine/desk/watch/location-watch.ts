import type { Stats } from 'node:fs';
import { join, normalize } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FSWatcher } from 'chokidar';
import { entriesOf } from '../../base/files';
import type { FixedLocation } from '../../tasks/find/locations';
import { folderIdentity, watchesLeft } from './watch-set';

const FOLDERS_PER_TURN = 16;
const TURN_MS = 60;
/** Time for the last watches to start, before one more scan for what they may have missed. */
const LAST_TURN_MS = 1000;

/** Watches one fixed location with chokidar, starting anew whenever its folder is made, or deleted and made again. */
export class LocationWatch {
  needsPolling = false;
  private watcher: FSWatcher | null = null;
  private identity: string | null = null;

  constructor(
    private readonly location: FixedLocation,
    private readonly onChange: () => void,
  ) {}

  /** Called on a timer. Watching a missing folder's parent instead would mean watching all of home or /tmp. */
  async follow(): Promise<void> {
    const identity = folderIdentity(this.location.folder);
    if (identity === this.identity) return;
    this.close();
    this.identity = identity;
    this.needsPolling = identity !== null && watchesLeft() <= 0;
    if (!identity || this.needsPolling) return this.onChange();

    const { watch } = await import('chokidar');
    if (identity !== this.identity || this.watcher) return;
    const { folder, depth, watchedNames } = this.location;
    const onEvent = (event: string, path: string | null): void => {
      if (!watchedNames || watchedNames.test(path ?? '') || (depth > 0 && event === 'addDir'))
        this.onChange();
    };
    // chokidar reads all folders at once, which would hold up the engine where there are many. It gets the rest in turns.
    const held = new Set(
      entriesOf(folder)
        .filter((entry) => depth > 0 && entry.isDirectory())
        .slice(FOLDERS_PER_TURN)
        .map(({ name }) => join(folder, name)),
    );
    // We only need to hear that a folder changed. Leaving files out spares chokidar a record of each.
    const ignored = (path: string, stats?: Stats): boolean =>
      stats?.isDirectory() === false ||
      (depth === 0 && watchedNames !== undefined && normalize(path) !== folder) ||
      held.has(normalize(path));
    this.watcher = watch(folder, { ignoreInitial: true, depth, ignored })
      .on('raw', onEvent)
      .on('all', onEvent)
      .on('ready', this.onChange)
      .on('error', () => (this.needsPolling = true));
    if (held.size > 0) void this.release(this.watcher, held);
  }

  private async release(watcher: FSWatcher, held: Set<string>): Promise<void> {
    while (watcher === this.watcher) {
      await sleep(held.size > 0 ? TURN_MS : LAST_TURN_MS, null, { ref: false });
      if (held.size === 0) return this.onChange();
      const folders = [...held].slice(0, FOLDERS_PER_TURN);
      for (const folder of folders) held.delete(folder);
      if (watcher === this.watcher) watcher.add(folders);
    }
  }

  close(): void {
    void this.watcher?.close();
    this.watcher = null;
    this.identity = null;
  }
}
