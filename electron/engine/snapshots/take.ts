import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { WorktreeReader } from '../git/worktree-reader';
import { refsOf } from '../drift/merged';
import { patchOf } from '../git/diff';
import { fingerprintTree } from '../git/fingerprint';
import { listStashes } from '../git/refs';
import { openWorktree } from '../git/worktree';
import type { Handoff } from '../formats/format';
import { sha256 } from '../system/digest';
import { DeskError } from '../../common/errors';
import { readRegular, realPath } from '../system/files';
import { isInside } from '../../common/paths';
import { isIgnored } from '../git/files';
import { fileNow } from './file-state';
import { MANIFEST_VERSION, type SnapshotFile } from './manifest';
import { snapshotKey, type SnapshotStore } from './store';

/** Null if the file is no longer what `hash` says. */
function readAgain(
  path: string,
  { kind, hash, size }: Pick<SnapshotFile, 'kind' | 'hash' | 'size'>,
): Buffer | null {
  try {
    const bytes = kind === 'link' ? readlinkSync(path, 'buffer') : readRegular(path, size);
    return sha256(bytes) === hash ? bytes : null;
  } catch {
    return null;
  }
}

/** Copies the uncommitted files of a tree that matches the handoff. Does nothing if the tree changes meanwhile. */
export async function takeSnapshot(
  handoff: Handoff,
  reader: WorktreeReader,
  store: SnapshotStore,
): Promise<void> {
  const key = snapshotKey(handoff);
  const { root, folder, head } = reader.worktree;
  if (!key || !head || store.has(key)) return;
  if (isInside(realPath(store.objects), root) && !(await isIgnored(root, store.objects))) {
    throw new DeskError(
      'our data folder lies inside that repo, so set HANDOFF_DESK_HOME to a folder outside it',
    );
  }

  const uncommitted = await reader.uncommitted();
  const files: SnapshotFile[] = [];
  let budget = store.limits.snapshotBytes;
  for (const { path, isTracked } of uncommitted.slice(0, store.limits.files)) {
    const state = await fileNow(reader, path);
    let isKept = false;
    if (state.hash && state.size <= Math.min(store.limits.fileBytes, budget)) {
      const bytes = readAgain(join(root, path), state);
      if (!bytes) return;
      isKept = (await store.put(bytes)) !== null;
      if (isKept) budget -= bytes.length;
    }
    files.push({ path, ...state, isTracked, isKept });
  }

  const tracked = files.filter(({ isTracked, isKept, kind }) => isTracked && (isKept || kind === 'deleted'));
  const [patch, refs, stashes] = await Promise.all([
    patchOf(
      root,
      [head],
      tracked.map(({ path }) => ({ path, status: 'modified' })),
      budget,
    ),
    refsOf(reader),
    listStashes(reader.worktree),
  ]);
  const patchHash = patch.length <= budget ? await store.put(patch) : null;

  const afterwards = await openWorktree(folder);
  if (
    afterwards.head !== head ||
    (await fingerprintTree(reader.worktree, head)).value !== (await reader.fingerprint())?.value
  )
    return;
  await store.write(key, {
    version: MANIFEST_VERSION,
    takenAt: new Date().toISOString(),
    handoffPath: handoff.path,
    commit: head,
    files,
    omitted: uncommitted.length - files.length,
    patch: patchHash,
    tips: [...new Set([...refs.values()].map(({ sha }) => sha))],
    stashes: stashes.map(({ sha }) => sha),
    unneededSince: null,
  });
}
