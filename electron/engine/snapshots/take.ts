import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { WorktreeReader } from '../git/worktree-reader';
import { patchOf, wholePatch } from '../git/diff';
import { fingerprintTree } from '../git/fingerprint';
import { openWorktree } from '../git/worktree';
import { snapshotKey, type Baseline } from '../model/baseline';
import { sha256 } from '../system/digest';
import { readRegular, realPath } from '../system/files';
import { isInside } from '../../common/paths';
import { isIgnored } from '../git/files';
import { fileNow } from './file-state';
import { MANIFEST_VERSION, type SnapshotFile } from './manifest';
import type { SnapshotStore } from './store';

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

/** Copies the uncommitted files of a tree that matches the baseline. Does nothing if the tree changes meanwhile. */
export async function takeSnapshot(
  baseline: Baseline,
  reader: WorktreeReader,
  store: SnapshotStore,
): Promise<void> {
  const key = snapshotKey(baseline);
  const { worktree } = reader;
  const { root, folder, head, signal } = worktree;
  if (!key || !head || store.has(key)) return;
  if (isInside(realPath(store.objects), root) && !(await isIgnored(worktree, store.objects))) {
    throw new Error('our data folder lies inside that repo, so set HANDOFF_DESK_HOME to a folder outside it');
  }

  const uncommitted = await reader.uncommitted();
  const files: SnapshotFile[] = [];
  let budget = store.limits.snapshotBytes;
  for (const { path, isTracked } of uncommitted.slice(0, store.limits.files)) {
    signal?.throwIfAborted();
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

  const inPatch = files
    .filter(({ isTracked, isKept, kind }) => isTracked && (isKept || kind === 'deleted'))
    .map(({ path }) => ({ path, status: 'modified' as const }));
  const isWhole =
    inPatch.length > 0 && inPatch.length === uncommitted.filter(({ isTracked }) => isTracked).length;
  const [patch, refs, stashes] = await Promise.all([
    isWhole ? wholePatch(worktree, head, budget) : patchOf(worktree, [head], inPatch, budget),
    reader.refs(),
    reader.stashes(),
  ]);
  const patchHash = patch.length <= budget ? await store.put(patch) : null;

  const afterwards = await openWorktree(folder, signal);
  if (
    afterwards.head !== head ||
    (await fingerprintTree(worktree, head)).value !== (await reader.fingerprint())?.value
  )
    return;
  await store.write(key, {
    version: MANIFEST_VERSION,
    takenAt: new Date().toISOString(),
    handoffPath: baseline.file,
    commit: head,
    files,
    omitted: uncommitted.length - files.length,
    patch: patchHash,
    tips: [...new Set([...refs.values()].map(({ sha }) => sha))],
    stashes: stashes.map(({ sha }) => sha),
    unneededSince: null,
  });
}
