import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { sha256 } from '../../base/digest';
import { linkStatOf, readLink, readRegular, refusedAbove, streamRegular } from '../../base/files';
import { pace } from '../../base/pace';
import type { KeptFile, Snapshot } from '../../model/checkpoint';
import { MAX_READABLE_BYTES } from '../../repo/fingerprint';
import { GitError } from '../../repo/git/errors';
import { LINK_MODE, type Content } from '../../repo/objects';
import type { WorktreeReader } from '../../repo/reader';
import { goesByOtherName } from './spelling';

export type FileState = Pick<KeptFile, 'kind' | 'mode' | 'permissions' | 'size' | 'hash'>;

const NOTHING = { mode: '', permissions: 0, size: 0, hash: null };
const DELETED: FileState = { kind: 'deleted', ...NOTHING };

const fileMode = (permissions: number): string => (permissions & 0o100 ? '100755' : '100644');

export const regularState = (mode: number, size: number, hash: string): FileState => ({
  kind: 'file',
  mode: fileMode(mode),
  permissions: mode & 0o777,
  size,
  hash,
});

export async function readState(path: string): Promise<FileState> {
  await pace();
  const stats = linkStatOf(path);
  // What we may not see is not gone.
  const refused = !stats && refusedAbove(dirname(path));
  if (refused) throw new GitError({ kind: 'refused-folder', folder: refused });
  // A tracked file that a plain folder has replaced is, to git, deleted.
  if (!stats || (stats.isDirectory() && !linkStatOf(join(path, '.git')))) return DELETED;
  try {
    const { size } = stats;
    if (stats.isSymbolicLink())
      return { kind: 'link', mode: LINK_MODE, permissions: 0, size, hash: sha256(readLink(path)) };
    const hash = createHash('sha256');
    await streamRegular(path, MAX_READABLE_BYTES, (chunk) => hash.update(chunk));
    return regularState(stats.mode, size, hash.digest('hex'));
  } catch {
    return { kind: 'opaque', ...NOTHING };
  }
}

async function submoduleHash(submodule: WorktreeReader): Promise<string> {
  const state: unknown[] = [submodule.head];
  for (const path of (await submodule.uncommitted()).map(({ path }) => path).sort()) {
    const { mode, hash } = await fileNow(submodule, path);
    state.push(path, mode, hash);
  }
  return sha256(JSON.stringify(state));
}

export function fileNow(reader: WorktreeReader, path: string): Promise<FileState> {
  return reader.ask(`file ${path}`, async () => {
    if (await goesByOtherName(reader, path)) return DELETED;
    const absolute = join(reader.root, path);
    const state = await readState(absolute);
    if (state.kind !== 'opaque' || !(await reader.submodules()).includes(path)) return state;
    return { ...state, hash: await submoduleHash(await reader.openOther(absolute)) };
  });
}

/** Null for what is no file or link, and for a file over `maxBytes`. */
export function contentNow(path: string, { kind, mode }: FileState, maxBytes: number): Content | null {
  try {
    if (kind === 'link') return { mode, bytes: readLink(path) };
    return kind === 'file' ? { mode, bytes: readRegular(path, maxBytes) } : null;
  } catch {
    return null;
  }
}

/** Without a hash from then, nothing tells one state of a nested repo from another. */
export const isSameFile = (then: FileState, now: FileState): boolean =>
  then.kind === now.kind && then.mode === now.mode && (then.hash === now.hash || then.hash === null);

/** Whether the same paths are uncommitted, each with the same contents, staged or not. */
export async function isAsInSnapshot(
  { files, isTrackedOnly }: Snapshot,
  reader: WorktreeReader,
  isLeftOut: (path: string) => boolean = () => false,
  { mayBeCommitted = false } = {},
): Promise<boolean> {
  const kept = files.filter(({ path }) => !isLeftOut(path));
  // The files first: after an edit, that answers without git.
  for (const file of kept) if (!isSameFile(file, await fileNow(reader, file.path))) return false;
  const paths = new Set(kept.map(({ path }) => path));
  const uncommitted = (await (isTrackedOnly ? reader.edited() : reader.uncommitted())).filter(
    ({ path }) => !isLeftOut(path),
  );
  return (
    (mayBeCommitted || uncommitted.length === paths.size) && uncommitted.every(({ path }) => paths.has(path))
  );
}

/** What the fingerprint leaves out of an untracked file: whether it can be run, and whether and where it links. */
export async function hasSameModes({ files }: Snapshot, reader: WorktreeReader): Promise<boolean> {
  for (const file of files.filter(({ isTracked, kind }) => !isTracked && kind !== 'opaque')) {
    await pace();
    const stats = linkStatOf(join(reader.root, file.path));
    if (!stats) continue;
    const isSame = stats.isFile()
      ? file.mode === fileMode(stats.mode)
      : isSameFile(file, await fileNow(reader, file.path));
    if (!isSame) return false;
  }
  return true;
}
