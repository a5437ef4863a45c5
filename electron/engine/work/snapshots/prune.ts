import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { entriesOf, statOf } from '../../base/files';
import { pace } from '../../base/pace';
import { DAY_MS } from '../../base/time';
import type { Snapshot } from './manifest';
import type { SnapshotStore } from './store';

export const KEEP_MS = 30 * DAY_MS;

/** Null where the caller cannot tell. */
export type Need = (key: string, snapshot: Snapshot) => boolean | null;

/** Counts the days for which a snapshot has not been needed. Returns whether it was dropped, after 30 of them. */
export async function expire(
  store: SnapshotStore,
  key: string,
  snapshot: Snapshot,
  isNeeded: Need,
  now = Date.now(),
): Promise<boolean> {
  const need = isNeeded(key, snapshot);
  if (need === null) return false;
  const unneededSince = need ? null : (snapshot.unneededSince ?? new Date(now).toISOString());
  const isDue = unneededSince !== null && now - Date.parse(unneededSince) >= KEEP_MS;
  if (isDue) await store.remove(key);
  else if (unneededSince !== snapshot.unneededSince) await store.update(key, { unneededSince });
  return isDue;
}

/** Expires every snapshot, then drops the contents that none names. */
export async function pruneSnapshots(store: SnapshotStore, isNeeded: Need, now = Date.now()): Promise<void> {
  const named = new Set<string>();
  let isEveryManifestRead = true;
  for (const key of store.keys()) {
    await pace();
    const snapshot = key.includes('.') ? null : store.read(key);
    if (!snapshot) isEveryManifestRead = false;
    else if (!(await expire(store, key, snapshot, isNeeded, now)))
      for (const hash of store.hashesIn(key)) named.add(hash);
  }

  // A damaged or newer manifest may name any of them, and a recent one may belong to a snapshot under way.
  for (const { name } of isEveryManifestRead ? entriesOf(store.objects) : []) {
    const path = join(store.objects, name);
    if (!named.has(name) && now - (statOf(path)?.mtimeMs ?? now) > DAY_MS) await rm(path, { force: true });
    await pace();
  }
  store.forgetSize();
}
