// What was worked out from files and commits, so that the next run need not. Each value says what it came from, and
// none is a verdict. Losing it costs time and nothing else, so no failure here is an error.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIGEST_CHARS, shortDigest } from '../digest';
import { entriesOf, orNull, statOf } from '../files';
import { pace } from '../pace';
import { DAY_MS } from '../time';
import { Database } from './database';

const UPGRADES = ['CREATE TABLE cache (key TEXT PRIMARY KEY, value TEXT NOT NULL)'];
const ROWS_AT_ONCE = 500;
const WAIT_MS = 200;
const CACHE_FILE = /\.db(-journal)?$|^handoffs\./;

/** Another build may work things out differently, and times without a zone are read as local. */
function fileName(): string {
  const zone = [0, 6].map((month) => new Date(2026, month).getTimezoneOffset());
  return `${shortDigest(process.env.HANDOFF_DESK_BUILD ?? `${process.pid}`, zone.join())}.db`;
}

export class Cache {
  private readonly db: Database;
  private readonly folder: string;
  /** Each text is made when it is written. Null removes the key. */
  private readonly unsaved = new Map<string, () => string | null>();

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, 'cache');
    this.db = new Database(join(this.folder, fileName()), UPGRADES, () => undefined);
    this.db.waitMs = WAIT_MS;
  }

  text(key: string): string | null {
    const unsaved = this.unsaved.get(key);
    if (unsaved) return unsaved();
    return unsealed(this.db.rows<{ value: string }>('SELECT value FROM cache WHERE key = ?', key)[0]?.value);
  }

  json = <T>(key: string): T | null => parsed<T>(this.text(key));

  /** The saved values of all keys that start with `prefix`, each with the rest of its key. */
  async *allUnder<T>(prefix: string): AsyncGenerator<[string, T][]> {
    const sql = `SELECT key, value FROM cache WHERE key > ? AND key < ? ORDER BY key LIMIT ${ROWS_AT_ONCE}`;
    for (let after: string | undefined = prefix; after; await pace()) {
      const rows: { key: string; value: string }[] = this.db.rows(sql, after, endOf(prefix));
      yield rows.flatMap(({ key, value }): [string, T][] => {
        const item = parsed<T>(unsealed(value));
        return item ? [[key.slice(prefix.length), item]] : [];
      });
      after = rows[ROWS_AT_ONCE - 1]?.key;
    }
  }

  set(key: string, text: () => string | null): void {
    this.unsaved.set(key, text);
  }

  setJson(key: string, value: unknown): void {
    const text = JSON.stringify(value);
    if (text !== this.text(key)) this.set(key, () => text);
  }

  /** Those that start with `prefix`. */
  keys(prefix: string): string[] {
    const sql = 'SELECT json_group_array(key) AS keys FROM cache WHERE key > ? AND key < ?';
    const [row] = this.db.rows<{ keys: string }>(sql, prefix, endOf(prefix));
    return [...(parsed<string[]>(row?.keys) ?? []), ...this.unsaved.keys()].filter((key) =>
      key.startsWith(prefix),
    );
  }

  /** Removes the keys that start with `prefix` and do not go on with one of `kept`. */
  keepOnly(prefix: string, kept: Set<string>): void {
    for (const key of this.keys(prefix)) if (!kept.has(key.slice(prefix.length))) this.set(key, () => null);
  }

  async save(): Promise<void> {
    while (this.unsaved.size > 0) {
      const some = [...this.unsaved].slice(0, ROWS_AT_ONCE);
      for (const [key] of some) this.unsaved.delete(key);
      orNull(() => this.write(some));
      await pace();
    }
  }

  private write(rows: [string, () => string | null][]): void {
    const { db } = this;
    if (db.bytes === 0) this.prepareFolder();
    db.write(() => {
      for (const [key, textOf] of rows) {
        const text = textOf();
        if (text === null) db.run('DELETE FROM cache WHERE key = ?', key);
        else db.run('INSERT OR REPLACE INTO cache VALUES (?, ?)', key, shortDigest(text) + text);
      }
    });
  }

  private prepareFolder(): void {
    const { folder } = this;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // The data folder may lie in a repo, where each save would be drift.
    writeFileSync(join(folder, '.gitignore'), '*\n', { mode: 0o600 });
    // Another build may still be in use, as when the app and the command line were installed apart.
    for (const path of entriesOf(folder).flatMap(({ name }) =>
      CACHE_FILE.test(name) ? join(folder, name) : [],
    ))
      if (Date.now() - (statOf(path)?.mtimeMs ?? 0) > DAY_MS) rmSync(path, { force: true });
  }
}

const parsed = <T>(text: string | null | undefined): T | null =>
  orNull(() => JSON.parse(text ?? 'null') as T);

/** SQLite does not notice damage inside a value, so each starts with its digest. */
function unsealed(value = ''): string | null {
  const text = value.slice(DIGEST_CHARS);
  return value.startsWith(shortDigest(text)) ? text : null;
}

const endOf = (prefix: string): string => `${prefix}\u{10ffff}`;
