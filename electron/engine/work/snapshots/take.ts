import { join } from 'node:path';
import { isInside } from '../../../common/paths';
import { sha256 } from '../../base/digest';
import { realPath } from '../../base/files';
import { pace } from '../../base/pace';
import { snapshotKey, type Baseline } from '../../model/baseline';
import { patchOf, wholePatch } from '../../repo/diff';
import { isIgnored } from '../../repo/files';
import { fingerprintTree } from '../../repo/fingerprint';
import { resolveCommit } from '../../repo/history';
import type { WorktreeReader } from '../../repo/reader';
import { contentNow, fileNow } from './file-state';
import { MANIFEST_VERSION, type Snapshot, type SnapshotFile } from './manifest';
import type { SnapshotStore } from './store';

/** Whether a snapshot taken now would hold more than this one does. */
async function canImprove(snapshot: Snapshot, store: SnapshotStore): Promise<boolean> {
  const { files, omitted, patch, worktree } = snapshot;
  const { limits } = store;
  if (!worktree || (omitted > 0 && files.length < limits.files)) return true;
  let budget = limits.snapshotBytes;
  for (const file of files.filter(({ kind }) => kind === 'file' || kind === 'link')) {
    await pace();
    if (file.size > Math.min(limits.fileBytes, budget)) continue;
    if (store.canGive(file)) budget -= file.size;
    else if (await store.hasRoomFor(file.size)) return true;
  }
  if (patch) return !store.holds(patch);
  // A patch is at most about twice as large as its files.
  return !snapshot.isPatchOverCap && store.hasRoomFor((limits.snapshotBytes - budget) * 2);
}

/** Null if a file changes meanwhile. */
async function copyFiles(
  paths: { path: string; isTracked: boolean }[],
  reader: WorktreeReader,
  store: SnapshotStore,
): Promise<{ files: SnapshotFile[]; budget: number } | null> {
  const { root, signal } = reader;
  const files: SnapshotFile[] = [];
  let budget = store.limits.snapshotBytes;
  for (const { path, isTracked } of paths) {
    signal?.throwIfAborted();
    const state = await fileNow(reader, path);
    let isKept = false;
    if (state.mode && state.size <= Math.min(store.limits.fileBytes, budget)) {
      const bytes = contentNow(join(root, path), state, state.size)?.bytes;
      if (!bytes || sha256(bytes) !== state.hash) return null;
      isKept = (await store.put(bytes)) !== null;
      if (isKept) budget -= bytes.length;
    }
    files.push({ path, ...state, isTracked, isKept });
  }
  return { files, budget };
}

/** What a snapshot notes of the repo that it is taken in. */
export async function repoNotesOf(
  reader: WorktreeReader,
): Promise<Pick<Snapshot, 'version' | 'takenAt' | 'tips' | 'stashes' | 'worktree' | 'unneededSince'>> {
  const { root, repo } = reader;
  const [refs, stashes] = await Promise.all([repo.allRefs(), repo.stashes()]);
  return {
    version: MANIFEST_VERSION,
    takenAt: new Date().toISOString(),
    tips: [...new Set([...refs.values()].map(({ sha }) => sha))],
    stashes: stashes.map(({ sha }) => sha),
    worktree: { root, repo: { key: repo.key, path: repo.path } },
    unneededSince: null,
  };
}

/**
 * Copies the uncommitted files of a tree that matches the baseline, or repairs the snapshot that is there.
 * Does nothing if the tree changes meanwhile.
 */
export async function takeSnapshot(
  baseline: Baseline,
  reader: WorktreeReader,
  store: SnapshotStore,
  isLeftOut: (path: string) => boolean = () => false,
): Promise<void> {
  const key = snapshotKey(baseline);
  const { root, head } = reader;
  if (!key || !head) return;
  const earlier = store.read(key);
  if (earlier ? !(await canImprove(earlier, store)) : store.has(key)) return;
  if (isInside(realPath(store.objects), root) && !(await isIgnored(reader, store.objects))) {
    throw new Error('our data folder lies inside that repo, so set HANDOFF_DESK_HOME to a folder outside it');
  }

  const before = await reader.fingerprint();
  const uncommitted = await reader.uncommitted();
  const wanted = uncommitted.filter(({ path }) => !isLeftOut(path));
  const copied = await copyFiles(wanted.slice(0, store.limits.files), reader, store);
  if (!copied) return;
  const { files, budget } = copied;

  const inPatch = files
    .filter(({ isTracked, isKept, kind }) => isTracked && (isKept || kind === 'deleted'))
    .map(({ path }) => ({ path, status: 'modified' as const }));
  const isWhole =
    inPatch.length > 0 && inPatch.length === uncommitted.filter(({ isTracked }) => isTracked).length;
  const [patch, surroundings] = await Promise.all([
    isWhole ? wholePatch(reader, head, budget) : patchOf(reader, [head], inPatch, budget),
    repoNotesOf(reader),
  ]);
  const patchHash = patch.length <= budget ? await store.put(patch) : null;

  if (
    (await resolveCommit(reader, 'HEAD')) !== head ||
    (await fingerprintTree(reader, head)).value !== before?.value
  )
    return;
  await store.write(key, {
    ...surroundings,
    handoffPath: baseline.file,
    commit: head,
    files,
    omitted: wanted.length - files.length,
    patch: patchHash,
    isPatchOverCap: patch.length > budget || undefined,
    observation: baseline.tree.kind === 'observed' ? baseline.tree.observation : undefined,
  });
}
