import { dirname } from 'node:path';
import type { RepoId } from '../../../../shared/handoff';
import { refusalMessage } from '../../../common/errors';
import { isInside } from '../../../common/paths';
import { linkStatOf, realPath, refusedAbove } from '../../base/files';
import type { JsonFile, OnNotice } from '../../base/store/json-file';
import type { Settings } from '../../base/store/settings';
import { findWslHomes } from '../../base/wsl';
import { fileFormatOf } from '../../formats';
import type { FileFormat } from '../../formats/common/format';
import { sawUntil } from '../../model/baseline';
import type { Handoff } from '../../model/handoff';
import type { Restored, Revision } from '../../model/task';
import type { Repos } from '../../repo/repos';
import { worktreeAround, worktreeAt, worktreesOf, type Worktree } from '../../repo/worktrees';
import type { Guarded } from '../../work/checkpoints/store';
import type { Entry } from '../entry';
import type { Known } from '../locate/clone-search';
import type { RepoMemory } from '../locate/repo-memory';
import { searchForRepo } from '../locate/repo-search';
import { chosenFolders, TaskFolders, type Found } from '../locate/task-folder';
import { OtherRepos } from '../read/cache-index';
import type { CachedFile, ParseCache } from '../read/parse-cache';
import type { Servers } from '../read/servers';
import { allRestored, OldMarks } from '../store/old-marks';
import type { Selection, TaskStore } from '../store/task-store';
import type { Finder } from './finder';
import { locationOf } from './locations';
import { codeFolders } from './scan-folders';

/** Which handoffs the caller wants. Git is run in no other repo, unless to find a wanted handoff's clone. */
export type Scope =
  | { kind: 'everything' }
  /** This file, wherever it lies, and what could supersede it. */
  | { kind: 'file'; path: string }
  /** Those of the repo around this folder, or else of the repos below it. They may lie in any repo. */
  | { kind: 'repo'; folder: string }
  /** All that can be listed without git, which is enough to look up most ids. */
  | { kind: 'without-git' };

export const EVERYTHING: Scope = { kind: 'everything' };

/** The test for whether a worktree belongs to the repo around `folder`, or else lies below it. */
function worktreesAt(folder: string): (worktree: Worktree) => boolean {
  const key = worktreeAround(folder)?.repo.key;
  return ({ root, repo }) => (key ? repo.key === key : isInside(root, folder));
}

/** What to read again. Repos that have newly become known are always read. */
export interface Stale {
  fixedLocations?: boolean;
  places?: boolean;
  repos?: 'all' | Set<string>;
}

export interface ScopeOptions {
  scope: Scope;
  settings: JsonFile<Settings>;
  tasks: TaskStore;
  memory: RepoMemory;
  repos: Repos;
  signal: AbortSignal | undefined;
  onNotice: OnNotice;
}

/** Decides which locations, places and repos a scope needs, and has the finder read them. */
export class ScopeReader {
  hasScanned = false;
  private restored: Restored[] = [];
  private isWanted: (worktree: Worktree) => boolean = () => true;

  constructor(
    private readonly options: ScopeOptions,
    private readonly cache: ParseCache,
    private readonly finder: Finder,

    private readonly servers: Servers,
  ) {}

  /** Reads what is stale, and gives what git's searches then go by. */
  async read(stale: Stale, formats: FileFormat[]): Promise<Known> {
    const { scope, memory, repos } = this.options;
    const { finder } = this;
    this.restored = allRestored(this.options.tasks);
    // A hook on Windows should not start a Linux that is at rest.
    if (stale.repos === 'all') await findWslHomes(scope.kind === 'everything');
    const asRead = scope.kind === 'file' ? (await this.cache.read(scope.path)).handoff : null;
    const own = asRead && { ...asRead, folder: this.restoredOf(asRead)?.folder ?? asRead.folder };

    const ownFolders = own?.path
      ? [own.folder ?? own.path, ...(own.foundIn === 'repo' ? [dirname(own.path)] : [])]
      : [];
    const asked = scope.kind === 'repo' ? [scope.folder] : ownFolders;
    if (asked.length > 0) await this.learnRepos(asked);
    const isUnplaced = Boolean(own?.folder && !this.repoIdOf(own));
    const needsAllRepos = !own || isUnplaced || fileFormatOf(own)?.repoSearch !== undefined;
    finder.others = scope.kind === 'repo' || !needsAllRepos ? this.othersThan(this.wantedBy(own)) : null;
    if (stale.fixedLocations) await finder.scanFixedLocations(formats);
    if (stale.places) await finder.scanPlaces(this.addedPaths(), needsAllRepos ? codeFolders() : []);
    if (stale.places && scope.kind === 'everything') this.reportRefusals();
    await this.learnRepos(needsAllRepos ? [...this.namedFolders(), ...asked] : asked);

    const isWanted = this.wantedBy(own);
    if (scope.kind !== 'without-git') this.isWanted = isWanted;
    const isDue = (root: string): boolean =>
      !finder.inRoots.has(root) || stale.repos === 'all' || Boolean(stale.repos?.has(root));
    const worktrees = [...finder.worktrees.values()].filter((worktree) => !own || isWanted(worktree));
    const roots = [...worktrees.map(({ root }) => root), ...(needsAllRepos ? finder.workspaces : [])];
    await finder.scanRoots(formats, roots.filter(isDue), isWanted);

    this.hasScanned = true;
    if (scope.kind === 'everything')
      this.cache.keepOnly(new Set(this.paths()), (root) => finder.isRoot(root));
    const leads = { worktrees: [...finder.worktrees.values()], repoOf: repos.forOnePass() };
    const more = { oldWorktrees: memory.oldWorktrees(), folders: finder.plainFolders };
    for (const file of this.files()) {
      const { handoff } = file;
      if (!fileFormatOf(handoff)?.repoSearch) continue;
      const isInScope = scope.kind === 'everything' || handoff.id === own?.id;
      file.foundFolder = await searchForRepo(
        handoff,
        { ...leads, ...more },
        isInScope ? undefined : isWanted,
      );
    }
    // Any repo may be the one of a file that no path leads from.
    const mayBeAny = own?.folder && !this.repoIdOf(own);
    return { ...leads, taskFolders: this.taskFolders(), isWanted: mayBeAny ? () => true : isWanted };
  }

  /** The handoffs in such a place would be missing without a word. */
  private reportRefusals(): void {
    const places = [...this.addedPaths(), ...codeFolders(), ...this.finder.scannedRepos];
    for (const folder of new Set(places.flatMap((place) => refusedAbove(place) ?? [])))
      this.options.onNotice(refusalMessage(folder), () => refusedAbove(folder) !== null);
  }

  readonly wantsGuard = ({ root, repo }: Guarded): boolean => {
    const moved = this.options.memory.pathNow(root, 0);
    return this.isWanted((moved && worktreeAt(moved)) || { root, gitDir: '', repo: { ...repo, name: '' } });
  };

  /** The stored tasks that it needs. Null for all. */
  selection(found: Found[]): Selection | null {
    const { scope, tasks, memory } = this.options;
    if (scope.kind === 'everything' || scope.kind === 'without-git') return null;
    const taskFolders = this.taskFolders();
    const isWanted = (folder: string): boolean => {
      const { repo } = taskFolders.at(memory.pathNow(folder, 0) ?? folder);
      return !repo || this.isWanted({ root: folder, gitDir: '', repo });
    };
    return { files: found.map(({ handoff }) => handoff.id), folders: tasks.folders().filter(isWanted) };
  }

  /** Whether it has read all that could belong to the entry's task. */
  records({ worktree, handoff }: Entry): boolean {
    const { scope } = this.options;
    if (!this.hasScanned || scope.kind === 'without-git') return false;
    return (
      scope.kind === 'everything' ||
      (worktree ? this.isWanted(worktree) : scope.kind === 'file' && scope.path === handoff.path)
    );
  }

  /** Whether it would list the revision's file, were that there. A file that was only ever named to a command stays unlisted. */
  lists({ path, foundIn, repoPath, checkedIn }: Revision): boolean {
    if (!path || (foundIn !== null && foundIn !== 'repo')) return true;
    const { memory, settings } = this.options;
    const folder = checkedIn ?? dirname(path);
    const { repo } = this.taskFolders().at(memory.pathNow(folder, 0) ?? folder);
    // Before the first scan, the last run's repos stand in.
    if (foundIn === 'repo' && repoPath && repo)
      return this.hasScanned
        ? [...this.finder.worktrees.values()].some((each) => each.repo.key === repo.key)
        : this.cache.rootSummaryOf(repo.path) !== undefined;
    const places = [
      ...this.addedPaths(),
      ...(foundIn === 'repo' ? [...codeFolders().map(realPath), ...Object.keys(settings.value.moves)] : []),
    ];
    return places.some((place) => isInside(path, place));
  }

  /** Has the finder learn the repos that these folders lead or led to, and remembers them. */
  private async learnRepos(folders: string[]): Promise<void> {
    const { settings, memory, repos } = this.options;
    const { moves, hidden } = settings.value;
    memory.reload();
    const chosen = [...new Set(folders)].flatMap((named) => [
      named,
      ...chosenFolders(named, moves).map(({ folder }) => folder),
    ]);
    await this.finder.learnRepos(
      chosen.flatMap((folder) => [folder, ...memory.leadsFrom(folder)]),
      hidden,
    );
    repos.know(this.finder.worktrees.values());
    await memory.learn([...this.finder.worktrees.values()], repos.forOnePass());
  }

  private taskFolders = (): TaskFolders =>
    new TaskFolders(this.options.memory, this.options.settings.value.moves);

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
  private addedPaths(): string[] {
    const imported = this.restored.flatMap(({ importedAs }) => importedAs ?? []);
    return [...this.options.settings.value.added, ...imported.filter((path) => !locationOf(path))];
  }

  /** Null where a task may have been restored into a wanted repo, since its handoff may name any folder. */
  private othersThan(isWanted: (worktree: Worktree) => boolean): OtherRepos | null {
    const taskFolders = this.taskFolders();
    // It must have been so whenever a handoff named it.
    const isInOther = (folder: string): boolean => {
      const { worktree } = taskFolders.at(folder);
      return worktree !== null && !isWanted(worktree) && this.options.memory.pathNow(folder, 0) === null;
    };
    return this.restored.every(({ root }) => isInOther(root)) ? new OtherRepos(this.cache, isInOther) : null;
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
    const files = this.finder.outsideRepos().flatMap((path) => this.cache.get(path)?.handoff ?? []);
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
    if (!this.hasScanned) return this.cache.paths();
    return scope.kind === 'file' ? [...new Set([...this.finder.paths(), scope.path])] : this.finder.paths();
  }

  files = (): CachedFile[] => this.paths().flatMap((path) => this.cache.get(path) ?? []);
}
