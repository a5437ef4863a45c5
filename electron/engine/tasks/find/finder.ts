import { homedir } from 'node:os';
import { dirname } from 'node:path';
import pLimit from 'p-limit';
import { groupBy } from '../../../../shared/memo';
import { ancestorsOf, repoRelative } from '../../../common/paths';
import { isFolder, linkStatOf, realPath } from '../../base/files';
import { pace } from '../../base/pace';
import type { Cache } from '../../base/store/cache';
import type { Summaries } from '../../base/store/summaries';
import type { FileFormat } from '../../formats/common/format';
import { filesWithKeywords } from '../../repo/files';
import { worktreeAround, worktreesOf, type Worktree } from '../../repo/worktrees';
import type { ParsedFile } from '../read/handoff';
import type { ParseCache } from '../read/parse-cache';
import { FolderIndex, namedFolder } from './folder-index';
import { GlobSearch } from './glob-search';
import {
  fixedLocations,
  isAnywhere,
  isExcepted,
  isSample,
  repoLocations,
  type FixedLocation,
  type FormatLocation,
} from './locations';
import { scanForRepos } from './scan-folders';
import { TreeSearch } from './tree-search';

const PARALLEL_REPOS = 4;
const LOOSE_FILE = /\.(md|markdown|ya?ml|json|handoff)$/i;
const MAX_LOOSE_FILES = 2000;
/** People keep handoffs out of git, so these are found though they are ignored. */
const UNIGNORED = ['*handoff*', '*handover*', '*next?session*.md', '*continue*.md', '.planning/', '.claude/'];

interface FixedScan {
  format: string;
  paths: string[];
  /** The folders in which a new match would show. */
  watched: string[];
  /** Why it could not be read whole. */
  fault: string | undefined;
}

const keyOf = ({ format, folder, glob }: FixedLocation): string => `${format.id} ${folder} ${glob}`;

type Matches = Map<string, FormatLocation>;
type AskGit = (keywords: string[]) => Promise<string[] | null>;

/** A file that was found in several locations counts for the first, unless the user's own glob names it. */
async function search(
  format: FileFormat,
  locations: FormatLocation[],
  summaries: Summaries,
  find: (location: FormatLocation, found: Matches) => Promise<string[]>,
): Promise<Matches> {
  const found: Matches = new Map();
  for (const location of locations)
    for (const path of await find(location, found))
      if (location.isChosen || !found.has(path)) found.set(path, location);
  const [first] = found.values();
  if (!first || !format.select) return found;
  return new Map(format.select([...found.keys()], summaries).map((path) => [path, found.get(path) ?? first]));
}

/** What is the same for the search of every repo. */
interface Sought {
  formats: { format: FileFormat; locations: FormatLocation[] }[];
  keywords: string[];
}

function soughtIn(formats: FileFormat[]): Sought {
  const all = repoLocations(formats);
  return {
    formats: [...groupBy(all, ({ format }) => format)].map(([format, locations]) => ({ format, locations })),
    keywords: [...new Set(all.flatMap((location) => (isAnywhere(location) && location.keywords) || []))],
  };
}

/** The plain folders that lie above repos: in a scanned place, or as the parent of several. */
function workspacesOf(repos: string[], scanned: Set<string>): string[] {
  const above = repos.flatMap((repo) => ancestorsOf(dirname(repo)).filter((folder) => scanned.has(folder)));
  const parents = [...groupBy(repos, dirname)].flatMap(([parent, inside]) =>
    inside.length > 1 ? parent : [],
  );
  const isPlain = (folder: string): boolean => folder !== realPath(homedir()) && !worktreeAround(folder);
  return [...new Set([...above, ...parents])].filter(isPlain);
}

/** Knows where the handoff files are: in the formats' fixed locations, in the user's places, and in repos. */
export class Finder {
  /** By root. */
  worktrees = new Map<string, Worktree>();
  /** Folders that the user added, and those below them, that are no repo. */
  plainFolders: string[] = [];
  /** Plain folders above repos, which are searched as a repo is. */
  workspaces: string[] = [];
  /** Those of an earlier search, for a scope that does not look for them. */
  knownWorkspaces: string[] = [];
  /** Where a new repo or an added file's change would show. */
  placeFolders: string[] = [];
  /** By the root of a worktree or a workspace, what the search that began `at` that time found. */
  readonly inRoots = new Map<string, { paths: string[]; watched: string[]; at: number }>();
  /** The added folders, and the repos that the places hold. */
  scannedRepos: string[] = [];
  private readonly fixed = new Map<string, FixedScan>();
  private loose: string[] = [];
  private scannedFolders = new Set<string>();
  private addedFolders: string[] = [];

  constructor(
    private readonly files: ParseCache,
    private readonly cache: Cache,
    private readonly summaries: Summaries,
    private readonly signal: AbortSignal | undefined,
  ) {}

  outsideRepos = (): string[] => [...[...this.fixed.values()].flatMap(({ paths }) => paths), ...this.loose];

  paths = (): string[] => [
    ...new Set([...this.outsideRepos(), ...[...this.inRoots.values()].flatMap(({ paths }) => paths)]),
  ];

  faultOf = (format: string): string | undefined =>
    [...this.fixed.values()].find((scan) => scan.format === format && scan.fault)?.fault;

  foldersOf = (location: FixedLocation): string[] | undefined => this.fixed.get(keyOf(location))?.watched;

  /** With `isInOther`, it leaves out the handoffs that name such a folder. */
  async scanFixedLocations(formats: FileFormat[], isInOther?: (named: string) => boolean): Promise<void> {
    const locations = fixedLocations(formats);
    for (const location of locations) await this.scanLocation(location, isInOther);
    const wanted = locations.map(keyOf);
    for (const key of this.fixed.keys()) if (!wanted.includes(key)) this.fixed.delete(key);
  }

  /** Returns whether its handoffs have changed. */
  async scanLocation(location: FixedLocation, isInOther?: (named: string) => boolean): Promise<boolean> {
    const { format } = location;
    const key = keyOf(location);
    const before = this.fixed.get(key)?.paths.map((path) => this.files.get(path)?.handoff) ?? [];
    // A format that selects among its matches goes by more than their names.
    const index = format.select ? null : new FolderIndex(this.cache, key);
    const passesOver =
      index && isInOther ? (folder: string) => index.passesOver(folder, isInOther) : undefined;
    const globs = new GlobSearch(location.folder, { passesOver });
    const [files, paths] = [[] as ParsedFile[], [] as string[]];
    let isChanged = false;
    for (const path of (
      await search(format, [location], this.summaries, () => globs.find(location))
    ).keys()) {
      const file = await this.files.read(path, location);
      files.push(file);
      if ((format.traits?.isTranscript || location.isDoubtful) && !file.isRecognized) continue;
      const named = namedFolder(file.handoff);
      if (named && isInOther?.(named)) continue;
      isChanged ||= file.handoff !== before[paths.length];
      paths.push(path);
    }
    index?.update(files, (folder) => globs.read(folder).every((entry) => entry.isFile()));
    this.fixed.set(key, { format: format.id, paths, watched: [...globs.watched], fault: globs.faults[0] });
    return isChanged || paths.length !== before.length;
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
    for (const path of loose) await this.files.read(path);
    for (const path of ownScans.flatMap((scan) =>
      scan.files.filter((file) => LOOSE_FILE.test(file)).slice(0, MAX_LOOSE_FILES),
    )) {
      if ((await this.files.read(path)).isRecognized) loose.push(path);
    }
    this.loose = loose;
    this.scannedRepos = [...addedFolders, ...[...ownScans, ...codeScans].flatMap(({ repos }) => repos)];
    this.addedFolders = addedFolders;
    this.scannedFolders = new Set(
      [...ownScans, ...codeScans].flatMap(({ folders }) => folders.map(realPath)),
    );
    this.plainFolders = ownScans.flatMap(({ folders }) => folders);
    this.placeFolders = [
      ...new Set([
        ...files.map((path) => dirname(path)),
        ...this.plainFolders,
        ...codeScans.flatMap(({ folders }) => folders.slice(0, 20)),
      ]),
    ];
  }

  /** Learns the repos at these folders, with all their worktrees. */
  async learnRepos(folders: string[], hidden: string[]): Promise<void> {
    const worktrees = new Map<string, Worktree>();
    for (const folder of new Set(folders)) {
      await pace();
      const found = worktrees.has(folder) ? null : worktreeAround(folder);
      if (!found || hidden.includes(found.repo.path)) continue;
      for (const worktree of [...worktreesOf(found.repo), found]) worktrees.set(worktree.root, worktree);
    }
    this.worktrees = worktrees;
    const repos = [...new Set([...worktrees.values()].map(({ repo }) => repo.path))];
    const plain = this.addedFolders.filter((folder) => this.scannedFolders.has(folder));
    this.workspaces = [
      ...new Set([
        ...this.knownWorkspaces,
        ...workspacesOf(repos, this.scannedFolders),
        ...plain.filter((folder) => !worktreeAround(folder)),
      ]),
    ];
    for (const root of this.inRoots.keys()) if (!this.isRoot(root)) this.inRoots.delete(root);
  }

  isRoot(root: string): boolean {
    return this.worktrees.has(root) || this.workspaces.includes(root);
  }

  /** Takes the roots of worktrees and workspaces. Returns whether anything there has changed. */
  async scanRoots(
    formats: FileFormat[],
    roots: string[],
    mayAskGit: (worktree: Worktree) => boolean,
  ): Promise<boolean> {
    const sought = soughtIn(formats);
    const scan = (root: string): Promise<boolean> => {
      const worktree = this.worktrees.get(root);
      return this.scanRoot(sought, root, worktree ? this.askGitIn(root, mayAskGit(worktree)) : null);
    };
    return (await pLimit(PARALLEL_REPOS).map(roots, scan)).includes(true);
  }

  private askGitIn(root: string, isAllowed: boolean): AskGit {
    return async (keywords) =>
      isAllowed
        ? filesWithKeywords({ root, signal: this.signal }, keywords, UNIGNORED).catch(() => null)
        : null;
  }

  /** Without `askGit` it is a plain folder, where only the usual places are read. */
  private async scanRoot(sought: Sought, root: string, askGit: AskGit | null): Promise<boolean> {
    const { keywords } = sought;
    const began = Date.now();
    const globs = new GlobSearch(root, { skipsRepos: !askGit });
    const known = (): string[] => this.files.pathsIn(root).map((path) => repoRelative(root, path));
    const tree =
      askGit && new TreeSearch({ root, keywords, known, read: globs.read, askGit: () => askGit(keywords) });
    const find = async (location: FormatLocation, found: Matches): Promise<string[]> => {
      if (isAnywhere(location)) return tree?.find(location, (path) => found.has(path)) ?? [];
      return (await globs.find(location)).filter((path) => !isExcepted(location, repoRelative(root, path)));
    };

    const before = this.inRoots.get(root)?.paths.map((path) => this.files.get(path)?.handoff) ?? [];
    const [paths, taken] = [[] as string[], new Set<string>()];
    let isChanged = false;
    for (const { format, locations } of sought.formats) {
      for (const [path, location] of await search(format, locations, this.summaries, find)) {
        if (taken.has(path) || (!location.isChosen && isSample(repoRelative(root, path)))) continue;
        taken.add(path);
        // A whole tree has too many folders to watch, so only those that hold a match are.
        globs.watched.add(dirname(path));
        const file = await this.files.read(path, location);
        if (!file.isRecognized && !location.isChosen) continue;
        if (!askGit && file.handoff.folder === dirname(path))
          this.files.note(file, { foundFolder: file.foundFolder ?? root });
        isChanged ||= file.handoff !== before[paths.length];
        paths.push(path);
      }
    }
    this.inRoots.set(root, { paths, watched: [...globs.watched], at: began });
    return isChanged || paths.length !== before.length;
  }
}
