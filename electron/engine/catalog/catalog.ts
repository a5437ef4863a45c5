import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import type { Repo } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import { coalesce, untilSettledOr } from '../../common/timing';
import type { TipMemory } from '../branches/tip-memory';
import { FALLBACK_FORMAT, fileFormatOf, fileFormats, FORMATS } from '../formats';
import type { Format } from '../formats/common/format';
import { checkoutAround, checkoutsOf, type Checkout } from '../git/layout';
import type { Handoff } from '../model/handoff';
import type { HandoffCopies } from '../snapshots/handoff-copies';
import type { JsonFile } from '../store/json-file';
import type { Settings } from '../store/settings';
import { allRestored, type Restored, type States } from '../store/states';
import { linkStatOf } from '../system/files';
import { subjectIn } from '../tasks/entries';
import { isSameEntry, type Entry } from '../tasks/entry';
import type { RepoMemory } from '../tasks/repo-memory';
import type { Found } from '../tasks/sites';
import { Finder } from './finder';
import { formerHandoffs } from './former-handoffs';
import { GitReadings } from './git-readings';
import { locationOf, withGlobs, type FixedLocation } from './locations';
import { OtherRepos } from './other-repos';
import { ParseCache, type CachedFile } from './parse-cache';
import { Placer } from './placer';
import { RepoSearch } from './repo-search';
import { codeFolders } from './scan-folders';
import { checkoutsAt, type Scope } from './scope';
import { Servers, type Server } from './servers';
import { isSourceOn, optionsOf } from './sources';

/** What to read again. Repos that have newly become known are always read. */
export interface Stale {
  fixedLocations?: boolean;
  places?: boolean;
  repos?: 'all' | Set<string>;
}

export const ALL_STALE: Stale = { fixedLocations: true, places: true, repos: 'all' };
/** A task that was restored or imported brings a worktree, and may bring a file. */
export const AFTER_RESTORE: Stale = { fixedLocations: true, places: true };

/** The list waits this long for git to place its handoffs, so that one repo that hangs does not hide the rest. */
const MAX_SEARCH_WAIT_MS = 1500;

const CHANGES_WORTH_SAVING = 50;

export interface CatalogOptions {
  scope: Scope;
  dataFolder: string;
  settings: JsonFile<Settings>;
  states: JsonFile<States>;
  copies: HandoffCopies;
  memory: RepoMemory;
  tips: TipMemory;
  signal: AbortSignal | undefined;
  onNotice: (notice: string) => void;
  onEntries: (changedIds: string[]) => void;
}

const foundIn = ({ handoff, fromGit, foundFolder = handoff.folder, findings }: CachedFile): Found => ({
  handoff: fromGit?.handoff ?? handoff,
  named: foundFolder,
  findings,
});

/** The handoffs in a scope, as the entries of one list. It reads files and asks servers, and judges no drift. */
export class Catalog {
  entries = new Map<string, Entry>();
  byFolder = new Map<string | null, Entry[]>();
  /** By the repo's key. */
  byRepo = new Map<string | undefined, Entry[]>();
  hasScanned = false;
  restored: Promise<void> = Promise.resolve();
  readonly finder: Finder;
  readonly servers = new Servers();
  readonly placer: Placer;
  private readonly cache: ParseCache;
  private readonly repoSearch: RepoSearch;
  private readonly gitReadings: GitReadings;
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly options: CatalogOptions) {
    this.cache = new ParseCache(join(options.dataFolder, 'cache', 'handoffs.ndjson'), options.onNotice);
    this.finder = new Finder(this.cache, options.signal);
    this.placer = new Placer(this.finder, options.memory, options.settings, options.signal);
    this.repoSearch = new RepoSearch(this.finder, options.memory, options.signal);
    this.gitReadings = new GitReadings(options.signal);
  }

  /** Those that are turned on. */
  formats(): Format[] {
    const settings = this.options.settings.value;
    return FORMATS.filter((format) => isSourceOn(settings, format)).map((format) =>
      format === FALLBACK_FORMAT ? withGlobs(FALLBACK_FORMAT, settings.globs) : format,
    );
  }

  /** Loads the last run's parsed files. With `show`, they are listed before the disk has been read. */
  restore({ show }: { show: boolean }): Promise<void> {
    return (this.restored = this.oneAtATime(async () => {
      this.cache.restore();
      if (show) await this.publish();
    }));
  }

  async scan(stale: Stale): Promise<void> {
    const { placed } = await this.read(stale);
    await placed;
  }

  /** Places the repo's handoffs again if its worktrees or the branches that matter have changed. */
  async followLayout(repo: Repo): Promise<void> {
    if (this.placer.isOutdated(repo) || this.gitReadings.isOutdated(repo)) await this.readAgain();
  }

  /** Reads one repo, and scans on only if something there has changed. */
  async rescanRepo(root: string): Promise<void> {
    const isChanged = await this.oneAtATime(() =>
      this.finder.scanRoots(fileFormats(this.formats()), this.finder.isRoot(root) ? [root] : [], () => true),
    );
    if (isChanged) await this.scan({});
  }

  /** The same for one fixed location. */
  async rescanLocation(location: FixedLocation): Promise<void> {
    if (await this.oneAtATime(() => this.finder.scanLocation(location))) await this.scan({});
  }

  /** Runs beside everything else, so a slow server delays nothing. */
  async askServers(): Promise<void> {
    const ask = async ({ format, options }: Server): Promise<void> => {
      if (await this.servers.ask(format, options)) await this.scan({});
    };
    await Promise.all(this.serversInUse().map(ask));
  }

  private serversInUse = (): Server[] =>
    this.formats().flatMap((format) =>
      format.kind === 'server' ? { format, options: optionsOf(this.options.settings.value, format) } : [],
    );

  /** After a change of states. */
  rearrange = (): Promise<void> => this.oneAtATime(() => this.publish());

  /** A narrow scope writes it only where that spares the next run much. */
  async saveCache(): Promise<void> {
    const isWorthIt =
      this.options.scope.kind === 'everything' || this.cache.unsavedChanges >= CHANGES_WORTH_SAVING;
    if (isWorthIt) await this.cache.save(this.finder.paths());
  }

  private readonly readAgain = coalesce(async () => void (await this.read({})).placed.catch(() => undefined));

  /** Settles once the list is published. `placed` settles once git has placed the last of its handoffs too. */
  private read(stale: Stale): Promise<{ placed: Promise<void> }> {
    return this.oneAtATime(async () => {
      const isWanted = await this.readFiles(stale);
      let isLate = false;
      const placed = this.place(isWanted).then((isChanged) =>
        isChanged && isLate ? this.rearrange() : undefined,
      );
      await untilSettledOr(MAX_SEARCH_WAIT_MS, placed);
      isLate = true;
      this.options.signal?.throwIfAborted();
      await this.publish();
      return { placed };
    });
  }

  /** Gives the test for the checkouts that the scope asks for. */
  private async readFiles(stale: Stale): Promise<(checkout: Checkout) => boolean> {
    const { scope } = this.options;
    const { finder, placer } = this;
    const formats = fileFormats(this.formats());
    const asRead = scope.kind === 'file' ? (await this.cache.read(scope.path)).handoff : null;
    const own = asRead && { ...asRead, folder: this.restoredOf(asRead)?.folder ?? asRead.folder };
    if (stale.repos === 'all') {
      this.repoSearch.forgetRemotes();
      placer.forgetAnswers();
    }

    const ownFolders = own?.path
      ? [own.folder ?? own.path, ...(own.foundIn === 'repo' ? [dirname(own.path)] : [])]
      : [];
    const asked = scope.kind === 'repo' ? [scope.folder] : ownFolders;
    if (asked.length > 0) await placer.learnRepos(asked);
    const isUnplaced = Boolean(own?.folder && !placer.repoOf(own));
    const needsAllRepos = !own || isUnplaced || fileFormatOf(own)?.repoSearch !== undefined;
    finder.others = scope.kind === 'repo' || !needsAllRepos ? this.othersThan(this.wantedBy(own)) : null;
    if (stale.fixedLocations) await finder.scanFixedLocations(formats);
    if (stale.places) await finder.scanPlaces(this.addedPaths(), needsAllRepos ? codeFolders() : []);
    await placer.learnRepos(needsAllRepos ? [...this.namedFolders(), ...asked] : asked);

    const isWanted = this.wantedBy(own);
    const isDue = (root: string): boolean =>
      !finder.inRoots.has(root) || stale.repos === 'all' || Boolean(stale.repos?.has(root));
    const checkouts = [...finder.checkouts.values()].filter((checkout) => !own || isWanted(checkout));
    const roots = [...checkouts.map(({ root }) => root), ...(needsAllRepos ? finder.workspaces : [])];
    await finder.scanRoots(formats, roots.filter(isDue), isWanted);

    this.hasScanned = true;
    if (scope.kind === 'everything')
      this.cache.keepOnly(new Set(this.paths()), (root) => finder.isRoot(root));
    for (const file of this.files()) {
      const { handoff } = file;
      if (!fileFormatOf(handoff)?.repoSearch) continue;
      const isInScope = scope.kind === 'everything' || handoff.id === own?.id;
      file.foundFolder = await this.repoSearch.find(handoff, isInScope ? undefined : isWanted);
    }
    // Any repo may be the one of a file that no path leads from.
    return own && !placer.repoOf(own) && own.folder ? () => true : isWanted;
  }

  /** Returns whether git has told anything new. */
  private async place(isWanted: (checkout: Checkout) => boolean): Promise<boolean> {
    const readings = await this.gitReadings.read(this.files(), isWanted);
    for (const [file, reading] of readings) this.cache.amend(file, reading);
    const unplaced = this.files().filter(({ handoff }) => !this.restoredOf(handoff));
    const changed = await this.placer.search(unplaced.map(foundIn), isWanted);
    for (const [{ handoff }, findings] of changed) this.cache.note(handoff, findings);
    return changed.size > 0 || readings.size > 0;
  }

  /** For a handoff outside its repo, the worktree that was made for it, while that is there. */
  private restoredOf({ revision }: Handoff): Restored | null {
    const restored = this.options.states.value.marks[revision]?.restored;
    return restored && linkStatOf(restored.root) ? restored : null;
  }

  /** An imported handoff is listed wherever it was put. */
  private addedPaths(): string[] {
    const imported = allRestored(this.options.states.value).flatMap(({ importedAs }) => importedAs ?? []);
    return [...this.options.settings.value.added, ...imported.filter((path) => !locationOf(path))];
  }

  /** Null where a task may have been restored into a wanted repo, since its handoff may name any folder. */
  private othersThan(isWanted: (checkout: Checkout) => boolean): OtherRepos | null {
    const isInOther = this.placer.testOfOthers(isWanted);
    const restored = allRestored(this.options.states.value);
    return restored.every(({ root }) => isInOther(root)) ? new OtherRepos(this.cache, isInOther) : null;
  }

  private wantedBy(own: Handoff | null): (checkout: Checkout) => boolean {
    const tests = this.wantedFolders(own).map(checkoutsAt);
    return (checkout) => this.options.scope.kind === 'everything' || tests.some((test) => test(checkout));
  }

  /** The folders whose repos the scope asks for by name. */
  private wantedFolders(own: Handoff | null): string[] {
    const { scope } = this.options;
    if (scope.kind === 'repo') return [scope.folder];
    if (!own?.path) return [];
    const repo = this.placer.repoOf(own);
    const holder = own.foundIn === 'repo' ? checkoutAround(dirname(own.path)) : null;
    return [repo && checkoutsOf(repo)[0]?.root, holder?.root].flatMap((root) => root ?? []);
  }

  private namedFolders(): string[] {
    const { moves, added } = this.options.settings.value;
    const files = this.finder.outsideRepos().flatMap((path) => this.cache.get(path)?.handoff ?? []);
    return [
      ...[...files, ...this.servers.handoffs()].flatMap(({ folder }) => folder ?? []),
      ...Object.values(moves),
      ...allRestored(this.options.states.value).map(({ root }) => root),
      // One of them may be a repo that was renamed.
      ...added.filter((path) => !linkStatOf(path)),
    ];
  }

  private paths(): string[] {
    const { scope } = this.options;
    if (!this.hasScanned) return this.cache.paths();
    return scope.kind === 'file' ? [...new Set([...this.finder.paths(), scope.path])] : this.finder.paths();
  }

  private files = (): CachedFile[] => this.paths().flatMap((path) => this.cache.get(path) ?? []);

  private async publish(): Promise<void> {
    const { scope, states, copies, memory, tips, onEntries } = this.options;
    const formats = new Set(this.formats().map(({ id }) => id));
    const ownId = scope.kind === 'file' ? this.cache.get(scope.path)?.handoff.id : undefined;
    this.servers.keepOnly(this.serversInUse());
    const present: Found[] = [
      ...this.files().map(foundIn),
      ...this.servers.handoffs().map((handoff) => ({ handoff, named: handoff.folder })),
    ];
    const found = [
      ...present,
      ...formerHandoffs(copies.all(), present, (each) => subjectIn(memory, each)),
    ].filter(({ handoff }) => formats.has(handoff.format) || handoff.id === ownId);

    const before = this.entries;
    const { marks, pins = [] } = states.value;
    this.entries = await this.placer.arrange(found, { marks, pins, tips, requestedId: ownId });
    this.byFolder = groupBy(this.entries.values(), ({ folder }) => folder);
    this.byRepo = groupBy(this.entries.values(), ({ repo }) => repo?.key);
    const changed = [...this.entries.values()]
      .filter((entry) => !isSameEntry(entry, before.get(entry.id)))
      .map(({ id }) => id);
    onEntries([...changed, ...[...before.keys()].filter((id) => !this.entries.has(id))]);
  }
}
