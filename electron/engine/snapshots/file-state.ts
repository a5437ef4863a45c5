import { createHash } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { WorktreeReader } from '../git/worktree-reader';
import { MAX_READABLE_BYTES } from '../git/fingerprint';
import { LINK_MODE } from '../git/objects';
import { sha256 } from '../system/digest';
import { linkStatOf, streamRegular } from '../system/files';
import { pace } from '../system/pace';
import type { Snapshot, SnapshotFile } from './manifest';

export type FileState = Pick<SnapshotFile, 'kind' | 'mode' | 'permissions' | 'size' | 'hash'>;

async function readState(path: string): Promise<FileState> {
  await pace();
  const stats = linkStatOf(path);
  const nothing = { mode: '', permissions: 0, size: 0, hash: null };
  // A tracked file that a plain folder has replaced is, to git, deleted.
  if (!stats || (stats.isDirectory() && !linkStatOf(join(path, '.git'))))
    return { kind: 'deleted', ...nothing };
  try {
    const { size } = stats;
    if (stats.isSymbolicLink())
      return {
        kind: 'link',
        mode: LINK_MODE,
        permissions: 0,
        size,
        hash: sha256(readlinkSync(path, 'buffer')),
      };
    const hash = createHash('sha256');
    await streamRegular(path, MAX_READABLE_BYTES, (chunk) => hash.update(chunk));
    return {
      kind: 'file',
      mode: stats.mode & 0o100 ? '100755' : '100644',
      permissions: stats.mode & 0o777,
      size,
      hash: hash.digest('hex'),
    };
  } catch {
    return { kind: 'opaque', ...nothing };
  }
}

export function fileNow(reader: WorktreeReader, path: string): Promise<FileState> {
  return reader.ask(`file ${path}`, () => readState(join(reader.worktree.root, path)));
}

export const isSameFile = (a: FileState, b: FileState): boolean =>
  a.kind === b.kind && a.mode === b.mode && a.hash === b.hash;

/** Whether the same paths are uncommitted, each with the same contents, staged or not. */
export async function isAsInSnapshot({ files }: Snapshot, reader: WorktreeReader): Promise<boolean> {
  // The files first: after an edit, that answers without git.
  for (const file of files) if (!isSameFile(file, await fileNow(reader, file.path))) return false;
  const paths = new Set(files.map(({ path }) => path));
  const uncommitted = await reader.uncommitted();
  return uncommitted.length === paths.size && uncommitted.every(({ path }) => paths.has(path));
}
