// No system lets a program take a file back out of its Trash, so we keep the bytes until the app quits.
import { mkdir, utimes } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import { causeOf } from '../../common/errors';
import { linkStatOf, readRegular, realPath } from '../base/files';
import { writeNewFile } from '../base/new-files';
import { fileFormatOf } from '../formats';
import { worktreeAround } from '../repo/worktrees';
import type { Entry } from '../tasks/entry';
import { livesInRepos } from '../tasks/find/locations';
import { keptCopyPath } from '../tasks/read/temp-copies';

/** Empty for a handoff inside a repo, which we never change. A home folder kept in git does not count as one. */
export function trashFilesOf({ handoff, kept }: Entry): string[] {
  const { path, attachments = [] } = handoff;
  const format = fileFormatOf(handoff);
  if (!path || !format || kept || format.traits?.isTranscript) return [];
  const root = worktreeAround(dirname(path))?.root;
  if (root && (root !== realPath(homedir()) || livesInRepos(format))) return [];
  return [path, ...attachments, keptCopyPath(handoff)].flatMap((file) =>
    file && linkStatOf(file) ? file : [],
  );
}

const MAX_KEPT_BYTES = 16 << 20;
const FROM_TRASH = "Put it back from the system's Trash.";

interface TrashedFile {
  path: string;
  bytes: Buffer;
  mode: number;
  savedAt: Date;
}

/** Null unless every file can be written back as it is. */
export function copiesOf(paths: string[]): TrashedFile[] | null {
  try {
    const copies = paths.flatMap((path) => {
      const stats = linkStatOf(path);
      if (!stats?.isFile()) return [];
      return { path, bytes: readRegular(path, MAX_KEPT_BYTES), mode: stats.mode, savedAt: stats.mtime };
    });
    return copies.length === paths.length ? copies : null;
  } catch {
    return null;
  }
}

export class Trashed {
  private readonly copies = new Map<string, TrashedFile[] | null>();

  keep(id: string, copies: TrashedFile[] | null): void {
    this.copies.set(id, copies);
  }

  /** It overwrites nothing. */
  async putBack(id: string): Promise<void> {
    const copies = this.copies.get(id);
    if (!copies) throw new DeskError('not-found', `We have no copy of it. ${FROM_TRASH}`);
    for (const { path, bytes, mode, savedAt } of copies) {
      // The user may have put it back already.
      if (copiesOf([path])?.[0]?.bytes.equals(bytes)) continue;
      try {
        await mkdir(dirname(path), { recursive: true });
        await writeNewFile(path, bytes, mode);
        await utimes(path, savedAt, savedAt);
      } catch (error) {
        throw new DeskError('not-saved', `${path} could not be written: ${causeOf(error)}. ${FROM_TRASH}`);
      }
    }
    this.copies.delete(id);
  }
}
