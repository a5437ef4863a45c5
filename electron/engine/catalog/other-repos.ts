import { stampOfAll } from './cache-index';
import type { ParseCache } from './parse-cache';
import { isUnchanged } from './read-handoff';

/** Lets a narrow scope pass over what is cached, has not changed, and is plainly for another repo. */
export class OtherRepos {
  /** Of the handoffs that were passed over: the folders that they name, and their snapshots. */
  readonly folders = new Set<string>();
  readonly snapshots = new Set<string | null>();

  constructor(
    private readonly cache: ParseCache,
    private readonly isInOther: (folder: string) => boolean,
  ) {}

  haveFile(path: string): boolean {
    const summary = this.cache.summaryOf(path);
    if (!summary || !this.areOthers([summary.folder]) || !isUnchanged(summary.stamps)) return false;
    this.folders.add(summary.folder ?? '');
    this.snapshots.add(summary.snapshot);
    return true;
  }

  /** For a checkout and all handoffs in it. */
  haveRoot(root: string, globs: string): boolean {
    const { read = [], stamp, folders = [] } = this.cache.rootSummaryOf(root) ?? {};
    return Boolean(stamp) && this.areOthers(folders) && stamp === stampOfAll(read, globs);
  }

  private areOthers = (folders: (string | null)[]): boolean =>
    folders.every((folder) => folder !== null && (this.folders.has(folder) || this.isInOther(folder)));
}
