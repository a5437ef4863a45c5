// What the last search of all places found, so that a scope of one repo need not search the others.
import { shortDigest } from '../../base/digest';
import type { Cache } from '../../base/store/cache';
import type { Settings } from '../../base/store/settings';
import type { TaskFolders } from '../locate/task-folder';
import type { ParseCache } from '../read/parse-cache';
import type { Finder } from './finder';

export interface LastSearch {
  /** The main folder of each. */
  repos: string[];
  workspaces: string[];
  /** The worktrees and workspaces that hold a handoff which is, or may be, for a repo elsewhere. */
  hosts: string[];
}

export const NO_SEARCH: LastSearch = { repos: [], workspaces: [], hosts: [] };

const KEY = 'search';

/** It holds for as long as the user asks us to look in the same places. */
const basisOf = ({ added, hidden, globs, sources, moves }: Settings): string =>
  shortDigest(JSON.stringify([added, hidden, globs, sources, moves]));

export function summarizeSearch(finder: Finder, parsed: ParseCache, taskFolders: TaskFolders): LastSearch {
  const { worktrees, workspaces, inRoots } = finder;
  const isGuestIn = (root: string) => (path: string) => {
    const { handoff, foundFolder = handoff?.folder } = parsed.get(path) ?? {};
    return !foundFolder || taskFolders.at(foundFolder).repo?.key !== worktrees.get(root)?.repo.key;
  };
  return {
    repos: [...new Set([...worktrees.values()].map(({ repo }) => repo.path))],
    workspaces,
    hosts: [...inRoots].flatMap(([root, { paths }]) => (paths.some(isGuestIn(root)) ? root : [])),
  };
}

export function lastSearch(cache: Cache, settings: Settings): LastSearch | null {
  const stored = cache.json<LastSearch & { basis: string }>(KEY);
  return stored?.basis === basisOf(settings) ? stored : null;
}

export const saveSearch = (cache: Cache, settings: Settings, search: LastSearch): void =>
  cache.setJson(KEY, { ...search, basis: basisOf(settings) });
