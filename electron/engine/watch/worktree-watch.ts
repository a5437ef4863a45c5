import { basename, dirname, join } from 'node:path';
import { ignoredPaths } from '../git/files';
import { checkoutAround, type Checkout } from '../git/layout';
import { isFolder } from '../system/files';
import { isSkipped, walkFolders, type Folder } from '../system/walk';
import { repoRelative } from '../../common/paths';
import { watchesLeft, WatchSet } from './watch-set';

/** There, one watch covers a whole tree. On Linux each folder needs its own. */
const HAS_RECURSIVE_WATCH = process.platform === 'darwin' || process.platform === 'win32';
/** Locks, and what git touches when it only reads. */
const GIT_NOISE = /\.lock$|^(sharedindex\.|fsmonitor|objects$|FETCH_HEAD$|COMMIT_EDITMSG$)/;
const CHANGES_WHAT_IS_IGNORED = new Set(['.gitignore', 'exclude', 'config', '.git']);

/** Null if there are more than `maxFolders`, since they could not all be watched anyway. */
async function foldersUnder(top: string, ignored: Set<string>, maxFolders: number): Promise<string[] | null> {
  const folders: string[] = [];
  const visit = ({ path, state, subfolders, isRepo, enter }: Folder<boolean>): void => {
    folders.push(path);
    // Git has not told us what a nested repo ignores.
    const isNested = state || (isRepo && path !== top);
    for (const subfolder of subfolders)
      if (!(isNested && isSkipped(subfolder)) && !ignored.has(join(path, subfolder.name)))
        enter(subfolder, isNested);
  };
  return (await walkFolders(top, false, visit, { maxFolders })) ? folders : null;
}

/** Watches one worktree's files and refs, less what git ignores. */
export class WorktreeWatch {
  private checkout: Checkout | null = null;
  private ignored = new Set<string>();
  private isStale = true;
  private isClosed = false;
  private fitsWatches = true;
  private readonly tree = new WatchSet(
    (folder, name, isRename) => this.onTreeEvent(join(folder, name), isRename),
    HAS_RECURSIVE_WATCH,
  );
  private readonly refs = new WatchSet((folder, name, isRename) =>
    this.onGitEvent(join(folder, name), isRename),
  );

  constructor(
    readonly folder: string,
    private readonly signal: AbortSignal | undefined,
    private readonly onChange: (root: string, repoPath: string | null) => void,
  ) {}

  get isMissing(): boolean {
    return !this.isStale && this.checkout === null;
  }

  get needsPolling(): boolean {
    return this.checkout !== null && !(this.fitsWatches && this.tree.isWhole && this.refs.isWhole);
  }

  invalidate(): void {
    this.isStale = true;
  }

  /** Brings the watches up to date with the tree's folders, if those may have changed. */
  async plan(): Promise<void> {
    const checkout = checkoutAround(this.folder);
    if (!this.isStale && checkout?.root === this.checkout?.root) return;
    this.isStale = false;
    this.checkout = checkout;
    let tree: string[] | null = [];
    let refs: string[] = [];
    if (checkout) {
      const { root, gitDir, repo } = checkout;
      this.ignored = new Set(
        (await ignoredPaths({ root, signal: this.signal }).catch(() => [])).map((path) => join(root, path)),
      );
      const most = watchesLeft() + this.tree.size;
      tree = HAS_RECURSIVE_WATCH ? [root] : await foldersUnder(root, this.ignored, most);
      const heads = await foldersUnder(join(repo.key, 'refs', 'heads'), new Set(), most);
      this.fitsWatches = tree !== null && heads !== null;
      refs = [
        gitDir,
        repo.key,
        ...['refs', 'reftable', 'info', join('logs', 'refs')].map((name) => join(repo.key, name)),
        ...(heads ?? []),
      ];
    }
    if (this.isClosed) return;
    await this.refs.sync(refs);
    if (!this.isClosed) await this.tree.sync(tree ?? []);
  }

  close(): void {
    this.isClosed = true;
    this.tree.close();
    this.refs.close();
  }

  private onTreeEvent(path: string, isRename: boolean): void {
    const root = this.checkout?.root;
    if (!root) return;
    for (let part = path; part.length > root.length; part = dirname(part)) {
      if (this.ignored.has(part) || basename(dirname(part)) === '.git') return;
    }
    if (basename(path) === '.git' && !isRename) return;
    const isNewFolder = (): boolean =>
      isRename && !HAS_RECURSIVE_WATCH && (this.tree.has(path) || isFolder(path));
    this.isStale ||= CHANGES_WHAT_IS_IGNORED.has(basename(path)) || isNewFolder();
    this.onChange(root, repoRelative(root, path));
  }

  private onGitEvent(path: string, isRename: boolean): void {
    const name = basename(path);
    if (!this.checkout || GIT_NOISE.test(name)) return;
    // `git add -f` makes an ignored file count.
    this.isStale ||=
      CHANGES_WHAT_IS_IGNORED.has(name) ||
      (name === 'index' && this.ignored.size > 0) ||
      (isRename && isFolder(path));
    this.onChange(this.checkout.root, null);
  }
}
