import { rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256 } from '../../base/digest';
import { entriesOf, readRegular, statOf } from '../../base/files';
import { pace } from '../../base/pace';
import { readVersioned, withChange } from '../../base/store/versioned';
import { writeOwn } from '../../base/store/write';
import type { Content } from '../../repo/objects';
import { HandoffCopies } from './handoff-copies';
import { MANIFEST_DEFAULTS, snapshotSchema, type Snapshot, type SnapshotFile } from './manifest';

interface SnapshotLimits {
  fileBytes: number;
  snapshotBytes: number;
  totalBytes: number;
  files: number;
}

const LIMITS: SnapshotLimits = {
  fileBytes: 10 << 20,
  snapshotBytes: 100 << 20,
  totalBytes: 1 << 30,
  files: 25_000,
};

/** Contents go in first and the manifest last, each by a rename. A kill can only leave contents that nothing names. */
export class SnapshotStore {
  readonly objects: string;
  readonly handoffs: HandoffCopies;
  private readonly manifests: string;
  private usedBytes: number | null = null;
  /** By hash, the state of each object's file when its bytes were last found to match. */
  private readonly verified = new Map<string, string>();

  constructor(
    private readonly folder: string,
    private readonly onNotice: (notice: string) => void,
    readonly limits = LIMITS,
  ) {
    this.objects = join(folder, 'objects');
    this.manifests = join(folder, 'manifests');
    this.handoffs = new HandoffCopies(join(folder, 'handoffs'), onNotice);
  }

  pathOf = (key: string): string => join(this.manifests, `${key}.json`);

  has = (key: string | null): boolean => key !== null && statOf(this.pathOf(key)) !== null;

  /** Of all manifests. That of one which was set aside as damaged holds a dot. */
  keys = (): string[] =>
    entriesOf(this.manifests).flatMap(({ name }) => /^(.*)\.json$/.exec(name)?.[1] ?? []);

  read(key: string | null): Snapshot | null {
    if (!key || !this.has(key)) return null;
    const { value, json, notice } = readVersioned(this.pathOf(key), snapshotSchema, MANIFEST_DEFAULTS);
    if (notice) this.onNotice(notice);
    if (!value) return null;
    // A manifest may spell a name that is not UTF-8 with U+FFFD, and then lists that file as deleted.
    const files = value.files.filter(({ path, kind }) => kind !== 'deleted' || !path.includes('\ufffd'));
    // A file whose entry was passed over is one that the snapshot lacks.
    const passedOver = (json as { files: unknown[] }).files.length - files.length;
    return { ...value, files, omitted: value.omitted + passedOver };
  }

  /** Every hash in a manifest, since an entry or field that this version passes over may name contents too. */
  hashesIn = (key: string): string[] =>
    readRegular(this.pathOf(key), Infinity)
      .toString()
      .match(/[0-9a-f]{64}/g) ?? [];

  /** Fields that this version does not know are kept, and a newer version's manifest is left as it is. */
  async write(key: string, snapshot: Snapshot): Promise<void> {
    const { json, isWritable } = readVersioned(this.pathOf(key), snapshotSchema, MANIFEST_DEFAULTS);
    if (isWritable) await writeOwn(this.pathOf(key), JSON.stringify({ ...(json as object), ...snapshot }));
  }

  async update(key: string, change: Partial<Snapshot>): Promise<void> {
    const { value, json } = readVersioned(this.pathOf(key), snapshotSchema, MANIFEST_DEFAULTS);
    if (value)
      await writeOwn(this.pathOf(key), JSON.stringify(withChange(json, value, { ...value, ...change })));
  }

  async remove(key: string): Promise<void> {
    await Promise.all([rm(this.pathOf(key), { force: true }), this.handoffs.remove(key)]);
  }

  /** Null if the store is full. */
  async put(bytes: Buffer): Promise<string | null> {
    const hash = sha256(bytes);
    const path = join(this.objects, hash);
    if (this.get(hash)) {
      // A fresh time keeps a prune in another process from taking it before our manifest lands.
      await utimes(path, new Date(), new Date());
      return hash;
    }
    if (!(await this.hasRoomFor(bytes.length))) return null;
    this.usedBytes = (this.usedBytes ?? 0) + bytes.length;
    await writeOwn(path, bytes);
    return hash;
  }

  async hasRoomFor(bytes: number): Promise<boolean> {
    return (this.usedBytes ?? (await this.measure())) + bytes <= this.limits.totalBytes;
  }

  /** Whether `get` would give these bytes. They are read again only once their file has changed. */
  holds(hash: string | null): boolean {
    const stats = hash && statOf(join(this.objects, hash));
    if (!stats) return false;
    const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    if (this.verified.get(hash) !== stamp && this.get(hash)) this.verified.set(hash, stamp);
    return this.verified.get(hash) === stamp;
  }

  canGive = ({ isKept, hash }: SnapshotFile): boolean => isKept && this.holds(hash);

  /** Null unless the bytes are there and still match their hash. */
  get(hash: string): Buffer | null {
    try {
      const bytes = readRegular(join(this.objects, hash), Infinity);
      return sha256(bytes) === hash ? bytes : null;
    } catch {
      return null;
    }
  }

  contentOf({ hash, isKept, mode }: SnapshotFile): Content | null {
    const bytes = hash && isKept ? this.get(hash) : null;
    return bytes && { mode, bytes };
  }

  async measure(): Promise<number> {
    let bytes = 0;
    for (const folder of [this.objects, this.manifests, this.handoffs.folder]) {
      for (const { name } of entriesOf(folder)) {
        bytes += statOf(join(folder, name))?.size ?? 0;
        await pace();
      }
    }
    return (this.usedBytes = bytes);
  }

  forgetSize(): void {
    this.usedBytes = null;
  }

  async clear(): Promise<void> {
    await rm(this.manifests, { recursive: true, force: true });
    await rm(this.folder, { recursive: true, force: true });
    this.forgetSize();
  }
}
