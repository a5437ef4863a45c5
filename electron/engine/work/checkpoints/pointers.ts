import type { Database } from '../../base/store/database';
import type { Pointer } from '../../model/checkpoint';
import type { Clock } from './store';

/** Which checkpoint each handoff points at, by the key of its baseline. */
export class Pointers {
  constructor(private readonly db: Database) {}

  read(key: string | null): Pointer | null {
    const [row] = key
      ? this.db.rows<{ pointer: string }>('SELECT pointer FROM pointers WHERE key = ?', key)
      : [];
    return row ? (JSON.parse(row.pointer) as Pointer) : null;
  }

  /** Whether any of them points at one. */
  has = (...keys: (string | null)[]): boolean =>
    this.db.rows('SELECT 1 FROM pointers WHERE key IN (SELECT value FROM json_each(?))', JSON.stringify(keys))
      .length > 0;

  isNeeded = (key: string | null): boolean =>
    this.db.rows('SELECT 1 FROM pointers WHERE key = ? AND unneededSince IS NULL', key).length > 0;

  /** All, or those into these repos. `unneededSince` says since when its handoff has been seen done or gone. */
  all(repos: string[] | null = null): { key: string; pointer: Pointer; unneededSince: Clock | null }[] {
    const sql = `SELECT * FROM pointers WHERE ?1 IS NULL
      OR checkpoint IN (SELECT id FROM checkpoints WHERE repo IN (SELECT value FROM json_each(?1)))`;
    return this.db
      .rows<{ key: string; pointer: string; unneededSince: string | null }>(
        sql,
        repos && JSON.stringify(repos),
      )
      .map(({ key, pointer, unneededSince }) => ({
        key,
        pointer: JSON.parse(pointer) as Pointer,
        unneededSince: JSON.parse(unneededSince ?? 'null') as Clock | null,
      }));
  }

  set(key: string, pointer: Pointer): void {
    this.db.run(
      'INSERT OR REPLACE INTO pointers VALUES (?, ?, ?, NULL)',
      key,
      pointer.checkpoint,
      JSON.stringify(pointer),
    );
  }

  setUnneededSince(key: string, since: Clock | null): void {
    this.db.run('UPDATE pointers SET unneededSince = ? WHERE key = ?', since && JSON.stringify(since), key);
  }

  remove = (key: string): void => void this.db.run('DELETE FROM pointers WHERE key = ?', key);
}
