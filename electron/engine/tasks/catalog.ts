import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Repo } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import { coalesce, untilSettledOr } from '../../common/timing';
import { FALLBACK_FORMAT, fileFormats, FORMATS } from '../formats';
import type { Format } from '../formats/common/format';
import type { Checkout } from '../repo/worktrees';
import type { HandoffCopies } from '../work/snapshots/handoff-copies';
import { subjectIn } from './entries';
import { isSameEntry, type Entry } from './entry';
import { Finder } from './find/finder';
import { isSourceOn, optionsOf, withGlobs, type FixedLocation } from './find/locations';
import { ScopeReader, type ScopeOptions, type Stale } from './find/scope';
import { formerHandoffs } from './former-handoffs';
import type { Found } from './locate/own-worktree';
import { Placer } from './placer';
import { GitReadings } from './read/from-git';
import { ParseCache, type CachedFile } from './read/parse-cache';
import { Servers, type Server } from './read/servers';
import type { TipMemory } from './tip-memory';

export const ALL_STALE: Stale = { fixedLocations: true, places: true, repos: 'all' };
/** A task that was restored or imported brings a worktree, and may bring a file. */
export const AFTER_RESTORE: Stale = { fixedLocations: true, places: true };

/** The list waits this long for git to place its handoffs, so that one repo that hangs does not hide the rest. */
const MAX_SEARCH_WAIT_MS = 1500;

const CHANGES_WORTH_SAVING = 50;

export interface CatalogOptions extends ScopeOptions {
  dataFolder: string;
  copies: HandoffCopies;
  tips: TipMemory;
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
  readonly finder: Finder;
  readonly servers = new Servers();
  readonly placer: Placer;
  private readonly cache: ParseCache;
  private readonly reader: ScopeReader;
  private readonly gitReadings: GitReadings;
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly options: CatalogOptions) {
    this.cache = new ParseCache(join(options.dataFolder, 'cache', 'handoffs.ndjson'), options.onNotice);
    this.finder = new Finder(this.cache, options.signal);
    this.placer = new Placer(this.finder, options.memory, options.settings, options.signal);
    this.reader = new ScopeReader(options, this.cache, this.finder, this.placer, this.servers);
    this.gitReadings = new GitReadings(options.signal);
  }

  get hasScanned(): boolean {
    return this.reader.hasScanned;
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
    return this.oneAtATime(async () => {
      this.cache.restore();
      if (show) await this.publish();
    });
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
      const isWanted = await this.reader.read(stale, fileFormats(this.formats()));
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

  /** Returns whether git has told anything new. */
  private async place(isWanted: (checkout: Checkout) => boolean): Promise<boolean> {
    const readings = await this.gitReadings.read(this.reader.files(), isWanted);
    for (const [file, reading] of readings) this.cache.amend(file, reading);
    const unplaced = this.reader.files().filter(({ handoff }) => !this.reader.restoredOf(handoff));
    const changed = await this.placer.search(unplaced.map(foundIn), isWanted);
    for (const [{ handoff }, findings] of changed) this.cache.note(handoff, findings);
    return changed.size > 0 || readings.size > 0;
  }

  private async publish(): Promise<void> {
    const { scope, states, copies, memory, tips, onEntries } = this.options;
    const formats = new Set(this.formats().map(({ id }) => id));
    const ownId = scope.kind === 'file' ? this.cache.get(scope.path)?.handoff.id : undefined;
    this.servers.keepOnly(this.serversInUse());
    const present: Found[] = [
      ...this.reader.files().map(foundIn),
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
