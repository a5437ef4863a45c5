import { join } from 'node:path';
import pLimit from 'p-limit';
import { groupBy, upsert } from '../../../shared/memo';
import { readConfig } from '../git/config';
import { sourceOf, SOURCES } from '../formats';
import type { KnownPlaces, Source } from '../formats/format';
import type { JsonFile } from '../store/json-file';
import { isSourceOn, optionsOf, type Settings } from '../store/settings';
import type { States } from '../store/states';
import { arrange, isSameEntry, type Entry, type Placed } from '../tasks/entries';
import { Finder } from './finder';
import { ParseCache } from './parse-cache';
import { Servers } from './servers';

/** What to read again. Repos that have newly become known are always read. */
export interface Scope {
  shelves?: boolean;
  places?: boolean;
  repos?: 'all' | Set<string>;
}

export const EVERYTHING: Scope = { shelves: true, places: true, repos: 'all' };

export interface CatalogOwner {
  dataFolder: string;
  settings: JsonFile<Settings>;
  states: JsonFile<States>;
  onNotice: (notice: string) => void;
  onEntries(changedIds: string[]): void;
}

/** All handoffs, as the entries of one list. It reads files and asks servers, and judges no drift. */
export class Catalog {
  entries = new Map<string, Entry>();
  byFolder = new Map<string | null, Entry[]>();
  hasScanned = false;
  restored: Promise<void> = Promise.resolve();
  readonly finder: Finder;
  readonly servers = new Servers();
  private readonly library: ParseCache;
  private readonly inTurn = pLimit(1);
  private readonly remotes = new Map<string, Promise<string[]>>();
  private pinned: string | null = null;
  private readonly visited: string[] = [];

  constructor(private readonly owner: CatalogOwner) {
    this.library = new ParseCache(join(owner.dataFolder, 'cache', 'handoffs.ndjson'), owner.onNotice);
    this.finder = new Finder(this.library);
  }

  sources = (): Source[] => SOURCES.filter((source) => isSourceOn(this.owner.settings.value, source));

  /** Loads the last run's parsed files. With `show`, they are listed before the disk has been looked at. */
  restore({ show }: { show: boolean }): Promise<void> {
    return (this.restored = this.inTurn(async () => {
      await this.library.restore();
      if (show) await this.publish();
    }));
  }

  scan(scope: Scope): Promise<void> {
    return this.inTurn(async () => {
      const { added, hidden, moves } = this.owner.settings.value;
      const sources = this.sources();
      if (scope.shelves) await this.finder.scanShelves(sources);
      if (scope.places) await this.finder.scanPlaces(added);
      if (scope.repos === 'all') this.remotes.clear();
      if (this.pinned) await this.library.read(this.pinned);

      const files = [...this.finder.outsideRepos(), ...(this.pinned ? [this.pinned] : [])];
      const handoffs = [
        ...files.flatMap((path) => this.library.get(path)?.handoff ?? []),
        ...this.servers.handoffs(),
      ];
      const named = [
        ...handoffs.flatMap(({ folder }) => folder ?? []),
        ...Object.values(moves),
        ...this.visited,
      ];
      await this.finder.scanRepos(
        sources,
        named,
        hidden,
        (root) => scope.repos === 'all' || Boolean(scope.repos?.has(root)),
      );
      this.hasScanned = true;
      this.library.keepOnly(new Set(this.paths()));
      await this.place();
      await this.publish();
    });
  }

  /** Looks into one repo, and goes on only if something there has changed. */
  async peek(root: string): Promise<void> {
    const isChanged = await this.inTurn(
      async () => this.finder.checkouts.has(root) && this.finder.scanRepo(this.sources(), root),
    );
    if (isChanged) await this.scan({});
  }

  /** Runs beside everything else, so a slow server delays nothing. */
  async askServers(): Promise<void> {
    const ask = async (source: Source): Promise<void> => {
      if (await this.servers.ask(source, optionsOf(this.owner.settings.value, source))) await this.scan({});
    };
    await Promise.all(
      this.sources()
        .filter((source) => 'fetch' in source)
        .map(ask),
    );
  }

  /** After a change of states. */
  rearrange = (): Promise<void> => this.inTurn(() => this.publish());

  /** Lists this file too, wherever it lies, without remembering it. */
  pin(path: string): void {
    this.pinned = path;
  }

  /** Looks in the repo around this folder too, without remembering it. */
  visit(folder: string): void {
    this.visited.push(folder);
  }

  saveCache = (): Promise<void> => this.library.save(this.finder.paths());

  knownPlaces(): KnownPlaces {
    return {
      checkouts: [...this.finder.checkouts.values()],
      folders: this.finder.plainFolders,
      remotesOf: (root) =>
        upsert(this.remotes, root, () =>
          readConfig(root).then(
            ({ remotes }) => remotes,
            () => [],
          ),
        ),
    };
  }

  private paths(): string[] {
    return this.hasScanned
      ? [...this.finder.paths(), ...(this.pinned ? [this.pinned] : [])]
      : this.library.paths();
  }

  private async place(): Promise<void> {
    const known = this.knownPlaces();
    for (const item of this.paths().flatMap((path) => this.library.get(path) ?? [])) {
      const source = sourceOf(item.handoff);
      if (source.place) item.placed = await source.place(item.handoff, known);
    }
  }

  private async publish(): Promise<void> {
    const formats = new Set(this.sources().map(({ format }) => format));
    const pinnedId = (this.pinned && this.library.get(this.pinned)?.handoff.id) ?? null;
    const files = this.paths().flatMap((path) => this.library.get(path) ?? []);
    const found: Placed[] = [
      ...files.map(({ handoff, placed }) => ({
        handoff,
        named: placed === undefined ? handoff.folder : placed,
      })),
      ...this.servers.handoffs().map((handoff) => ({ handoff, named: handoff.folder })),
    ].filter(({ handoff }) => formats.has(handoff.format) || handoff.id === pinnedId);

    const before = this.entries;
    this.entries = await arrange(found, this.owner.settings.value, this.owner.states.value.marks, pinnedId);
    this.byFolder = groupBy(this.entries.values(), ({ folder }) => folder);
    const changed = [...this.entries.values()]
      .filter((entry) => !isSameEntry(entry, before.get(entry.id)))
      .map(({ id }) => id);
    this.owner.onEntries([...changed, ...[...before.keys()].filter((id) => !this.entries.has(id))]);
  }
}
