// A slow round for what no watch reports: a handoff deep in an unwatched tree, a network drive, a moved parent,
// the user's git config. It looks at change times, so that git runs only where something has changed.
import { basename, join } from 'node:path';
import { groupBy, upsert } from '../../../../shared/memo';
import { entriesOf, exactEntriesOf, isFolder, linkStatOf, statOf } from '../../base/files';
import { pace } from '../../base/pace';
import { isDependencies } from '../../base/walk';
import type { Obstacle } from '../../model/obstacle';
import type { FileFate } from '../../model/work';
import { headFoldersOf, worktreesOf, type Worktree } from '../../repo/worktrees';
import type { Entry } from '../../tasks/entry';
import type { Desk } from '../desk';
import type { DriftWatches } from './drift-watches';

interface Probing {
  since: number;
  /** How many entries to look at, about. */
  most: number;
  /** Without it only folders are looked at, which shows files that came or went. */
  readsFiles: boolean;
  isLeftOut: (path: string) => boolean;
}

/** A file that is not there has not changed. */
const isAnyNewer = (paths: string[], since: number): boolean =>
  paths.some((path) => (statOf(path)?.ctimeMs ?? 0) > since);

/** Git writes by renaming, so a folder's time tells of the index, HEAD, the config or a ref in it. */
function gitFolders({ gitDir, repo }: Worktree): string[] {
  const below = (folder: string): string[] => [
    folder,
    ...entriesOf(folder).flatMap((entry) => (entry.isDirectory() ? below(join(folder, entry.name)) : [])),
  ];
  const own = ['config', 'reftable', join('info', 'exclude')].map((name) => join(repo.key, name));
  return [...headFoldersOf({ gitDir }), repo.key, ...own, ...below(join(repo.key, 'refs'))];
}

/** Tells from change times alone whether a tree has changed, a slice of it at a time. */
class TreeProbe {
  /** The folders that this round has yet to look at. */
  private left: string[] = [];

  async hasChanged(root: string, { since, most, readsFiles, isLeftOut }: Probing): Promise<boolean> {
    if (!statOf(root) || isAnyNewer([root], since)) return true;
    if (this.left.length === 0) this.left.push(root);
    for (let seen = 0, folder; seen < most && (folder = this.left.pop()); await pace()) {
      for (const entry of exactEntriesOf(folder)) {
        if (entry.name === '.git' || !(readsFiles || entry.isDirectory())) continue;
        const path = join(folder, entry.name);
        if (isLeftOut(path)) continue;
        seen++;
        if ((linkStatOf(path)?.ctimeMs ?? Infinity) > since) return true;
        if (entry.isDirectory()) this.left.push(path);
      }
    }
    return false;
  }
}

const REPOS_PER_TURN = 8;
const ENTRIES_PER_TURN = 2000;
/** These can pass without any change in the repo. */
const WORTH_RETRYING = new Set<Obstacle['kind'] | undefined>([
  'no-git',
  'old-git',
  'refused-folder',
  'timeout',
  'missing-program',
  'filter-failed',
  'git-failed',
  'check-failed',
  'dubious-ownership',
]);

export class Sweep {
  private position = 0;
  /** By a worktree's root, and then by the tree that is looked at for its sake. */
  private readonly probes = new Map<string, Map<string, TreeProbe>>();

  constructor(
    private readonly desk: Desk,
    private readonly drift: DriftWatches,
  ) {}

  async takeTurn(): Promise<void> {
    const { catalog } = this.desk;
    const watched = groupBy(
      this.drift.folders(),
      (folder) => catalog.byFolder.get(folder)?.[0]?.worktree?.root,
    );
    const all = [...catalog.finder.worktrees.values()];
    if (this.position >= all.length) this.position = 0;
    const due = all.slice(this.position, (this.position += REPOS_PER_TURN));
    for (const worktree of due) {
      const folders = watched.get(worktree.root) ?? [];
      if (!(await this.isStale(worktree, folders, ENTRIES_PER_TURN / due.length))) continue;
      this.probes.delete(worktree.root);
      await catalog.rescanRepo(worktree.root);
      for (const folder of folders) await this.drift.check(folder);
    }
  }

  /** Against the last check of its watched `folders` or, with none, the last search for handoffs. */
  private async isStale(worktree: Worktree, folders: string[], most: number): Promise<boolean> {
    const { catalog, results } = this.desk;
    const entries = folders.flatMap((folder) => catalog.byFolder.get(folder) ?? []);
    if (entries.some((entry) => WORTH_RETRYING.has(results.of(entry)?.drift.obstacle?.kind))) return true;

    const { root } = worktree;
    const checks = folders.flatMap((folder) => this.drift.lastCheckOf(folder) ?? []);
    const searchedAt = catalog.finder.inRoots.get(root)?.at ?? Infinity;
    const since = checks.length > 0 ? Math.min(...checks.map(({ at }) => at)) : searchedAt;
    if (isAnyNewer([...gitFolders(worktree), ...checks.flatMap(({ configFiles }) => configFiles)], since))
      return true;

    const [watched] = folders;
    const trees = new Set([root, ...entries.flatMap((entry) => this.otherTreesOf(entry))]);
    const probes = upsert(this.probes, root, () => new Map<string, TreeProbe>());
    for (const tree of trees) {
      const isLeftOut = (path: string): boolean =>
        watched && tree === root ? this.drift.isIgnored(watched, path) : isDependencies(basename(path));
      const probing = { since, most: most / trees.size, readsFiles: watched !== undefined, isLeftOut };
      if (await upsert(probes, tree, () => new TreeProbe()).hasChanged(tree, probing)) return true;
    }
    return false;
  }

  /** Where else its work may lie, once that has left its own tree without a commit. */
  private otherTreesOf(entry: Entry): string[] {
    const { work } = this.desk.results.of(entry) ?? {};
    const isSought = ({ holder }: FileFate): boolean => holder?.kind !== 'tree' && holder?.kind !== 'commit';
    if (!entry.repo || !work?.isFromSnapshot || !(work.isRemoved || work.files.some(isSought))) return [];
    const roots = worktreesOf(entry.repo).map(({ root }) => root);
    return [...roots, entry.whereabouts.removedWorktree ?? []].flat().filter((root) => isFolder(root));
  }
}
