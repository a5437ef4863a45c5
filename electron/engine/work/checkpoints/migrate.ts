// Takes in the snapshots of data format 1: a manifest a handoff, and a file for each content.
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { count } from '../../../../shared/wording';
import { sha256, shortDigest } from '../../base/digest';
import { entriesOf, exists, orNull, readRegular } from '../../base/files';
import { freePath } from '../../base/new-files';
import { pace } from '../../base/pace';
import type { OnNotice } from '../../base/store/json-file';
import { readVersioned } from '../../base/store/versioned';
import type { Checkpoint, Pointer } from '../../model/checkpoint';
import { copySchema, fileSchema, hash, observationSchema } from '../../model/checkpoint-schemas';
import { pack, type Packed } from './contents';
import { whyNotTaken } from './not-kept';
import { splitPatch, withPatches } from './patch';
import type { CheckpointStore } from './store';

const manifestSchema = z.object({
  version: z.literal(1),
  takenAt: z.string(),
  handoffPath: z.nullable(z.string()),
  commit: z.string(),
  files: z.array(fileSchema),
  omitted: z.number(),
  patch: z.nullable(hash),
  worktree: z.optional(z.object({ root: z.string(), repo: z.object({ key: z.string(), path: z.string() }) })),
  observation: z.optional(observationSchema),
});
/** What a manifest can do without. A guess at any other field could make a verdict untrue. */
const DEFAULTS = { version: 1, takenAt: '', handoffPath: null, patch: null } as const;
const NOWHERE = { root: '', repo: { key: '', path: '' } };

const keysIn = (folder: string): string[] =>
  entriesOf(folder).flatMap(({ name }) => /^(.*)\.json$/.exec(name)?.[1] ?? []);

/** Null where it cannot be read. */
function readSnapshot(
  folder: string,
  key: string,
): { checkpoint: Checkpoint; pointer: Pointer; packed: Packed } | null {
  const { value, json } = key.includes('.')
    ? { value: null }
    : readVersioned(join(folder, 'manifests', `${key}.json`), manifestSchema, DEFAULTS);
  if (!value) return null;
  const objectOf = (hash: string | null): Buffer | null => {
    const bytes = hash ? orNull(() => readRegular(join(folder, 'objects', hash), Infinity)) : null;
    return bytes && sha256(bytes) === hash ? bytes : null;
  };
  const packed: Packed = new Map();
  const listed = value.files
    // A manifest may spell a name that is not UTF-8 with U+FFFD, and then lists that file as deleted.
    .filter(({ path, kind }) => kind !== 'deleted' || !path.includes('\ufffd'))
    .map((file) => {
      const bytes = file.isKept ? objectOf(file.hash) : null;
      if (bytes && file.hash) packed.set(file.hash, pack(bytes));
      return { ...file, isKept: bytes !== null };
    });
  const files = withPatches(listed, splitPatch(objectOf(value.patch) ?? Buffer.alloc(0)), packed);
  const { commit, handoffPath, observation, worktree = NOWHERE } = value;
  const at = Date.parse(value.takenAt) || Date.now();
  // The same in each process that migrates it.
  const id = shortDigest('format 1', key, value.takenAt);
  const checkpoint: Checkpoint = {
    id,
    at,
    commit,
    files,
    ...worktree,
    order: Math.min(at, Date.now()),
    cause: 'handoff',
    event: null,
    lastEvent: null,
    fingerprints: [],
    isApart: true,
    branch: observation?.branch ?? null,
    listed: files.length,
    omitted: value.omitted + (json as { files: unknown[] }).files.length - files.length,
  };
  return { checkpoint, pointer: { checkpoint: id, handoffPath, observation }, packed };
}

/** Returns whether the store then gives all of it back. */
function takeIn(folder: string, key: string, store: CheckpointStore): boolean {
  const old = readSnapshot(folder, key);
  if (!old) return false;
  const { checkpoint, pointer, packed } = old;
  store.db.write(() => {
    if (store.read(checkpoint.id)) return;
    store.put(checkpoint, packed);
    if (!store.pointers.has(key)) store.pointers.set(key, pointer);
  });
  const isListed = store.read(checkpoint.id)?.files.length === checkpoint.files.length;
  return isListed && [...packed.keys()].every((hash) => store.contents.get(hash));
}

function takeInCopy(copy: z.infer<typeof copySchema>, store: CheckpointStore): void {
  const { path, folder, branch, savedAt, document, format, title, revision, subject, markKey } = copy;
  const old = { format, title, revision, subject, markKey };
  store.handoffs.add({ path, folder, branch, savedAt, old }, Buffer.from(document));
}

/**
 * Each snapshot goes in whole or not at all, and again changes nothing, so a kill or a second process does no harm.
 * The old files go only once all has been read back.
 */
export async function migrateSnapshots(store: CheckpointStore, onNotice: OnNotice): Promise<void> {
  if (!store.folder) return;
  const [folder, spent] = [join(store.folder, 'snapshots'), join(store.folder, 'snapshots.migrated')];
  if (!exists(folder) && !exists(spent)) return;
  try {
    rmSync(spent, { recursive: true, force: true });
    let unread = 0;
    for (const key of keysIn(join(folder, 'manifests'))) {
      await pace();
      if (!takeIn(folder, key, store)) unread++;
    }
    for (const key of keysIn(join(folder, 'handoffs'))) {
      const { value } = readVersioned(join(folder, 'handoffs', `${key}.json`), copySchema, { version: 1 });
      if (value) takeInCopy(value, store);
      else unread++;
    }
    const target = unread > 0 ? freePath(join(store.folder, 'snapshots.unread')) : spent;
    // Another process may have finished first.
    if (!orNull(() => (renameSync(folder, target), true))) return;
    if (unread > 0)
      onNotice(`${count(unread, 'old checkpoint')} could not be read. The old files are kept in ${target}.`);
    rmSync(spent, { recursive: true, force: true });
  } catch (error) {
    if (exists(folder))
      onNotice(
        `The old checkpoints in ${folder} could not be imported yet, and are unchanged: ${whyNotTaken(error)}.`,
      );
  }
}
