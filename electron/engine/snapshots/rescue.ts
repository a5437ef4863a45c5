import { chmod, mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { count, SECRET_WARNING, someOf } from '../../../shared/wording';
import { diffContents, type Files } from '../git/diff-contents';
import { isRepoPath, type Content } from '../git/objects';
import { DeskError } from '../../../shared/api/errors';
import type { Rescued } from '../../../shared/views';
import { causeOf } from '../../common/errors';
import { entriesOf, isFolder, linkStatOf, realPath } from '../system/files';
import { isInside } from '../../common/paths';
import { bytesHoldSecret } from '../../common/secrets';
import { unsavedPaths, type Snapshot } from './manifest';
import type { SnapshotStore } from './store';

function report(message: string, missing: string[], { omitted }: Snapshot, hasSecret: boolean): Rescued {
  const warnings = [
    missing.length > 0 &&
      `${someOf(missing, 10)} cannot be rescued: over a size cap, not a plain file, or damaged in our store.`,
    omitted > 0 && `${count(omitted, 'more file')} did not fit in the snapshot and cannot be rescued.`,
    hasSecret && SECRET_WARNING,
  ].filter((warning) => warning !== false);
  return { message, warnings, isWhole: missing.length + omitted === 0 };
}

/** Writes the files under their repo-relative paths, into a folder that is new or empty. */
export async function rescueFiles(
  snapshot: Snapshot,
  store: SnapshotStore,
  folder: string,
): Promise<Rescued> {
  if (linkStatOf(folder) && (!isFolder(folder) || entriesOf(folder).length > 0)) {
    throw new DeskError(
      'bad-input',
      `${folder} is not an empty folder. Rescue never overwrites, so name a new or empty one.`,
    );
  }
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
      const target = join(folder, file.path);
      const bytes = isRepoPath(file.path) ? store.contentOf(file)?.bytes : null;
      if (bytes) await mkdir(dirname(target), { recursive: true });
      if (!bytes || !isInside(realPath(dirname(target)), realPath(folder))) {
        missing.push(file.path);
        continue;
      }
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
  return report(`Rescued ${count(written, 'file')} to ${folder}.${deletions}`, missing, snapshot, hasSecret);
}

/** Saves a patch that turns the recorded commit into the handoff's tree. It needs no repo. */
export async function rescuePatch(snapshot: Snapshot, store: SnapshotStore, path: string): Promise<Rescued> {
  const tracked = snapshot.patch ? store.get(snapshot.patch) : null;
  if (!tracked)
    throw new DeskError(
      'unreadable',
      "This snapshot's patch was over a size cap, or is damaged. Rescue its files to a folder instead.",
    );
  const untracked: Files = new Map<string, Content>();
  const missing = new Set(unsavedPaths(snapshot));
  for (const file of snapshot.files.filter(({ isTracked, isKept }) => !isTracked && isKept)) {
    const content = store.contentOf(file);
    if (content) untracked.set(file.path, content);
    else missing.add(file.path);
  }
  const patch = Buffer.concat([tracked, await diffContents(new Map(), untracked, {})]);
  try {
    await writeFile(path, patch, { flag: 'wx' });
  } catch (error) {
    throw new DeskError('not-saved', `${path} was not written: ${causeOf(error)}.`);
  }
  return report(
    `Saved the patch as ${path}. Apply it on commit ${snapshot.commit.slice(0, 7)} with git apply.`,
    [...missing],
    snapshot,
    bytesHoldSecret(patch),
  );
}
