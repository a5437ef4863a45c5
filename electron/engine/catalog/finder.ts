import { dirname } from 'node:path';
import pLimit from 'p-limit';
import { checkoutAround, checkoutsOf, type Checkout } from '../git/layout';
import { Listing } from '../formats/listing';
import type { Source } from '../formats/format';
import { isFolder, linkStatOf } from '../system/files';
import { pace } from '../system/pace';
import type { ParseCache } from './parse-cache';
import { codeFolders, scanForRepos, scanShelf } from './scan-folders';

const PARALLEL_REPOS = 4;
const LOOSE_FILE = /\.(md|json|handoff)$/i;
const MAX_LOOSE_FILES = 2000;

/** Knows where the handoff files are: on the sources' shelves, in the places that were added, and in repos. */
export class Finder {
  /** By root. */
  checkouts = new Map<string, Checkout>();
  /** Folders that the user added, and those below them, that are no repo. */
  plainFolders: string[] = [];
  /** Where a new repo or an added file's change would show. */
  placeFolders: string[] = [];
  /** By format, why a shelf could not be read whole. */
  faults = new Map<string, string>();
  private shelved: string[] = [];
  private loose: string[] = [];
  private scannedRepos: string[] = [];
  readonly inRepos = new Map<string, { paths: string[]; watched: string[] }>();

  constructor(private readonly library: ParseCache) {}

  outsideRepos = (): string[] => [...this.shelved, ...this.loose];

  paths = (): string[] => [
    ...new Set([...this.outsideRepos(), ...[...this.inRepos.values()].flatMap(({ paths }) => paths)]),
  ];

  async scanShelves(sources: Source[]): Promise<void> {
    const paths: string[][] = [];
    this.faults.clear();
    for (const source of sources) {
      for (const shelf of source.shelves?.() ?? []) {
        const { files, faults } = await scanShelf(shelf);
        if (faults[0]) this.faults.set(source.format, faults[0]);
        for (const path of files) await this.library.read(path);
        paths.push(files);
      }
    }
    this.shelved = paths.flat();
  }

  async scanPlaces(added: string[]): Promise<void> {
    const files = added.filter((path) => !isFolder(path));
    const addedFolders = added.filter((path) => isFolder(path));
    const [ownScans, codeScans] = await Promise.all([
      Promise.all(addedFolders.map(scanForRepos)),
      Promise.all(codeFolders().map(scanForRepos)),
    ]);

    const loose = files.filter((path) => linkStatOf(path));
    for (const path of loose) await this.library.read(path);
    for (const path of ownScans.flatMap((scan) =>
      scan.files.filter((file) => LOOSE_FILE.test(file)).slice(0, MAX_LOOSE_FILES),
    )) {
      if ((await this.library.read(path)).isClaimed) loose.push(path);
    }
    this.loose = loose;
    this.scannedRepos = [...addedFolders, ...[...ownScans, ...codeScans].flatMap(({ repos }) => repos)];
    this.plainFolders = ownScans.flatMap(({ folders }) => folders);
    this.placeFolders = [
      ...new Set([
        ...files.map((path) => dirname(path)),
        ...this.plainFolders,
        ...codeScans.flatMap(({ folders }) => folders.slice(0, 20)),
      ]),
    ];
  }

  /** Learns the repos at `named` folders and their worktrees, and reads those that are new or `isStale`. */
  async scanRepos(
    sources: Source[],
    named: Iterable<string>,
    hidden: string[],
    isStale: (root: string) => boolean,
  ): Promise<void> {
    const checkouts = new Map<string, Checkout>();
    for (const folder of new Set([...named, ...this.scannedRepos])) {
      await pace();
      const found = checkouts.has(folder) ? null : checkoutAround(folder);
      if (!found || hidden.includes(found.repo.path)) continue;
      for (const checkout of [...checkoutsOf(found.repo), found]) checkouts.set(checkout.root, checkout);
    }
    this.checkouts = checkouts;
    for (const root of this.inRepos.keys()) if (!checkouts.has(root)) this.inRepos.delete(root);
    const roots = [...checkouts.keys()].filter((root) => !this.inRepos.has(root) || isStale(root));
    await pLimit(PARALLEL_REPOS).map(roots, (root) => this.scanRepo(sources, root));
  }

  /** Returns whether anything there has changed. */
  async scanRepo(sources: Source[], root: string): Promise<boolean> {
    await pace();
    const listing = new Listing();
    const paths: string[] = [];
    for (const source of sources) paths.push(...((await source.findIn?.(root, listing)) ?? []));
    const before = this.inRepos.get(root)?.paths.map((path) => this.library.get(path)?.handoff) ?? [];
    let isChanged = paths.length !== before.length;
    for (const [index, path] of paths.entries())
      isChanged = (await this.library.read(path)).handoff !== before[index] || isChanged;
    this.inRepos.set(root, { paths, watched: [...listing.watched] });
    return isChanged;
  }
}
