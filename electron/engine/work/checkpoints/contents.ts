// Bytes in the store: each once, by its SHA-256, and compressed. A checkpoint's list of files is such bytes too.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { sha256 } from '../../base/digest';
import { orNull } from '../../base/files';
import type { Database } from '../../base/store/database';
import type { KeptFile } from '../../model/checkpoint';
import type { Content } from '../../repo/objects';

const LARGE_BYTES = 1 << 20;
/** A page ends after one path in this many, chosen by the path alone. So an edit rewrites one page of a long list. */
const PATHS_PER_PAGE = 64;
const MAX_CACHED_PAGES = 2000;
const READ_AT_ONCE = 50;

/** By hash, compressed and ready to be stored. */
export type Packed = Map<string, Buffer>;

export const pack = (bytes: Buffer): Buffer =>
  deflateRawSync(bytes, bytes.length > LARGE_BYTES ? { level: 1 } : {});

const hashesIn = ({ isKept, hash, patch }: KeptFile): string[] =>
  [isKept && hash, patch].flatMap((each) => each || []);

export class Contents {
  private readonly pages = new Map<string, KeptFile[]>();

  private readonly verified = new Set<string>();

  constructor(private readonly db: Database) {}

  /** Those that are there and still match their hash. One query for many costs far less than one for each. */
  private getAll(hashes: string[]): Map<string, Buffer> {
    const sql = 'SELECT hash, bytes FROM contents WHERE hash IN (SELECT value FROM json_each(?))';
    const all = new Map<string, Buffer>();
    for (const { hash, bytes } of this.db.rows<{ hash: string; bytes: ArrayBuffer }>(
      sql,
      JSON.stringify(hashes),
    )) {
      const plain = orNull(() => inflateRawSync(bytes));
      if (plain && sha256(plain) === hash) all.set(hash, plain);
      // The next checkpoint then stores them again.
      else orNull(() => this.db.run('DELETE FROM contents WHERE hash = ?', hash));
    }
    for (const hash of all.keys()) this.verified.add(hash);
    return all;
  }

  get = (hash: string): Buffer | null => this.getAll([hash]).get(hash) ?? null;

  patchOf = ({ patch }: KeptFile): Buffer | null => (patch ? this.get(patch) : null);

  of = (file: KeptFile): Content | null => [...this.ofEach([file])][0]?.[1] ?? null;

  *ofEach(files: KeptFile[]): Generator<[KeptFile, Content | null]> {
    for (let start = 0; start < files.length; start += READ_AT_ONCE) {
      const some = files.slice(start, start + READ_AT_ONCE);
      const all = this.getAll(some.flatMap(({ hash, isKept }) => (isKept && hash) || []));
      for (const file of some) {
        const bytes = file.isKept && all.get(file.hash ?? '');
        yield [file, bytes ? { mode: file.mode, bytes } : null];
      }
    }
  }

  /** The files, as far as their contents and patches are still there. */
  asStored(files: KeptFile[]): KeptFile[] {
    const hashes = JSON.stringify(files.flatMap(hashesIn));
    const sql = 'SELECT hash FROM contents WHERE hash IN (SELECT value FROM json_each(?))';
    const stored = new Set(this.db.rows<{ hash: string }>(sql, hashes).map(({ hash }) => hash));
    return files.map((file) => {
      if (hashesIn(file).every((hash) => stored.has(hash))) return file;
      const isKept = file.isKept && stored.has(file.hash ?? '');
      return { ...file, isKept, patch: undefined, stamp: undefined };
    });
  }

  /** The same, once each has been read back. That is done once in a run. */
  asReadable(files: KeptFile[]): KeptFile[] {
    const unread = files.flatMap(hashesIn).filter((hash) => !this.verified.has(hash));
    while (unread.length > 0) this.getAll(unread.splice(-READ_AT_ONCE));
    return this.asStored(files);
  }

  /** Over any that are there, which may be damaged. */
  add(packed: Packed): void {
    for (const [hash, bytes] of packed)
      this.db.run('INSERT OR REPLACE INTO contents VALUES (?, ?)', hash, bytes);
  }

  /** Gives the hashes of its pages. */
  addList(files: KeptFile[]): string[] {
    const pages: KeptFile[][] = [[]];
    for (const file of files) {
      pages.at(-1)?.push(file);
      if (parseInt(sha256(file.path).slice(0, 4), 16) % PATHS_PER_PAGE === 0) pages.push([]);
    }
    return pages
      .filter((page) => page.length > 0)
      .map((page) => {
        const bytes = Buffer.from(JSON.stringify(page));
        const hash = sha256(bytes);
        if (this.db.rows('SELECT 1 FROM contents WHERE hash = ?', hash).length === 0)
          this.add(new Map([[hash, pack(bytes)]]));
        return hash;
      });
  }

  /** Without the files of a page that is damaged. */
  list(pages: string[]): KeptFile[] {
    if (this.pages.size > MAX_CACHED_PAGES) this.pages.clear();
    return pages.flatMap((hash) => {
      const page =
        this.pages.get(hash) ?? (JSON.parse(this.get(hash)?.toString() ?? 'null') as KeptFile[] | null);
      if (page) this.pages.set(hash, page);
      return page ?? [];
    });
  }

  /** Drops all that is not among `pages`, or named by one. */
  sweep(pages: Iterable<string>): void {
    const named = new Set(pages);
    for (const page of [...named]) for (const hash of this.list([page]).flatMap(hashesIn)) named.add(hash);
    this.db.run(
      'DELETE FROM contents WHERE hash NOT IN (SELECT value FROM json_each(?))',
      JSON.stringify([...named]),
    );
  }
}
