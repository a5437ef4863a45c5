import { chmod, mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DeskError } from '../../../../shared/api/errors';
import type { Rescued } from '../../../../shared/results';
import { count, SECRET_WARNING, someOf } from '../../../../shared/wording';
import { causeOf } from '../../../common/errors';
import { bytesHoldSecret } from '../../../common/secrets';
import { entriesOf, isFolder, linkStatOf } from '../../base/files';
import { writeNewFile } from '../../base/new-files';
import { onDisk, pathFromBytes, unquotePath } from '../../base/path-bytes';
import { diffContents, type Files } from '../../repo/diff-contents';
import { isRepoPath, type Content } from '../../repo/objects';
import type { Snapshot } from './manifest';
import type { SnapshotStore } from './store';

interface Rescue extends Rescued {
  /** The snapshot's paths that it does not hold. */
  leftOut: string[];
}

/** A patch's header for one file. With renames off, it names the same path twice. */
const FILE_HEADER = /^diff --git (.+)\n(deleted file mode )?/gm;

function report(message: string, gaps: string[], leftOut: string[], hasSecret: boolean): Rescue {
  return {
    message,
    warnings: hasSecret ? [...gaps, SECRET_WARNING] : gaps,
    isWhole: gaps.length === 0,
    leftOut,
  };
}

/** Writes the files under their repo-relative paths, into a folder that is new or empty. */
export async function rescueFiles(snapshot: Snapshot, store: SnapshotStore, folder: string): Promise<Rescue> {
  if (linkStatOf(folder) && (!isFolder(folder) || entriesOf(folder).length > 0)) {
    throw new DeskError(
      'bad-input',
      `${folder} is not an empty folder. Rescue never overwrites, so name a new or empty one.`,
    );
  }
  const isUnderLink = (path: string): boolean =>
    dirname(path) !== '.' &&
    (Boolean(linkStatOf(join(folder, dirname(path)))?.isSymbolicLink()) || isUnderLink(dirname(path)));
  const missing: string[] = [];
  let written = 0;
  let hasSecret = false;
  try {
    await mkdir(folder, { recursive: true });
    // Links last, so that no file is written through one.
    const files = snapshot.files
      .filter(({ kind }) => kind !== 'deleted')
      .sort((a, b) => Number(a.kind === 'link') - Number(b.kind === 'link'));
    for (const file of files) {
      const bytes = isRepoPath(file.path) && !isUnderLink(file.path) ? store.contentOf(file)?.bytes : null;
      if (!bytes) {
        missing.push(file.path);
        continue;
      }
      const target = onDisk(join(folder, file.path));
      await mkdir(onDisk(dirname(join(folder, file.path))), { recursive: true });
      if (file.kind === 'link') await symlink(bytes, target);
      else
        await writeFile(target, bytes, { flag: 'wx', mode: file.permissions }).then(() =>
          chmod(target, file.permissions),
        );
      hasSecret ||= bytesHoldSecret(bytes);
      written++;
    }
  } catch (error) {
    throw new DeskError(
      'not-saved',
      `The rescue into ${folder} stopped after ${count(written, 'file')}: ${causeOf(error)}. The snapshot is intact.`,
    );
  }
  const deleted = snapshot.files.filter(({ kind }) => kind === 'deleted').map(({ path }) => path);
  const deletions = deleted.length > 0 ? ` The work also deleted ${someOf(deleted, 10)}.` : '';
  const message = `Rescued ${count(written, 'file')} to ${folder}.${deletions}`;
  return report(message, gapSentences(missing, snapshot.omitted), missing, hasSecret);
}

/** Git's diff deletes a file that was taken out of the index, though it is still on disk. */
export function pathsDeletedBy(patch: Buffer): Set<string> {
  const deleted = new Set<string>();
  for (const [, names = '', isDeletion] of patch.toString('latin1').matchAll(FILE_HEADER)) {
    const name = pathFromBytes(Buffer.from(names.slice(0, (names.length - 1) / 2), 'latin1'));
    const path = unquotePath(name).slice('a/'.length);
    if (isDeletion) deleted.add(path);
    else deleted.delete(path);
  }
  return deleted;
}

/** Owner-only, like the snapshot, and whole or not at all. */
async function writePatch(path: string, patch: Buffer): Promise<void> {
  try {
    await writeNewFile(path, patch, 0o600);
  } catch (error) {
    throw new DeskError('not-saved', `${path} was not written: ${causeOf(error)}.`);
  }
}

/** Saves a patch that turns the recorded commit into the handoff's tree. It needs no repo. */
export async function rescuePatch(snapshot: Snapshot, store: SnapshotStore, path: string): Promise<Rescue> {
  const tracked = snapshot.patch ? store.get(snapshot.patch) : null;
  const deleted = tracked && pathsDeletedBy(tracked);
  const added: Files = new Map<string, Content>();
  const missing: string[] = [];
  const onlyAsFiles: string[] = [];
  for (const file of snapshot.files) {
    if (file.kind !== 'deleted' && !file.isKept) missing.push(file.path);
    else if (file.isTracked && !tracked) onlyAsFiles.push(file.path);
    else if (file.kind !== 'deleted' && (!file.isTracked || deleted?.has(file.path))) {
      const content = store.contentOf(file);
      if (content) added.set(file.path, content);
      else missing.push(file.path);
    }
  }
  const gaps = gapSentences(missing, snapshot.omitted);
  if (onlyAsFiles.length > 0)
    gaps.push(
      `The patch leaves out ${someOf(onlyAsFiles, 10)}: that part of it was over a size cap, or is damaged. Rescue the files to a folder instead.`,
    );
  const patch = Buffer.concat([tracked ?? Buffer.alloc(0), await diffContents(new Map(), added, {})]);
  if (patch.length === 0) throw new DeskError('nothing-to-give', ['No patch was saved.', ...gaps].join(' '));
  await writePatch(path, patch);
  const message = `Saved the patch as ${path}. Apply it on commit ${snapshot.commit.slice(0, 7)} with git apply.`;
  return report(message, gaps, [...missing, ...onlyAsFiles], bytesHoldSecret(patch));
}

/** What a snapshot cannot give back. */
export function gapSentences(missing: string[], omitted: number): string[] {
  return [
    missing.length > 0 &&
      `${someOf(missing, 10)} cannot be rescued: over a size cap, not a plain file, or damaged in our store.`,
    omitted > 0 && `${count(omitted, 'more file')} did not fit in the snapshot and cannot be rescued.`,
  ].filter((sentence) => sentence !== false);
}
