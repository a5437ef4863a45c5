// Lays a task's files over a fresh checkout. Nothing is read, written or removed through a link.
import { chmod, mkdir, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '../../common/errors';
import { exactEntriesOf, linkStatOf } from '../base/files';
import { move } from '../base/held-files';
import { freePath, removeIfEmpty } from '../base/new-files';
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

export async function removeFiles(root: string, paths: string[]): Promise<void> {
  for (const path of paths) {
    await clear(root, path);
    for (const parent of parentsOf(path)) if (!(await removeIfEmpty(join(root, parent)))) break;
  }
}

async function layFile(root: string, file: WorkFile, bytes: Buffer): Promise<void> {
  const target = await clear(root, file.path);
  if (file.kind === 'link') return symlink(bytes, target);
  await writeFile(target, bytes, { flag: 'wx', mode: 0o600 });
  await chmod(target, file.permissions & 0o777);
}

/** For a folder that the disk has under another spelling. Not every disk renames it in one step. */
async function respell(folder: string): Promise<void> {
  if (exactEntriesOf(dirname(folder)).some(({ name }) => name === basename(folder))) return;
  const aside = onDisk(freePath(join(dirname(folder), 'renamed')));
  await move(onDisk(folder), aside);
  await move(aside, onDisk(folder));
}

/** How a disk says that it cannot hold a name. */
const BAD_NAME = new Set(['ENAMETOOLONG', 'EILSEQ', 'EINVAL']);

/** Of two spellings of one file the later stays, so those that git names as the disk does come last. */
const rankOf = ({ isTracked, isInIndex }: WorkFile): number => (isTracked ? Number(isInIndex) : 2);

export async function layFiles(
  root: string,
  files: WorkFile[],
  contents: Contents,
  signal: AbortSignal,
): Promise<void> {
  for (const file of files.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    signal.throwIfAborted();
    await layFile(root, file, bytesOf(contents, file)).catch((error: unknown) => {
      throw BAD_NAME.has(errorCode(error) ?? '')
        ? pathRefusal(file.path, 'cannot exist on this disk')
        : error;
    });
  }
  const folders = new Set(files.flatMap(({ path, isTracked }) => (isTracked ? [] : parentsOf(path))));
  for (const folder of folders) await respell(join(root, folder));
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
