// The parse cache's first line: enough of each file and repo to tell that a narrow scope can do without it.
import { fileFormatOf } from '../formats';
import { baselineOf, snapshotKey } from '../model/baseline';
import type { Handoff } from '../model/handoff';
import { shortDigest } from '../system/digest';
import { stampOf, type Reading } from './read-handoff';

export interface FileSummary {
  path: string;
  stamps: Reading['stamps'];
  folder: string | null;
  /** The key of its snapshot, where it records its tree. */
  snapshot: string | null;
}

/** What the last search of a checkout read and found. */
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

export const summaryOf = (path: string, { handoff, stamps }: Reading): FileSummary => ({
  path,
  stamps,
  folder: namedFolder(handoff),
  snapshot: handoff.recorded.fingerprint && snapshotKey(baselineOf(handoff, '', false)),
});

/** Empty if one of them has changed since shortly before they were read, so that the reading may be out of date. */
export function stampOfAll(paths: string[], globs: string, readAt = Date.now()): string {
  const stamps = paths.map((path) => stampOf(path, readAt));
  return stamps.includes(null) ? '' : shortDigest(globs, ...stamps);
}
