import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { groupBy } from '../../../shared/memo';
import { fileFormatOf, fileFormats, FORMATS } from '../formats';
import type { Format, ServerFormat } from '../formats/common/format';
import { checkoutAround, type Checkout } from '../git/layout';
import type { Handoff } from '../model/handoff';
import type { HandoffCopies } from '../snapshots/handoff-copies';
import type { JsonFile } from '../store/json-file';
import type { Settings } from '../store/settings';
import type { States } from '../store/states';
import { arrange, isSameEntry, type Entry, type Found } from '../tasks/entries';
import { Finder } from './finder';
import { formerHandoffs } from './former-handoffs';
import { ParseCache, type CachedFile } from './parse-cache';
import { RepoSearch } from './repo-search';
import { codeFolders } from './scan-folders';
import { checkoutsAt, type Scope } from './scope';
import { Servers } from './servers';
import { isSourceOn, optionsOf } from './sources';

/** What to read again. Repos that have newly become known are always read. */
export interface Stale {
  fixedLocations?: boolean;
  places?: boolean;
  repos?: 'all' | Set<string>;
}

export const ALL_STALE: Stale = { fixedLocations: true, places: true, repos: 'all' };

export interface CatalogOptions {
  scope: Scope;
  dataFolder: string;
  settings: JsonFile<Settings>;
  states: JsonFile<States>;
  copies: HandoffCopies;
  signal: AbortSignal | undefined;
  onNotice: (notice: string) => void;
  onEntries: (changedIds: string[]) => void;
}

/** The handoffs in a scope, as the entries of one list. It reads files and asks servers, and judges no drift. */
export class Catalog {
  entries = new Map<string, Entry>();
  byFolder = new Map<string | null, Entry[]>();
  hasScanned = false;
  restored: Promise<void> = Promise.resolve();
  readonly finder: Finder;
  readonly servers = new Servers();
  private readonly cache: ParseCache;
  private readonly repoSearch: RepoSearch;
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly options: CatalogOptions) {
    this.cache = new ParseCache(join(options.dataFolder, 'cache', 'handoffs.ndjson'), options.onNotice);
    this.finder = new Finder(this.cache, options.signal);
    this.repoSearch = new RepoSearch(this.finder, options.signal);
  }

  /** Those that are turned on. */
  formats = (): Format[] => FORMATS.filter((format) => isSourceOn(this.options.settings.value, format));

  /** Loads the last run's parsed files. With `show`, they are listed before the disk has been read. */
  restore({ show }: { show: boolean }): Promise<void> {
    return (this.restored = this.oneAtATime(async () => {
      await this.cache.restore();
      if (show) await this.publish();
    }));
  }

  scan(stale: Stale): Promise<void> {
    return this.oneAtATime(async () => {
      const { scope, settings, signal } = this.options;
      const { finder } = this;
      const formats = fileFormats(this.formats());
      const own = scope.kind === 'file' ? (await this.cache.read(scope.path)).handoff : null;
      const needsAllRepos = !own || fileFormatOf(own)?.repoSearch !== undefined;
      if (stale.fixedLocations) await finder.scanFixedLocations(formats);
      if (stale.places) await finder.scanPlaces(settings.value.added, needsAllRepos ? codeFolders() : []);
      if (stale.repos === 'all') this.repoSearch.forgetRemotes();

      const wanted = this.wantedFolders(own);
      await finder.learnRepos(
        needsAllRepos ? [...this.namedFolders(), ...wanted] : wanted,
        settings.value.hidden,
      );
      const tests = wanted.map(checkoutsAt);
      const isWanted = (checkout: Checkout): boolean =>
        scope.kind === 'everything' || tests.some((test) => test(checkout));
      const isDue = ({ root }: Checkout): boolean =>
        !finder.inRepos.has(root) || stale.repos === 'all' || Boolean(stale.repos?.has(root));
      const due = [...finder.checkouts.values()].filter(isDue);
      await finder.scanRepos(formats, own ? due.filter(isWanted) : due, isWanted);

      this.hasScanned = true;
      this.cache.keepOnly(new Set(this.paths()));
      for (const file of this.files()) {
        const { handoff } = file;
        if (!fileFormatOf(handoff)?.repoSearch) continue;
        const isInScope = scope.kind === 'everything' || handoff.id === own?.id;
        file.foundFolder = await this.repoSearch.find(handoff, isInScope ? undefined : isWanted);
      }
      signal?.throwIfAborted();
      await this.publish();
    });
  }

  /** Reads one repo, and scans on only if something there has changed. */
  async rescanRepo(root: string): Promise<void> {
    const isChanged = await this.oneAtATime(() => {
      const checkout = this.finder.checkouts.get(root);
      return this.finder.scanRepos(fileFormats(this.formats()), checkout ? [checkout] : [], () => true);
    });
    if (isChanged) await this.scan({});
  }

  /** Runs beside everything else, so a slow server delays nothing. */
  async askServers(): Promise<void> {
    const ask = async (format: ServerFormat): Promise<void> => {
      if (await this.servers.ask(format, optionsOf(this.options.settings.value, format))) await this.scan({});
    };
    await Promise.all(this.formats().flatMap((format) => (format.kind === 'server' ? ask(format) : [])));
  }

  /** After a change of states. */
  rearrange = (): Promise<void> => this.oneAtATime(() => this.publish());

  /** A narrower scope has not seen every file, and would drop the rest from the cache. */
  async saveCache(): Promise<void> {
    if (this.options.scope.kind === 'everything') await this.cache.save(this.finder.paths());
  }

  /** The folders whose repos the scope asks for by name. */
  private wantedFolders(own: Handoff | null): string[] {
    const { scope, settings } = this.options;
    if (scope.kind === 'repo') return [scope.folder];
    if (!own?.path) return [];
    const rootOf = (folder?: string | null): string | undefined =>
      folder ? checkoutAround(folder)?.root : undefined;
    const named = rootOf(own.folder) ?? rootOf(settings.value.moves[own.folder ?? own.path]);
    const holder = own.foundIn === 'repo' ? rootOf(dirname(own.path)) : undefined;
    return [named, holder].flatMap((root) => root ?? []);
  }

  private namedFolders(): string[] {
    const files = this.finder.outsideRepos().flatMap((path) => this.cache.get(path)?.handoff ?? []);
    return [
      ...[...files, ...this.servers.handoffs()].flatMap(({ folder }) => folder ?? []),
      ...Object.values(this.options.settings.value.moves),
    ];
  }

  private paths(): string[] {
    const { scope } = this.options;
    if (!this.hasScanned) return this.cache.paths();
    return scope.kind === 'file' ? [...new Set([...this.finder.paths(), scope.path])] : this.finder.paths();
  }

  private files = (): CachedFile[] => this.paths().flatMap((path) => this.cache.get(path) ?? []);

  private async publish(): Promise<void> {
    const { scope, settings, states, copies, onEntries } = this.options;
    const formats = new Set(this.formats().map(({ id }) => id));
    const ownId = scope.kind === 'file' ? this.cache.get(scope.path)?.handoff.id : undefined;
    const present: Found[] = [
      ...this.files().map(({ handoff, foundFolder = handoff.folder }) => ({ handoff, named: foundFolder })),
      ...this.servers.handoffs().map((handoff) => ({ handoff, named: handoff.folder })),
    ];
    const found = [...present, ...formerHandoffs(copies.all(), present)].filter(
      ({ handoff }) => formats.has(handoff.format) || handoff.id === ownId,
    );

    const before = this.entries;
    this.entries = await arrange(found, settings.value, states.value.marks, ownId);
    this.byFolder = groupBy(this.entries.values(), ({ folder }) => folder);
    const changed = [...this.entries.values()]
      .filter((entry) => !isSameEntry(entry, before.get(entry.id)))
      .map(({ id }) => id);
    onEntries([...changed, ...[...before.keys()].filter((id) => !this.entries.has(id))]);
  }
}
