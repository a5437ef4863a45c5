import { sep } from 'node:path';
import type { FixedLocation } from '../../tasks/find/locations';
import { folderIdentity, WatchSet } from './watch-set';

/** Watches one fixed location where the system watches trees. chokidar would take a watch for each folder. */
export class LocationTreeWatch {
  private readonly watches: WatchSet;
  private identity: string | null = null;

  constructor(
    private readonly location: FixedLocation,
    private readonly onChange: () => void,
  ) {
    const { depth, watchedNames } = location;
    this.watches = new WatchSet((_, path) => {
      const names = path.split(sep);
      if (names.length <= depth + 1 && (!path || (watchedNames?.test(names.at(-1) ?? '') ?? true)))
        onChange();
    }, depth > 0);
  }

  get needsPolling(): boolean {
    return !this.watches.isWhole;
  }

  /** Called on a timer, since the folder may come, go, or be made again. */
  async follow(): Promise<void> {
    const identity = folderIdentity(this.location.folder);
    if (identity === this.identity) return;
    this.identity = identity;
    await this.watches.sync([this.location.folder]);
    this.onChange();
  }

  close(): void {
    this.watches.close();
  }
}
