// Lays a task's files over a fresh checkout. Nothing is read, written or removed through a link.
import { chmod, mkdir, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { linkStatOf } from '../base/files';
import { removeIfEmpty } from '../base/new-files';
import { onDisk } from '../base/path-bytes';
import { textDigest, textDigestAt } from '../base/text';
import { parentsOf, pathRefusal } from './paths';
import { bytesOf, type Contents, type PackedTask, type WorkFile } from './task';

/** `folders` are the deepest first. */
async function makeFolders(root: string, folders: string[], path: string): Promise<void> {
  for (const folder of folders.toReversed()) {
    const stats = linkStatOf(join(root, folder));
    if (!stats) await mkdir(onDisk(join(root, folder)));
    else if (!stats.isDirectory())
      throw pathRefusal(path, `leads through a ${stats.isSymbolicLink() ? 'link' : 'file'}`);
  }
}

/** Gives the whole path, at which nothing lies any more. */
async function clear(root: string, path: string): Promise<string | Buffer> {
  await makeFolders(root, parentsOf(path), path);
  const target = onDisk(join(root, path));
  await rm(target, { recursive: true, force: true });
  return target;
}

export const makeSubfolder = (root: string, path: string): Promise<void> =>
  makeFolders(root, path ? [path, ...parentsOf(path)] : [], path);

export async function layWork(
  root: string,
  files: WorkFile[],
  contents: Contents,
  signal: AbortSignal,
): Promise<void> {
  // Deletions come first, since a file may have given way to a folder, or a folder to a file.
  for (const { path } of files.filter(({ kind }) => kind === 'deleted')) {
    await clear(root, path);
    for (const parent of parentsOf(path)) if (!(await removeIfEmpty(join(root, parent)))) break;
  }
  for (const file of files.filter(({ kind }) => kind !== 'deleted')) {
    signal.throwIfAborted();
    const target = await clear(root, file.path);
    if (file.kind === 'link') await symlink(bytesOf(contents, file), target);
    else {
      await writeFile(target, bytesOf(contents, file), { flag: 'wx', mode: 0o600 });
      await chmod(target, file.permissions & 0o777);
    }
  }
}

/** With its old time, by which it is dated and ordered. */
export const backdate = (path: string | Buffer, { savedAt }: PackedTask['handoff']): Promise<void> =>
  utimes(path, new Date(savedAt), new Date(savedAt));

/** For a handoff that lies in its repo. With `keepsOthers`, a version that the commit has of it stands. */
export async function layHandoff(
  root: string,
  handoff: PackedTask['handoff'],
  contents: Contents,
  keepsOthers: boolean,
): Promise<void> {
  await makeFolders(root, parentsOf(handoff.path), handoff.path);
  for (const file of handoff.files) {
    await makeFolders(root, parentsOf(file.path), file.path);
    const [path, bytes] = [join(root, file.path), bytesOf(contents, file)];
    const isThere = linkStatOf(path)?.isFile() && (keepsOthers || textDigestAt(path) === textDigest(bytes));
    if (!isThere) await writeFile(await clear(root, file.path), bytes, { flag: 'wx', mode: 0o600 });
    await backdate(onDisk(path), handoff);
  }
}
