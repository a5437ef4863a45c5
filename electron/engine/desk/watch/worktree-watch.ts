import { basename, dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { groupBy } from '../../../../shared/memo';
import { isInside, repoRelative } from '../../../common/paths';
import { traitsOf } from '../../../common/system/traits';
import { isFolder, linkStatOf } from '../../base/files';
import { ignoredAmong } from '../../repo/files';
import { headFoldersOf, linkedWorktrees, worktreeAround, type Worktree } from '../../repo/worktrees';
import { planWatches } from './watch-plan';
import { folderIdentity, watchesLeft, WatchSet } from './watch-set';

/** Locks, and what git touches when it only reads. */
const GIT_NOISE = /\.lock$|^(sharedindex\.|fsmonitor|objects$|FETCH_HEAD$|COMMIT_EDITMSG$)/;
const CHANGES_THE_PLAN = new Set(['.gitignore', '.gitmodules', 'exclude', 'config', '.git']);
/** In another worktree's git folder. Git holds `locked` while it makes a worktree. */
const PLACES_A_BRANCH = new Set(['HEAD', 'tables.list', 'gitdir', 'locked']);
const MAX_LEARNED_PATHS = 20_000;

const isRealFolder = (path: string): boolean | undefined => linkStatOf(path)?.isDirectory();

/** Differs once the worktree or its git folder has come, gone, or been swapped for another at the same path. */
const identityOf = (folder: string, worktree: Worktree | null): string =>
  (worktree ? [worktree.root, worktree.gitDir] : [folder]).map((path) => [path, folderIdentity(path)]).join();

/** Watches one worktree's files and refs, and those of its submodules, less what git ignores. */
export class WorktreeWatch {
  /** The worktree first. Empty while it is missing. */
  private worktrees: Worktree[] = [];
  private identity: string | null = null;
  /** With whether each is a folder, since a rule such as `build/` does not cover a file that takes its place. */
  private ignored = new Map<string, boolean | undefined>();
  /** Paths that git has said it does not ignore. */
  private readonly counting = new Set<string>();
  private readonly oneAtATime = pLimit(1);
  private isStale = true;
  private isClosed = false;
  private fitsWatches = true;
  private followsSiblings = false;
  private watchesFiles = true;
  private readonly tree = new WatchSet(
    (folder, name, isRename) => this.onTreeEvent(join(folder, name), isRename),
    traitsOf().watchesTrees,
  );
  private readonly refs = new WatchSet((folder, name, isRename) =>
    this.onGitEvent(join(folder, name), isRename),
  );
  private readonly siblings = new WatchSet((folder, name) => {
    if (PLACES_A_BRANCH.has(name)) this.onGitEvent(join(folder, name), false);
  });

  /** `path` is null for a change in a git folder. */
  constructor(
    readonly folder: string,
    private readonly signal: AbortSignal | undefined,
    private readonly onChange: (root: string, path: string | null) => void,
  ) {}

  /** Nothing watches a folder that is no worktree, so this tells when it is back, or is gone altogether. */
  get hasMissingChanged(): boolean {
    const isMissing = !this.isStale && this.worktrees.length === 0;
    return isMissing && identityOf(this.folder, worktreeAround(this.folder)) !== this.identity;
  }

  get needsPolling(): boolean {
    return (
      this.worktrees.length > 0 &&
      !(this.fitsWatches && this.tree.isWhole && this.refs.isWhole && this.siblings.isWhole)
    );
  }

  isIgnored = (path: string): boolean => this.ignored.has(path);

  invalidate(): void {
    this.isStale = true;
  }

  /**
   * Brings the watches up to date with the tree's folders. With
   * `followsSiblings`, it also tells when another worktree switches branches. Without `watchesFiles`, only git's own writes show.
   */
  async plan(followsSiblings: boolean, watchesFiles: boolean): Promise<void> {
    const worktree = worktreeAround(this.folder);
    const identity = identityOf(this.folder, worktree);
    if (
      !this.isStale &&
      identity === this.identity &&
      followsSiblings === this.followsSiblings &&
      watchesFiles === this.watchesFiles
    )
      return;
    this.watchesFiles = watchesFiles;
    this.followsSiblings = followsSiblings;
    this.isStale = false;
    this.identity = identity;
    const plan =
      worktree && (await planWatches(worktree, watchesLeft() + this.tree.size, watchesFiles, this.signal));
    this.worktrees = plan?.worktrees ?? [];
    this.ignored = new Map([...(plan?.ignored ?? [])].map((path) => [path, isRealFolder(path)]));
    this.counting.clear();
    this.fitsWatches = plan?.tree !== null && plan?.gitFolders !== null;
    const siblings = worktree && followsSiblings ? linkedWorktrees(worktree.repo).flatMap(headFoldersOf) : [];
    if (!this.isClosed) await this.siblings.sync(siblings);
    if (!this.isClosed) await this.refs.sync(plan?.gitFolders ?? []);
    if (!this.isClosed) await this.tree.sync(plan?.tree ?? []);
  }

  /** Whether git ignores all these paths. It is asked about each once, and those it ignores raise no more changes. */
  async areAllIgnored(paths: (string | null)[]): Promise<boolean> {
    const inTree = paths.flatMap((path) => path ?? []);
    // One at a time, so that a git that hangs is not joined by another with each save.
    await this.oneAtATime(() => this.learn(inTree));
    return paths.every((path) => path && this.ignored.has(path) && !CHANGES_THE_PLAN.has(basename(path)));
  }

  close(): void {
    this.isClosed = true;
    this.tree.close();
    this.refs.close();
    this.siblings.close();
  }

  private async learn(paths: string[]): Promise<void> {
    const unknown = paths.filter((path) => !this.counting.has(path) && !this.ignored.has(path));
    const rootOf = (path: string): string | undefined =>
      this.worktrees.findLast(({ root }) => path !== root && isInside(path, root))?.root;
    for (const [root, own] of groupBy(unknown, rootOf)) {
      if (!root) continue;
      const names = own.map((path) => repoRelative(root, path));
      // A failure is for the check to report.
      const ignored = await ignoredAmong({ root, signal: this.signal }, names).catch(() => []);
      for (const path of ignored.map((name) => join(root, name))) this.ignored.set(path, isRealFolder(path));
      if (this.counting.size > MAX_LEARNED_PATHS) this.counting.clear();
      for (const path of own) if (!this.ignored.has(path)) this.counting.add(path);
    }
  }

  private onTreeEvent(path: string, isRename: boolean): void {
    const root = this.worktrees[0]?.root;
    if (!root) return;
    const name = basename(path);
    const isNowFolder = isRename ? isRealFolder(path) : undefined;
    if (isNowFolder !== undefined && isNowFolder !== this.ignored.get(path)) this.ignored.delete(path);
    // A .gitignore that ignores itself still rules its folder.
    for (
      let part = name === '.gitignore' ? dirname(path) : path;
      part.length > root.length;
      part = dirname(part)
    ) {
      if (this.ignored.has(part) || basename(dirname(part)) === '.git') return;
    }
    if (name === '.git' && !isRename) return;
    const isNewFolder = isRename && !traitsOf().watchesTrees && (this.tree.has(path) || isNowFolder);
    this.isStale ||= CHANGES_THE_PLAN.has(name) || Boolean(isNewFolder);
    // A watched folder that is moved or deleted reports its own name, as if for a file inside it.
    const mayBeOwn = isRename && name === basename(dirname(path)) && isNowFolder === undefined;
    this.onChange(root, mayBeOwn || path === root ? null : path);
  }

  private onGitEvent(path: string, isRename: boolean): void {
    const name = basename(path);
    const root = this.worktrees[0]?.root;
    if (!root || GIT_NOISE.test(name)) return;
    // `git add -f` makes an ignored file count.
    this.isStale ||=
      CHANGES_THE_PLAN.has(name) ||
      (name === 'index' && this.ignored.size > 0) ||
      (isRename && isFolder(path));
    this.onChange(root, null);
  }
}
