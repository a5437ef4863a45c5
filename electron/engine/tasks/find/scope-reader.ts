import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { RepoId } from '../../../../shared/handoff';
import { refusalMessage } from '../../../common/errors';
import { isInside } from '../../../common/paths';
import { linkStatOf, refusedAbove } from '../../base/files';
import type { Cache } from '../../base/store/cache';
import type { JsonFile, OnNotice } from '../../base/store/json-file';
import type { Settings } from '../../base/store/settings';
import { findWslHomes } from '../../base/wsl';
import { fileFormatOf } from '../../formats';
import type { FileFormat } from '../../formats/common/format';
import { sawUntil } from '../../model/baseline';
import type { Handoff } from '../../model/handoff';
import type { Restored } from '../../model/task';
import type { Repos } from '../../repo/repos';
import { worktreeAround, worktreesOf, type Worktree } from '../../repo/worktrees';
import type { RepoLookup } from '../locate/clone-search';
import type { RepoMemory } from '../locate/repo-memory';
import { searchForRepo } from '../locate/repo-search';
import { chosenFolders, TaskFolders } from '../locate/task-folder';
import type { CachedFile, ParseCache } from '../read/parse-cache';
import type { Servers } from '../read/servers';
import { allRestored, OldMarks } from '../store/old-marks';
import type { TaskStore } from '../store/task-store';
import type { Finder } from './finder';
import { lastSearch, NO_SEARCH, saveSearch, summarizeSearch, type LastSearch } from './last-search';
import { locationOf } from './locations';
import { codeFolders } from './scan-folders';
import { inOtherRepo, worktreesAt, type Rescan, type Scope } from './scope';

export interface ScopeOptions {
  scope: Scope;
  settings: JsonFile<Settings>;
  tasks: TaskStore;
  memory: RepoMemory;
  cache: Cache;
  repos: Repos;
  signal: AbortSignal | undefined;
  onNotice: OnNotice;
}

interface ScopeReading {
  rescan: Rescan;
  formats: FileFormat[];
  /** The folders that the scope names. */
  asked: string[];
  /** For the scope of one file, its handoff. */
  own: Handoff | null;
}

/** Decides which locations, places and repos a scope needs, and has the finder read them. */
export class ScopeReader {
  hasScanned = false;
  /** The repos that it asks for by name. Empty for a scope that may need any. */
  ownRepos: RepoId[] = [];
  isInOther: (folder: string) => boolean = () => false;
  private hasReadAll = false;
  private restored: Restored[] = [];
  isWanted: (worktree: Worktree) => boolean = () => true;

  constructor(
    private readonly options: ScopeOptions,
    private readonly parsed: ParseCache,
    private readonly finder: Finder,
    private readonly servers: Servers,
  ) {}

  /** Reads what is due, and gives what git's searches then go by. */
  async read(rescan: Rescan, formats: FileFormat[]): Promise<RepoLookup> {
    const { scope, memory, repos, tasks } = this.options;
    this.restored = allRestored(tasks);
    // A hook on Windows should not start a Linux that is at rest.
    if (rescan.repos === 'all') await findWslHomes(scope.kind === 'everything');
    const asRead = scope.kind === 'file' ? (await this.parsed.read(scope.path)).handoff : null;
    const own = asRead && { ...asRead, folder: this.restoredOf(asRead)?.folder ?? asRead.folder };
    const ownFolders = own?.path
      ? [own.folder ?? own.path, ...(own.foundIn === 'repo' ? [dirname(own.path)] : [])]
      : [];
    const asked = scope.kind === 'repo' ? [scope.folder] : ownFolders;
    if (asked.length > 0) await this.learnRepos(asked);
    const wanted = own && this.isUnplaced(own) ? [] : this.wantedFolders(own);
    this.ownRepos = wanted.flatMap((folder) => worktreeAround(folder)?.repo ?? []);
    this.isInOther = inOtherRepo(this.ownRepos, memory, this.taskFolders());

    const reading = { rescan, formats, asked, own };
    const search = own ? null : this.lastSearch();
    if (own && !this.isUnplaced(own)) await this.readAround(reading, NO_SEARCH);
    else if (search && this.ownRepos.some(({ path }) => search.repos.includes(path)))
      await this.readAround(reading, search);
    else await this.readAll(reading);
    this.hasScanned = true;

    const isWanted = this.wantedBy(own);
    if (scope.kind !== 'without-git') this.isWanted = isWanted;
    const leads = { worktrees: [...this.finder.worktrees.values()], repoOf: repos.forOnePass() };
    const more = { oldWorktrees: memory.oldWorktrees(), folders: this.finder.plainFolders };
    for (const file of this.files()) {
      const { handoff } = file;
      if (!fileFormatOf(handoff)?.repoSearch) continue;
      const isInScope = scope.kind === 'everything' || handoff.id === own?.id;
      const foundFolder = await searchForRepo(
        handoff,
        { ...leads, ...more },
        isInScope ? undefined : isWanted,
      );
      this.parsed.note(file, { foundFolder });
    }
    if (this.hasReadAll && !own) this.saveSearch();
    // Any repo may be the one of a file that no path leads from.
    const mayBeAny = own?.folder && !this.repoIdOf(own);
    return { ...leads, taskFolders: this.taskFolders(), isWanted: mayBeAny ? () => true : isWanted };
  }

  private async readAll(reading: ScopeReading): Promise<void> {
    const { finder, parsed } = this;
    const { rescan, formats, asked, own } = reading;
    const isWhole = this.options.scope.kind === 'everything';
    this.hasReadAll = true;
    await parsed.restore();
    if (rescan.fixedLocations) await finder.scanFixedLocations(formats);
    if (rescan.places) await finder.scanPlaces(this.addedPaths(), codeFolders());
    if (rescan.places && isWhole) this.reportRefusals();
    await this.learnRepos([...this.namedFolders(), ...asked], finder.scannedRepos);
    await this.scanRoots(reading, [
      ...(own ? this.wantedRoots(own) : finder.worktrees.keys()),
      ...finder.workspaces,
    ]);
    if (isWhole) parsed.keepOnly(new Set(finder.paths()));
  }

  /** Looks only where a handoff for its own repos has been, or would as a rule be put. */
  private async readAround(reading: ScopeReading, search: LastSearch): Promise<void> {
    const { finder, isInOther } = this;
    const { rescan, formats, asked, own } = reading;
    // A task that was restored here may have a handoff that names any folder.
    const mayPassOver = this.restored.every(({ root }) => isInOther(root));
    if (rescan.fixedLocations) await finder.scanFixedLocations(formats, mayPassOver ? isInOther : undefined);
    if (rescan.places) await finder.scanPlaces(this.addedPaths(), []);
    const isAbove = (folder: string): boolean => asked.some((each) => isInside(each, folder));
    finder.knownWorkspaces = search.workspaces.filter((each) => isAbove(each) || search.hosts.includes(each));
    const folders = own ? asked : [...this.namedFolders(), ...asked, ...search.hosts];
    await this.learnRepos(folders);
    await this.scanRoots(reading, [...this.wantedRoots(own), ...search.hosts, ...finder.knownWorkspaces]);
    const isUnplaced = (path: string): boolean => this.isUnplaced(this.parsed.get(path)?.handoff);
    if (own || !finder.paths().some(isUnplaced)) return;
    // Only all repos together can tell whose such a handoff is.
    if (rescan.places) await finder.scanPlaces(this.addedPaths(), codeFolders());
    await this.learnRepos(folders, [...search.repos, ...finder.scannedRepos]);
    await this.scanRoots({ ...reading, rescan: {} }, this.wantedRoots(own));
  }

  private async scanRoots({ rescan, formats, own }: ScopeReading, roots: string[]): Promise<void> {
    const { finder } = this;
    const isDue = (root: string): boolean =>
      finder.isRoot(root) &&
      (!finder.inRoots.has(root) || rescan.repos === 'all' || Boolean(rescan.repos?.has(root)));
    await finder.scanRoots(formats, [...new Set(roots)].filter(isDue), this.wantedBy(own));
  }

  private wantedRoots = (own: Handoff | null): string[] =>
    [...this.finder.worktrees.values()].filter(this.wantedBy(own)).map(({ root }) => root);

  lastSearch = (): LastSearch | null => lastSearch(this.options.cache, this.options.settings.value);

  private saveSearch(): void {
    const { cache, settings, scope } = this.options;
    const search = summarizeSearch(this.finder, this.parsed, this.taskFolders());
    // A command may be run in a repo that no list shows.
    const earlier = scope.kind === 'everything' ? [] : (this.lastSearch()?.repos ?? []);
    saveSearch(cache, settings.value, { ...search, repos: [...new Set([...earlier, ...search.repos])] });
  }

  /** Whether no path leads to its repo, so that it has to be searched for. */
  private isUnplaced = (handoff: Handoff | undefined): boolean =>
    handoff !== undefined &&
    (fileFormatOf(handoff)?.repoSearch !== undefined || (handoff.folder !== null && !this.repoIdOf(handoff)));

  /** The handoffs in such a place would be missing without a word. */
  private reportRefusals(): void {
    const places = [...this.addedPaths(), ...codeFolders(), ...this.finder.scannedRepos];
    for (const folder of new Set(places.flatMap((place) => refusedAbove(place) ?? [])))
      this.options.onNotice(refusalMessage(folder), () => refusedAbove(folder) !== null);
  }

  /** Has the finder learn the repos that these folders lead or led to, and remembers them. */
  private async learnRepos(folders: string[], found: string[] = []): Promise<void> {
    const { settings, memory, repos } = this.options;
    const { moves, hidden } = settings.value;
    memory.reload();
    const chosen = [...new Set(folders)].flatMap((named) => [
      named,
      ...chosenFolders(named, moves).map(({ folder }) => folder),
    ]);
    await this.finder.learnRepos(
      [...chosen.flatMap((folder) => [folder, ...memory.leadsFrom(folder)]), ...found],
      hidden,
    );
    repos.know(this.finder.worktrees.values());
    await memory.learn([...this.finder.worktrees.values()], repos.forOnePass());
    // One of them has turned out to be a hidden repo under a new name.
    if (!isDeepStrictEqual(settings.value.hidden, hidden)) await this.learnRepos(folders, found);
  }

  taskFolders = (): TaskFolders => new TaskFolders(this.options.memory, this.options.settings.value.moves);

  /** Null where no path leads to it. */
  private repoIdOf(handoff: Handoff): RepoId | null {
    return this.taskFolders().byPath({ handoff, named: handoff.folder }, sawUntil(handoff)).repo;
  }

  /** For a handoff outside its repo, the worktree that was made for it, while that is there. */
  restoredOf(handoff: Handoff): Restored | null {
    if (this.restored.length === 0 || handoff.foundIn === 'repo') return null;
    const { tasks } = this.options;
    const known = tasks.ofFile(handoff.id).find(({ digest }) => digest === handoff.revision);
    const { restored } = (known ?? new OldMarks(tasks.db).claim(handoff, handoff.id, null))?.mark ?? {};
    return restored && linkStatOf(restored.root) ? restored : null;
  }

  /** An imported handoff is listed wherever it was put. */
  addedPaths(): string[] {
    const imported = this.restored.flatMap(({ importedAs }) => importedAs ?? []);
    return [...this.options.settings.value.added, ...imported.filter((path) => !locationOf(path))];
  }

  private wantedBy(own: Handoff | null): (worktree: Worktree) => boolean {
    const tests = this.wantedFolders(own).map(worktreesAt);
    return (worktree) => this.options.scope.kind === 'everything' || tests.some((test) => test(worktree));
  }

  /** The folders whose repos the scope asks for by name. */
  private wantedFolders(own: Handoff | null): string[] {
    const { scope } = this.options;
    if (scope.kind === 'repo') return [scope.folder];
    if (!own?.path) return [];
    const repo = this.repoIdOf(own);
    const holder = own.foundIn === 'repo' ? worktreeAround(dirname(own.path)) : null;
    return [repo && worktreesOf(repo)[0]?.root, holder?.root].flatMap((root) => root ?? []);
  }

  private namedFolders(): string[] {
    const { moves, added } = this.options.settings.value;
    const files = this.finder.outsideRepos().flatMap((path) => this.parsed.get(path)?.handoff ?? []);
    return [
      ...[...files, ...this.servers.handoffs()].flatMap(({ folder }) => folder ?? []),
      ...Object.values(moves),
      // A repo that is known only through a handoff outside it stays known while that is kept.
      ...(this.options.scope.kind === 'everything' ? this.options.tasks.foldersNamedFromOutside() : []),
      ...this.restored.map(({ root }) => root),
      // One of them may be a repo that was renamed.
      ...added.filter((path) => !linkStatOf(path)),
    ];
  }

  private paths(): string[] {
    const { scope } = this.options;
    if (!this.hasScanned) return this.parsed.paths();
    return scope.kind === 'file' ? [...new Set([...this.finder.paths(), scope.path])] : this.finder.paths();
  }

  files = (): CachedFile[] => this.paths().flatMap((path) => this.parsed.get(path) ?? []);
}
