import pLimit from 'p-limit';
import type { RepoId } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import { coalesce, untilSettledOr } from '../../common/timing';
import type { Summaries } from '../base/store/summaries';
import { FALLBACK_FORMAT, fileFormats, FORMATS } from '../formats';
import type { Format } from '../formats/common/format';
import type { Handoff } from '../model/handoff';
import type { Revision } from '../model/task';
import type { RepoOf } from '../repo/repos';
import type { CheckpointStore, Guarded } from '../work/checkpoints/store';
import { isSameEntry, type Entry } from './entry';
import { Coverage } from './find/coverage';
import { Finder } from './find/finder';
import { isSourceOn, optionsOf, withGlobs, type FixedLocation } from './find/locations';
import type { Rescan } from './find/scope';
import { ScopeReader, type ScopeOptions } from './find/scope-reader';
import { Guards } from './guards';
import { findInherited } from './inherited';
import { findClones, type RepoLookup } from './locate/clone-search';
import type { RepoMemory } from './locate/repo-memory';
import { MAX_GIT_WAIT_MS } from './locate/sightings';
import type { Found } from './locate/task-folder';
import { readFromGit } from './read/from-git';
import { ParseCache, type CachedFile } from './read/parse-cache';
import { Servers, type Server } from './read/servers';
import { TaskList } from './task-list';
import type { TipMemory } from './tip-memory';

export const RESCAN_ALL: Rescan = { fixedLocations: true, places: true, repos: 'all' };
/** A task that was restored or imported brings a worktree, and may bring a file. */
export const AFTER_RESTORE: Rescan = { fixedLocations: true, places: true };

interface CatalogOptions extends ScopeOptions {
  store: CheckpointStore;
  tips: TipMemory;
  summaries: Summaries;
  onEntries: (changedIds: string[]) => void;
}

const foundIn = ({ handoff, fromGit, foundFolder = handoff.folder, findings }: CachedFile): Found => ({
  handoff: fromGit?.handoff ?? handoff,
  named: foundFolder,
  findings,
});

/** A rebase, a bisect or a look at an old commit passes through versions of a committed file that are no one's task. */
function isPassingThrough({ worktree, revision, handoff }: Entry, repoOf: RepoOf): boolean {
  const repo = worktree && revision.repoPath !== null && repoOf(worktree.repo);
  if (!worktree || !repo || repo.headOf(worktree)?.branch !== null) return false;
  return repo.branchAt(worktree) !== null || handoff.committedAt !== undefined;
}

/** The handoffs in a scope, as the entries of one list. It reads files and asks servers, and judges no drift. */
export class Catalog {
  entries = new Map<string, Entry>();
  byFolder = new Map<string | null, Entry[]>();
  /** By the repo's key. */
  byRepo = new Map<string | undefined, Entry[]>();
  readonly finder: Finder;
  readonly servers = new Servers();
  readonly memory: RepoMemory;
  /** The repos as they were when the entries were last arranged. */
  repoOf: RepoOf;
  private readonly parsed: ParseCache;
  private readonly reader: ScopeReader;

  private readonly coverage: Coverage;
  private readonly guards = new Guards();
  readonly list: TaskList;
  /** Those of which git has told all that it can. */
  private readonly searched = new WeakSet<Handoff>();
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly options: CatalogOptions) {
    this.parsed = new ParseCache(options.cache, options.onNotice);
    this.finder = new Finder(this.parsed, options.cache, options.summaries, options.signal);
    this.memory = options.memory;
    this.list = new TaskList(options.tasks, options.store, options.onNotice);
    this.repoOf = options.repos.forOnePass();
    this.reader = new ScopeReader(options, this.parsed, this.finder, this.servers);
    this.coverage = new Coverage(options, this.reader, this.finder);
  }

  /** The repos that its scope asks for by name. Empty for one that may need any. */
  get ownRepos(): RepoId[] {
    return this.reader.ownRepos;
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

  /** Lists what the last run read, before the disk has been looked at. */
  restore(): Promise<void> {
    return this.oneAtATime(async () => {
      await this.parsed.restore();
      await this.publish();
    });
  }

  async scan(rescan: Rescan): Promise<void> {
    const { searched } = await this.read(rescan);
    await searched;
  }

  /** Arranges the entries again if the repo no longer gives the answers that they rest on. */
  async follow(id: RepoId): Promise<void> {
    const now = this.options.repos.forOnePass()(id);
    // A failure is for the check to report.
    await now.load().catch(() => undefined);
    if (this.repoOf(id).differsFrom(now)) await this.readAgain();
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

  /** After a change to the tasks. */
  rearrange = (): Promise<void> => this.oneAtATime(() => this.publish());

  /** Has these revisions stored, so that they can be marked. */
  record = (keys: string[]): Promise<void> => this.oneAtATime(() => this.publish(this.repoOf, keys));

  /** After a change in the store: to a task, or where a worktree has gained its first work or lost its last. */
  async followStore(): Promise<void> {
    if (this.list.isOutdated || !this.guards.standFor(this.guarded())) await this.rearrange();
  }

  private guarded = (): Guarded[] => this.options.store.guarded().filter(this.coverage.wantsGuard);

  private readonly readAgain = coalesce(
    async () => void (await this.read({})).searched.catch(() => undefined),
  );

  /** Settles once the list is published. `searched` settles once git has answered for the last of its handoffs too. */
  private read(rescan: Rescan): Promise<{ searched: Promise<void> }> {
    return this.oneAtATime(async () => {
      const known = await this.reader.read(rescan, fileFormats(this.formats()));
      let isLate = false;
      const searched = this.search(known).then(() => (isLate ? this.rearrange() : undefined));
      await untilSettledOr(MAX_GIT_WAIT_MS, searched);
      isLate = true;
      this.options.signal?.throwIfAborted();
      await this.publish(known.repoOf);
      return { searched };
    });
  }

  /** Notes what only git can tell, in the wanted repos and of their handoffs. */
  private async search(known: RepoLookup): Promise<void> {
    const { worktrees, repoOf, isWanted } = known;
    await Promise.allSettled(worktrees.filter(isWanted).map(({ repo }) => repoOf(repo).load()));
    const replacesAnother = (handoff: Handoff): boolean => {
      const earlier = this.searched.has(handoff) ? [] : this.options.tasks.ofFile(handoff.id);
      return earlier.length > 0 && earlier.every(({ digest }) => digest !== handoff.revision);
    };
    for (const [file, fromGit] of await readFromGit(this.reader.files(), known, replacesAnother))
      this.parsed.note(file, { fromGit });
    const files = this.reader.files();
    const sought = new Map(
      files.flatMap((file) => (this.reader.restoredOf(file.handoff) ? [] : [[foundIn(file), file] as const])),
    );
    const all = [...sought.keys()];
    const [clones, inherited] = await Promise.all([findClones(all, known), findInherited(all, known)]);
    for (const [found, file] of sought)
      this.parsed.note(file, { findings: inherited.get(found) ?? clones.get(found) });
    for (const file of files) this.searched.add(foundIn(file).handoff);
  }

  private async publish(repoOf = this.repoOf, asked: string[] = []): Promise<void> {
    const { scope, settings, memory, tips, onEntries } = this.options;
    const formats = new Set(this.formats().map(({ id }) => id));
    const ownId = scope.kind === 'file' ? this.parsed.get(scope.path)?.handoff.id : undefined;
    this.servers.keepOnly(this.serversInUse());
    const present: Found[] = [
      ...this.reader.files().map(foundIn),
      ...this.servers.handoffs().map((handoff) => ({ handoff, named: handoff.folder })),
    ];
    const found = present
      .filter(({ handoff }) => formats.has(handoff.format) || handoff.id === ownId)
      .concat(this.guards.of(this.guarded()));

    const before = this.entries;
    const { coverage } = this;
    const lists = (revision: Revision): boolean => formats.has(revision.format) && coverage.lists(revision);
    const isSettled = (entry: Entry): boolean =>
      coverage.records(entry) &&
      (entry.kept !== null || !entry.handoff.path || this.searched.has(entry.handoff)) &&
      !isPassingThrough(entry, repoOf);
    this.entries = await this.list.arrange(
      {
        found,
        isSettled,
        selection: coverage.selection(found),
        knowledge: { tips, memory, repoOf, lists, settings: settings.value, requestedId: ownId },
        worktrees: [...this.finder.worktrees.values()],
      },
      asked,
    );
    this.repoOf = repoOf;
    this.byFolder = groupBy(this.entries.values(), ({ folder }) => folder);
    this.byRepo = groupBy(this.entries.values(), ({ repo }) => repo?.key);
    const changed = [...this.entries.values()]
      .filter((entry) => !isSameEntry(entry, before.get(entry.id)))
      .map(({ id }) => id);
    onEntries([...changed, ...[...before.keys()].filter((id) => !this.entries.has(id))]);
  }
}
