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

  /** Null unless the bytes are there and still match their hash. */
  get(hash: string): Buffer | null {
    const [row] = this.db.rows<{ bytes: ArrayBuffer }>('SELECT bytes FROM contents WHERE hash = ?', hash);
    const bytes = row && orNull(() => inflateRawSync(row.bytes));
    if (bytes && sha256(bytes) === hash) return bytes;
    // The next checkpoint then stores them again.
    if (row) orNull(() => this.db.run('DELETE FROM contents WHERE hash = ?', hash));
    return null;
  }

  of({ hash, isKept, mode }: KeptFile): Content | null {
    const bytes = hash && isKept ? this.get(hash) : null;
    return bytes && { mode, bytes };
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
    for (const hash of files.flatMap(hashesIn))
      if (!this.verified.has(hash) && this.get(hash)) this.verified.add(hash);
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
