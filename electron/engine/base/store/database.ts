// Our SQLite file. It keeps the rollback journal: unlike a write-ahead log, that can be read on a full disk and on a
// network drive, and holds no lock between transactions.
import { closeSync, mkdirSync, openSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Database as Connection, Statement } from 'libsql';
import { upsert } from '../../../../shared/memo';
import { causeOf, errorCode } from '../../../common/errors';
import { orNull, statOf } from '../files';
import type { OnNotice } from './json-file';
import { NotSavedError } from './write';

type Value = string | number | Buffer | null;

export const IN_MEMORY = ':memory:';
const DEFAULT_WAIT_MS = 15_000;

const CAUSES: [code: RegExp, cause: string][] = [
  [/FULL/, 'the disk is full'],
  [/BUSY|LOCKED/, 'another process has locked it'],
  [/READONLY|CANTOPEN|PERM/, 'permission was denied, or the disk is full or read-only'],
  [/IOERR/, 'the disk failed or is full'],
];

function plainly(error: unknown): unknown {
  const cause = CAUSES.find(
    ([code]) => errorCode(error)?.startsWith('SQLITE') && code.test(errorCode(error) ?? ''),
  );
  return cause ? new Error(cause[1], { cause: error }) : error;
}

/** Opened on first use, and made only by a write. */
export class Database {
  /** How long to wait for another process's transaction. */
  waitMs = DEFAULT_WAIT_MS;
  private open: {
    db: Connection;
    inode: number | undefined;
    statements: Map<string, Statement>;
  } | null = null;
  private isWriting = false;

  /** Each of `upgrades` runs once, in order. Only add to them. */
  constructor(
    readonly path: string,
    private readonly upgrades: string[],
    private readonly onNotice: OnNotice,
  ) {}

  /** Outside a write, a store that cannot be read gives a notice and no rows, so that it hides no handoff. */
  rows<Row>(sql: string, ...values: Value[]): Row[] {
    if (this.isWriting) return this.statement(sql).all(values) as Row[];
    try {
      return this.connect({ creates: false }) ? (this.statement(sql).all(values) as Row[]) : [];
    } catch (error) {
      if (!this.setAsideIfDamaged(error))
        this.onNotice(`${this.path} cannot be read: ${causeOf(plainly(error))}.`);
      return [];
    }
  }

  /** Returns how many rows it changed. */
  run(sql: string, ...values: Value[]): number {
    return this.write(() => this.statement(sql).run(values).changes);
  }

  /** All of `work`, or none of it. */
  write<T>(work: () => T): T {
    if (this.isWriting) return work();
    try {
      this.connect({ creates: true });
      return this.inTransaction(work);
    } catch (error) {
      if (this.setAsideIfDamaged(error)) return this.write(work);
      throw new NotSavedError(this.path, plainly(error));
    }
  }

  get bytes(): number {
    return statOf(this.path)?.size ?? 0;
  }

  private inTransaction<T>(work: () => T): T {
    const db = this.open?.db;
    db?.exec('BEGIN IMMEDIATE');
    this.isWriting = true;
    try {
      const result = work();
      db?.exec('COMMIT');
      return result;
    } finally {
      this.isWriting = false;
      if (db?.inTransaction) db.exec('ROLLBACK');
    }
  }

  private statement(sql: string): Statement {
    if (!this.open) throw new Error('the store is not open');
    const { db, statements } = this.open;
    return upsert(statements, sql, () => db.prepare(sql));
  }

  /** Returns whether there is a store. The user may have deleted the one that was open. */
  private connect({ creates }: { creates: boolean }): boolean {
    const isFile = this.path !== IN_MEMORY;
    if (isFile && creates && !statOf(this.path)) {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      // SQLite would let everyone read it.
      closeSync(openSync(this.path, 'a', 0o600));
    }
    const inode = isFile ? statOf(this.path)?.ino : 0;
    if (this.open && this.open.inode === inode) return true;
    this.close();
    if (inode === undefined || (!isFile && !creates)) return false;

    const db = new (require('libsql') as new (path: string) => Connection)(this.path);
    this.open = { db, inode, statements: new Map() };
    try {
      // Deleted work and handoffs must not stay readable in the file's free space.
      db.exec(`PRAGMA busy_timeout = ${Math.ceil(this.waitMs)}; PRAGMA secure_delete = ON`);
      const version = this.version();
      // A first write that failed leaves an empty file.
      if (version === 0 && !creates) this.close();
      else if (version < this.upgrades.length) this.upgrade(db);
    } catch (error) {
      this.close();
      throw error;
    }
    return this.open !== null;
  }

  private version(): number {
    const [row] = this.statement('PRAGMA user_version').all([]) as { user_version: number }[];
    const version = row?.user_version ?? 0;
    if (version > this.upgrades.length)
      throw new Error('it is from a newer Handoff Desk, so it is left as it is. Update the app to use it');
    return version;
  }

  private upgrade(db: Connection): void {
    // What is deleted then leaves the file, which shrinks.
    db.exec('PRAGMA auto_vacuum = FULL');
    this.inTransaction(() => {
      for (const sql of this.upgrades.slice(this.version())) db.exec(sql);
      db.exec(`PRAGMA user_version = ${this.upgrades.length}`);
    });
  }

  private setAsideIfDamaged(error: unknown): boolean {
    if (!/^SQLITE_(NOTADB|CORRUPT)/.test(errorCode(error) ?? '') || !this.bytes) return false;
    const aside = this.path.replace(/\.db$/, `.corrupt-${Date.now()}-${process.pid}.db`);
    this.close();
    if (!orNull(() => (renameSync(this.path, aside), true))) return false;
    this.onNotice(`${this.path} was damaged, and has been renamed to ${aside}.`);
    return true;
  }

  private close(): void {
    this.open?.db.close();
    this.open = null;
  }
}
