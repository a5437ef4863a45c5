// The parse cache's first line: enough of each file and repo to tell that a narrow scope can do without it.
import { shortDigest } from '../../base/digest';
import { fileFormatOf } from '../../formats';
import { baselineOf, snapshotKey } from '../../model/baseline';
import type { Handoff } from '../../model/handoff';
import { isUnchanged, settledStamp, type ParsedFile } from './handoff';
import type { ParseCache } from './parse-cache';

export interface FileSummary {
  path: string;
  stamps: ParsedFile['stamps'];
  folder: string | null;
  /** The key of its snapshot, where it records its tree. */
  snapshot: string | null;
}

/** What the last search of a worktree read and found. */
export interface RootSummary {
  /** Folders and files, and a digest of their stamps and of the globs that were sought. */
  read: string[];
  stamp: string;
  folders: (string | null)[];
}

export interface CacheIndex {
  files: FileSummary[];
  roots: [root: string, RootSummary][];
}

/** Null where that does not settle which repo it is for. */
export const namedFolder = (handoff: Handoff): string | null =>
  fileFormatOf(handoff)?.repoSearch ? null : handoff.folder;

export const summaryOf = (path: string, { handoff, stamps }: ParsedFile): FileSummary => ({
  path,
  stamps,
  folder: namedFolder(handoff),
  snapshot: handoff.recorded.fingerprint && snapshotKey(baselineOf(handoff, '')),
});

/** Empty if one of them has changed since shortly before they were read, so that the reading may be out of date. */
export function stampOfAll(paths: string[], globs: string, readAt = Date.now()): string {
  const stamps = paths.map((path) => settledStamp(path, readAt));
  return stamps.includes(null) ? '' : shortDigest(globs, ...stamps);
}

/** Lets a narrow scope pass over what is cached, has not changed, and is plainly for another repo. */
export class OtherRepos {
  /** Of the handoffs that were passed over: the folders that they name, and their snapshots. */
  readonly folders = new Set<string>();
  readonly snapshots = new Set<string | null>();

  constructor(
    private readonly cache: ParseCache,
    private readonly isInOther: (folder: string) => boolean,
  ) {}

  passesOverFile(path: string): boolean {
    const summary = this.cache.summaryOf(path);
    if (!summary || !this.areOthers([summary.folder]) || !isUnchanged(summary.stamps)) return false;
    this.folders.add(summary.folder ?? '');
    this.snapshots.add(summary.snapshot);
    return true;
  }

  /** For a worktree and all handoffs in it. */
  passesOverRoot(root: string, globs: string): boolean {
    const { read = [], stamp, folders = [] } = this.cache.rootSummaryOf(root) ?? {};
    return Boolean(stamp) && this.areOthers(folders) && stamp === stampOfAll(read, globs);
  }

  private areOthers = (folders: (string | null)[]): boolean =>
    folders.every((folder) => folder !== null && (this.folders.has(folder) || this.isInOther(folder)));
}
