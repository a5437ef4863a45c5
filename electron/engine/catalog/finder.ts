import { dirname } from 'node:path';
import pLimit from 'p-limit';
import { isInside, repoRelative } from '../../common/paths';
import type { FileFormat } from '../formats/common/format';
import { filesMatching } from '../git/files';
import { checkoutAround, checkoutsOf, type Checkout } from '../git/layout';
import { isFolder, linkStatOf } from '../system/files';
import { pace } from '../system/pace';
import { GlobSearch } from './glob-search';
import { fixedLocations, matchesGlob, repoLocations, type FormatLocation } from './locations';
import type { ParseCache } from './parse-cache';
import { scanForRepos } from './scan-folders';

const PARALLEL_REPOS = 4;
const LOOSE_FILE = /\.(md|json|handoff)$/i;
const MAX_LOOSE_FILES = 2000;

type Found = Map<string, FormatLocation>;

async function search(globs: GlobSearch, format: FileFormat, locations: FormatLocation[]): Promise<Found> {
  const found: Found = new Map();
  for (const location of locations) for (const path of await globs.find(location)) found.set(path, location);
  const [first] = found.values();
  if (!first || !format.select) return found;
  return new Map(format.select([...found.keys()]).map((path) => [path, found.get(path) ?? first]));
}

/** Knows where the handoff files are: in the formats' fixed locations, in the user's places, and in repos. */
export class Finder {
  /** By root. */
  checkouts = new Map<string, Checkout>();
  /** Folders that the user added, and those below them, that are no repo. */
  plainFolders: string[] = [];
  /** Where a new repo or an added file's change would show. */
  placeFolders: string[] = [];
  /** By format, why a fixed location could not be read whole. */
  readonly faults = new Map<string, string>();
  readonly inRepos = new Map<string, { paths: string[]; watched: string[] }>();
  private fixed: string[] = [];
  private loose: string[] = [];
  private scannedRepos: string[] = [];

  constructor(
    private readonly cache: ParseCache,
    private readonly signal: AbortSignal | undefined,
  ) {}

  outsideRepos = (): string[] => [...this.fixed, ...this.loose];

  paths = (): string[] => [
    ...new Set([...this.outsideRepos(), ...[...this.inRepos.values()].flatMap(({ paths }) => paths)]),
  ];

  async scanFixedLocations(formats: FileFormat[]): Promise<void> {
    const paths: string[] = [];
    this.faults.clear();
    for (const location of fixedLocations(formats)) {
      const globs = new GlobSearch(location.folder);
      for (const path of (await search(globs, location.format, [location])).keys()) {
        await this.cache.read(path, location);
        paths.push(path);
      }
      if (globs.faults[0]) this.faults.set(location.format.id, globs.faults[0]);
    }
    this.fixed = paths;
  }

  /** Loose files are taken from `added` alone, and repos from `codeFolders` too. */
  async scanPlaces(added: string[], codeFolders: string[]): Promise<void> {
    const files = added.filter((path) => !isFolder(path));
    const addedFolders = added.filter((path) => isFolder(path));
    const [ownScans, codeScans] = await Promise.all([
      Promise.all(addedFolders.map(scanForRepos)),
      Promise.all(codeFolders.map(scanForRepos)),
    ]);

    const loose = files.filter((path) => linkStatOf(path));
    for (const path of loose) await this.cache.read(path);
    for (const path of ownScans.flatMap((scan) =>
      scan.files.filter((file) => LOOSE_FILE.test(file)).slice(0, MAX_LOOSE_FILES),
    )) {
      if ((await this.cache.read(path)).isRecognized) loose.push(path);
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

  /** Learns the repos that the places hold and those at `named` folders, with all their worktrees. */
  async learnRepos(named: Iterable<string>, hidden: string[]): Promise<void> {
    const checkouts = new Map<string, Checkout>();
    for (const folder of new Set([...named, ...this.scannedRepos])) {
      await pace();
      const found = checkouts.has(folder) ? null : checkoutAround(folder);
      if (!found || hidden.includes(found.repo.path)) continue;
      for (const checkout of [...checkoutsOf(found.repo), found]) checkouts.set(checkout.root, checkout);
    }
    this.checkouts = checkouts;
    for (const root of this.inRepos.keys()) if (!checkouts.has(root)) this.inRepos.delete(root);
  }

  /** Returns whether anything there has changed. */
  async scanRepos(
    formats: FileFormat[],
    checkouts: Checkout[],
    mayAskGit: (checkout: Checkout) => boolean,
  ): Promise<boolean> {
    const scan = (checkout: Checkout): Promise<boolean> =>
      this.scanRepo(formats, checkout.root, mayAskGit(checkout));
    return (await pLimit(PARALLEL_REPOS).map(checkouts, scan)).includes(true);
  }

  private async scanRepo(formats: FileFormat[], root: string, mayAskGit: boolean): Promise<boolean> {
    const globs = new GlobSearch(root, (glob) =>
      mayAskGit
        ? filesMatching({ root, signal: this.signal }, [glob]).catch(() => [])
        : Promise.resolve(this.cachedMatches(root, glob)),
    );
    const before = this.inRepos.get(root)?.paths.map((path) => this.cache.get(path)?.handoff) ?? [];
    const paths: string[] = [];
    let isChanged = false;
    for (const format of formats) {
      for (const [path, location] of await search(globs, format, repoLocations([format]))) {
        isChanged = (await this.cache.read(path, location)).handoff !== before[paths.length] || isChanged;
        paths.push(path);
      }
    }
    this.inRepos.set(root, { paths, watched: [...globs.watched] });
    return isChanged || paths.length !== before.length;
  }

  /** What git found when the repo was last searched in full. */
  private cachedMatches(root: string, glob: string): string[] {
    return this.cache
      .paths()
      .filter((path) => isInside(path, root))
      .map((path) => repoRelative(root, path))
      .filter((path) => matchesGlob(path, glob));
  }
}
