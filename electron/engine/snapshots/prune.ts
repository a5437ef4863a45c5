import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { entriesOf, statOf } from '../system/files';
import { pace } from '../system/pace';
import type { Snapshot } from './manifest';
import type { SnapshotStore } from './store';

const DAY_MS = 86_400_000;
const KEEP_MS = 30 * DAY_MS;

/** Drops the snapshots that have not been needed for 30 days, then the contents that no snapshot names. */
export async function pruneSnapshots(
  store: SnapshotStore,
  isNeeded: (key: string, snapshot: Snapshot) => boolean,
  now = Date.now(),
): Promise<void> {
  const named = new Set<string>();
  let isEveryManifestRead = true;
  for (const name of store.names()) {
    await pace();
    const key = name.replace(/\.json$/, '');
    const snapshot = key.includes('.') ? null : store.read(key);
    if (!snapshot) {
      isEveryManifestRead = false;
      continue;
    }
    const unneededSince = isNeeded(key, snapshot)
      ? null
      : (snapshot.unneededSince ?? new Date(now).toISOString());
    if (unneededSince && now - Date.parse(unneededSince) >= KEEP_MS) {
      await store.remove(key);
      continue;
    }
    for (const hash of store.hashesIn(key)) named.add(hash);
    if (unneededSince !== snapshot.unneededSince) await store.update(key, { unneededSince });
  }

  // A damaged or newer manifest may name any of them, and a recent one may belong to a snapshot under way.
  for (const { name } of isEveryManifestRead ? entriesOf(store.objects) : []) {
    const path = join(store.objects, name);
    if (!named.has(name) && now - (statOf(path)?.mtimeMs ?? now) > DAY_MS) await rm(path, { force: true });
    await pace();
  }
  await store.measure();
}
