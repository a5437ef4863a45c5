// Where one watch covers a whole tree, all who watch in that tree share it. On Windows, a watch on a folder inside a
// repo would keep the repo from being moved, and on macOS each new watch restarts all the others.
import { watch, type FSWatcher } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { upsert } from '../../../../shared/memo';
import { ancestorsOf } from '../../../common/paths';
import { exists, realPath } from '../../base/files';

export interface Subscriber {
  folder: string;
  /** Whether it hears of the folders below too. */
  isDeep: boolean;
  onEvent: (name: string, isRename: boolean) => void;
  onError: () => void;
}

class TreeWatch {
  /** By folder. */
  readonly subscribers = new Map<string, Set<Subscriber>>();
  readonly watcher: FSWatcher;

  constructor(readonly top: string) {
    this.watcher = watch(top, { persistent: false, recursive: true }, (type, name) =>
      name ? this.tell(join(top, name), type === 'rename') : this.tellAll(),
    ).on('error', () => this.all().forEach(({ onError }) => onError()));
  }

  private all = (): Subscriber[] => [...this.subscribers.values()].flatMap((each) => [...each]);

  /** The system has dropped events. */
  private tellAll(): void {
    for (const { onEvent } of this.all()) onEvent('', true);
  }

  private tell(path: string, isRename: boolean): void {
    // A watch of its own would report a folder's going under the folder's name.
    for (const { onEvent } of (isRename && this.subscribers.get(path)) || []) onEvent(basename(path), true);
    const parent = dirname(path);
    for (let folder = parent; folder.length >= this.top.length; folder = dirname(folder)) {
      for (const { isDeep, onEvent } of this.subscribers.get(folder) ?? [])
        if (isDeep || folder === parent) onEvent(path.slice(join(folder, 'x').length - 1), isRename);
      if (folder === this.top) break;
    }
  }
}

/** By the top and its identity, since a watch follows a folder that is moved. */
const trees = new Map<string, TreeWatch>();

export const treesInUse = (): number => trees.size;

/**
 * The tree through which each of these folders is watched: the outermost repo around it, or else the outermost of
 * them. Null for one that stands alone. A home and what holds it are too busy to be a tree.
 */
export function treeTops(folders: ReadonlySet<string>): (folder: string) => string | null {
  const tooBusy = new Set(ancestorsOf(realPath(homedir())));
  const repos = new Map<string, boolean>();
  const isRepo = (folder: string): boolean => upsert(repos, folder, () => exists(join(folder, '.git')));
  const holders = new Set([...folders].flatMap((folder) => ancestorsOf(folder).slice(1)));
  return (folder) => {
    const above = ancestorsOf(folder).filter((each) => !tooBusy.has(each) && each !== dirname(each));
    return above.findLast(isRepo) ?? above.findLast((each) => folders.has(each) && holders.has(each)) ?? null;
  };
}

/** Throws if the tree cannot be watched. Gives the function that ends it. */
export function subscribe(top: string, identity: string | null, subscriber: Subscriber): () => void {
  const key = `${identity} ${top}`;
  const { subscribers, watcher } = upsert(trees, key, () => new TreeWatch(top));
  const own = upsert(subscribers, subscriber.folder, () => new Set<Subscriber>()).add(subscriber);
  return () => {
    own.delete(subscriber);
    if (own.size === 0) subscribers.delete(subscriber.folder);
    if (subscribers.size === 0 && trees.delete(key)) watcher.close();
  };
}
