import type { Scope } from '../catalog/catalog';
import type { Desk } from '../desk';
import { upsert } from '../../../shared/memo';
import { batched, coalesce } from '../../common/timing';
import { LocationWatch } from './location-watch';
import { WatchSet } from './watch-set';

const SETTLE_MS = 60;
/** A clone makes its folder before its files. */
const PLACES_SETTLE_MS = 700;

/** Watches the places where handoffs appear, and has the catalog read again what has changed there. */
export class FileWatches {
  private readonly shelves = new Map<string, LocationWatch>();
  private readonly repos = new Map<string, WatchSet>();
  private readonly places: WatchSet;
  private readonly planned = new WeakSet<object>();
  private pending = { shelves: false, places: false, repos: new Set<string>() };
  private isClosed = false;
  private readonly scanSoon: () => void;

  constructor(
    private readonly desk: Desk,
    onError: (error: unknown) => void,
  ) {
    const scan = coalesce(async () => {
      const { repos, ...rest } = this.pending;
      this.pending = { shelves: false, places: false, repos: new Set() };
      if (this.isClosed) return;
      // Most events in a repo's top folder have nothing to do with handoffs.
      if (rest.shelves || rest.places) await desk.catalog.scan({ ...rest, repos });
      else for (const root of repos) await desk.catalog.peek(root);
      await this.sync();
    });
    this.scanSoon = batched(() => void scan().catch(onError), SETTLE_MS);
    const onPlaces = batched(() => this.request({ places: true }), PLACES_SETTLE_MS);
    this.places = new WatchSet((_, name) => {
      if (name === '.git' || !name.startsWith('.')) onPlaces();
    });
  }

  get needsPolling(): boolean {
    return this.unwatched() !== null;
  }

  request({ shelves = false, places = false }: Pick<Scope, 'shelves' | 'places'>, root?: string): void {
    this.pending.shelves ||= shelves;
    this.pending.places ||= places;
    if (root) this.pending.repos.add(root);
    this.scanSoon();
  }

  /** Follows the catalog's last scan. A new watch is followed by one more look, to close the gap before it. */
  readonly sync = coalesce(async () => {
    if (this.isClosed) return;
    await this.followShelves();
    const { inRepos, placeFolders } = this.desk.catalog.finder;
    if (
      !this.planned.has(placeFolders) &&
      this.planned.add(placeFolders) &&
      (await this.places.sync(placeFolders))
    )
      this.request({ places: true });
    for (const [root, set] of this.repos) if (!inRepos.has(root) && this.repos.delete(root)) set.close();
    for (const [root, area] of inRepos) {
      if (this.isClosed || this.planned.has(area)) continue;
      this.planned.add(area);
      const set = upsert(this.repos, root, () => new WatchSet(() => this.request({}, root)));
      if (await set.sync(area.watched)) this.request({}, root);
    }
  });

  async followShelves(): Promise<void> {
    const wanted = this.isClosed
      ? []
      : this.desk.catalog.sources().flatMap((source) => source.shelves?.() ?? []);
    for (const [folder, watch] of this.shelves)
      if (!wanted.some((shelf) => shelf.folder === folder) && this.shelves.delete(folder)) watch.close();
    for (const shelf of wanted)
      await upsert(
        this.shelves,
        shelf.folder,
        () => new LocationWatch(shelf, () => this.request({ shelves: true })),
      ).follow();
  }

  async poll(): Promise<void> {
    const scope = this.unwatched();
    if (!scope) return;
    await this.desk.catalog.scan(scope);
    await this.sync();
  }

  close(): void {
    this.isClosed = true;
    for (const watch of [...this.shelves.values(), ...this.repos.values(), this.places]) watch.close();
  }

  private unwatched(): Scope | null {
    const shelves = [...this.shelves.values()].some(({ needsPolling }) => needsPolling);
    const repos = new Set([...this.repos].filter(([, set]) => !set.isWhole).map(([root]) => root));
    return shelves || repos.size > 0 || !this.places.isWhole
      ? { shelves, places: !this.places.isWhole, repos }
      : null;
  }
}
