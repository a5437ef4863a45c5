import { upsert } from '../../../../shared/memo';
import { traitsOf } from '../../../common/system/traits';
import { batched, coalesce } from '../../../common/timing';
import { fileFormats } from '../../formats';
import { fixedLocations as locationsOf } from '../../tasks/find/locations';
import type { Rescan } from '../../tasks/find/scope';
import type { Desk } from '../desk';
import { LocationTreeWatch } from './location-tree-watch';
import { LocationWatch } from './location-watch';
import { TranscriptWatch } from './transcript-watch';
import { WatchSet } from './watch-set';

const SETTLE_MS = 60;
/** A clone makes its folder before its files. */
const PLACES_SETTLE_MS = 700;

/** Watches the folders where handoffs appear, and has the catalog read again what has changed there. */
export class FileWatches {
  private readonly locations = new Map<string, LocationWatch | LocationTreeWatch | TranscriptWatch>();
  private readonly repos = new Map<string, WatchSet>();
  private readonly places: WatchSet;
  private readonly planned = new WeakSet<object>();
  private pending = { fixedLocations: false, places: false, repos: new Set<string>() };
  private isClosed = false;
  private readonly scanSoon: () => void;

  constructor(
    private readonly desk: Desk,
    private readonly onError: (error: unknown) => void,
  ) {
    const scan = coalesce(async () => {
      const { repos, ...rest } = this.pending;
      this.pending = { fixedLocations: false, places: false, repos: new Set() };
      if (this.isClosed) return;
      // Most events in a repo's top folder have nothing to do with handoffs.
      if (rest.fixedLocations || rest.places) await desk.catalog.scan({ ...rest, repos });
      else for (const root of repos) await desk.catalog.rescanRepo(root);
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

  request(
    { fixedLocations = false, places = false }: Pick<Rescan, 'fixedLocations' | 'places'>,
    root?: string,
  ): void {
    this.pending.fixedLocations ||= fixedLocations;
    this.pending.places ||= places;
    if (root) this.pending.repos.add(root);
    this.scanSoon();
  }

  /** Follows the catalog's last scan. A new watch is followed by one more scan, to close the gap before it. */
  readonly sync = coalesce(async () => {
    if (this.isClosed) return;
    await this.watchLocations();
    const { inRoots, placeFolders } = this.desk.catalog.finder;
    if (
      !this.planned.has(placeFolders) &&
      this.planned.add(placeFolders) &&
      (await this.places.sync(placeFolders))
    )
      this.request({ places: true });
    for (const [root, set] of this.repos) if (!inRoots.has(root) && this.repos.delete(root)) set.close();
    for (const [root, area] of inRoots) {
      if (this.isClosed || this.planned.has(area)) continue;
      this.planned.add(area);
      const set = upsert(this.repos, root, () => new WatchSet(() => this.request({}, root)));
      if (await set.sync(area.watched)) this.request({}, root);
    }
  });

  /** Notices a location's folder that has come or gone. */
  async followLocations(): Promise<void> {
    for (const watch of this.isClosed ? [] : this.locations.values()) await watch.follow();
  }

  /** A session can end, or fall silent, with no change to its transcript. */
  rescanSessions(): void {
    for (const watch of this.locations.values()) if (watch instanceof TranscriptWatch) watch.rescanSoon();
  }

  private async watchLocations(): Promise<void> {
    const wanted = this.isClosed ? [] : locationsOf(fileFormats(this.desk.catalog.formats()));
    for (const [folder, watch] of this.locations)
      if (!wanted.some((location) => location.folder === folder) && this.locations.delete(folder))
        watch.close();
    const Watch = traitsOf().watchesTrees ? LocationTreeWatch : LocationWatch;
    for (const location of wanted)
      await upsert(this.locations, location.folder, () =>
        location.format.traits?.isTranscript
          ? new TranscriptWatch(location, this.desk.catalog, this.onError)
          : new Watch(location, () => this.request({ fixedLocations: true })),
      ).follow();
  }

  async poll(): Promise<void> {
    const rescan = this.unwatched();
    if (!rescan) return;
    await this.desk.catalog.scan(rescan);
    await this.sync();
  }

  close(): void {
    this.isClosed = true;
    for (const watch of [...this.locations.values(), ...this.repos.values(), this.places]) watch.close();
  }

  private unwatched(): Rescan | null {
    const fixedLocations = [...this.locations.values()].some(({ needsPolling }) => needsPolling);
    const repos = new Set([...this.repos].filter(([, set]) => !set.isWhole).map(([root]) => root));
    return fixedLocations || repos.size > 0 || !this.places.isWhole
      ? { fixedLocations, places: !this.places.isWhole, repos }
      : null;
  }
}
