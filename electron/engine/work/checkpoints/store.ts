import { join } from 'node:path';
import { Database, IN_MEMORY } from '../../base/store/database';
import type { OnNotice } from '../../base/store/json-file';
import { DAY_MS } from '../../base/time';
import type { Checkpoint, CheckpointHeader, Snapshot } from '../../model/checkpoint';
import { Contents, type Packed } from './contents';
import { HandoffCopies } from './handoff-copies';
import { Pointers } from './pointers';
import { Sequels, STAKES } from './sequels';
import { UPGRADES } from './tables';

export const STORE_NAME = 'checkpoints.db';

export interface Limits {
  fileBytes: number;
  checkpointBytes: number;
  totalBytes: number;
  files: number;
}

export const LIMITS: Limits = {
  fileBytes: 10 << 20,
  checkpointBytes: 100 << 20,
  totalBytes: 1 << 30,
  files: 25_000,
};

/** A worktree whose checkpoints hold work that is, or may yet be, lost. */
export interface Guarded {
  root: string;
  repo: CheckpointHeader['repo'];
}

/** The days for which the store has been in use. A jump of the clock adds one at most. */
export interface Clock {
  day: number;
  at: number;
}

/** One jump of the clock adds a day to the store's own. */
const SLACK_DAYS = 1;

/** Both clocks must say that it is old. */
export const daysBetween = (then: Clock, now: Clock): number =>
  Math.min((now.at - then.at) / DAY_MS, now.day - then.day - SLACK_DAYS);

const UNFOLLOWED = 'SELECT root FROM checkpoints WHERE sequel IS NULL AND NOT isApart AND listed > 0';
const WITH_STAKE = 'SELECT root FROM checkpoints WHERE stake > 0 AND NOT isApart';
const IN_LINE = 'root = ? AND isApart = 0';

/** Checkpoints, what became of their files, and the handoffs that point at them. */
export class CheckpointStore {
  readonly db: Database;
  readonly contents: Contents;
  readonly pointers: Pointers;
  readonly sequels: Sequels;
  readonly handoffs: HandoffCopies;

  /** Without a folder it is kept in memory. */
  constructor(
    readonly folder: string | null,
    onNotice: OnNotice,
    readonly limits = LIMITS,
  ) {
    this.db = new Database(folder ? join(folder, STORE_NAME) : IN_MEMORY, UPGRADES, onNotice);
    this.contents = new Contents(this.db);
    this.pointers = new Pointers(this.db);
    this.sequels = new Sequels(this.db);
    this.handoffs = new HandoffCopies(this.db);
  }

  read(id: string): Checkpoint | null {
    const [row] = this.db.rows<{ header: string; pages: string }>(
      'SELECT header, pages FROM checkpoints WHERE id = ?',
      id,
    );
    if (!row) return null;
    const header = JSON.parse(row.header) as CheckpointHeader;
    const files = this.contents.list(JSON.parse(row.pages) as string[]);
    const unread = header.listed - files.length;
    return { ...header, files, ...(unread > 0 && { omitted: header.omitted + unread, omitsOwn: true }) };
  }

  /** The checkpoint that a handoff points at. */
  snapshot(key: string | null): Snapshot | null {
    const pointer = this.pointers.read(key);
    const checkpoint = pointer && this.read(pointer.checkpoint);
    if (!checkpoint) return null;
    const leftOut = new Set(pointer.leftOut);
    const files = checkpoint.files.filter(({ path }) => !leftOut.has(path));
    return { ...checkpoint, files, observation: pointer.observation };
  }

  withIdFrom = (prefix: string): CheckpointHeader[] =>
    this.headers('id >= ? AND id < ? LIMIT 2', prefix, `${prefix}g`);

  /** Newest first. */
  inWorktree = (root: string): CheckpointHeader[] => this.headers('root = ? ORDER BY place DESC', root);

  /** Oldest first. */
  inRepoAfter = (key: string, order: number): CheckpointHeader[] =>
    this.headers('repo = ? AND place > ? AND isApart = 0 ORDER BY place', key, order);

  /** The worktree's last one, or its last before that place in the order. */
  newest = (root: string, before = Number.MAX_VALUE): CheckpointHeader | undefined =>
    this.headers(`${IN_LINE} AND place < ? ORDER BY place DESC LIMIT 1`, root, before)[0];

  /** The worktree's checkpoints before that one, newest first, for as long as HEAD was at `commit`. */
  *earlierAt(commit: string | null, from: CheckpointHeader, most: number): Generator<CheckpointHeader> {
    for (let left = most, { order } = from; left > 0; left--) {
      const header = this.newest(from.root, order);
      if (header?.commit !== commit) return;
      yield header;
      order = header.order;
    }
  }

  next = ({ root, order }: Pick<CheckpointHeader, 'root' | 'order'>): CheckpointHeader | undefined =>
    this.headers(`${IN_LINE} AND place > ? ORDER BY place LIMIT 1`, root, order)[0];

  /** Oldest first. */
  withFingerprint = (root: string, fingerprint: string): CheckpointHeader[] =>
    this.headers(`${IN_LINE} AND instr(header, ?) ORDER BY place`, root, `"${fingerprint}"`);

  /** Oldest first, those that have not been compared with a later state. */
  unfollowed = (root: string): CheckpointHeader[] =>
    this.headers('root = ? AND sequel IS NULL AND NOT isApart ORDER BY place', root);

  /** Every worktree that has checkpoints. */
  worktrees = (): { root: string; repo: string }[] =>
    this.db.rows('SELECT DISTINCT root, repo FROM checkpoints');

  guarded(): Guarded[] {
    const newest = `SELECT header ->> 'repo' FROM checkpoints WHERE root = own.root AND isApart = 0
      ORDER BY place DESC LIMIT 1`;
    const sql = `SELECT root, (${newest}) AS repo FROM (${UNFOLLOWED} UNION ${WITH_STAKE}) AS own`;
    return this.db
      .rows<{ root: string; repo: string }>(sql)
      .map(({ root, repo }) => ({ root, repo: JSON.parse(repo) as Guarded['repo'] }));
  }

  /** False where all that the worktree has lost is settled, or only history. */
  isAtStake = (root: string): boolean =>
    this.db.rows(
      `${UNFOLLOWED} AND root = ?1 UNION ${WITH_STAKE} AND stake >= ${STAKES.kept} AND root = ?1`,
      root,
    ).length > 0;

  /** Changes with a new checkpoint there, and when the user settles a loss. */
  stampOf(root: string): string {
    const select = 'SELECT id, listed, settled FROM checkpoints WHERE root = ?1';
    const newest = `SELECT * FROM (${select} AND isApart = 0 ORDER BY place DESC LIMIT 1)`;
    const settled = ['stake > 0', 'isApart = 1'].map(
      (test) => `${select} AND ${test} AND settled IS NOT NULL`,
    );
    return JSON.stringify(this.db.rows([newest, ...settled].join(' UNION '), root));
  }

  /** For a reading that begins now. */
  nextOrder(): number {
    const [row] = this.db.rows<{ last: number | null }>('SELECT MAX(place) AS last FROM checkpoints');
    return Math.max(Date.now() + Math.random(), (row?.last ?? 0) + 1 + Math.random());
  }

  /** Adds it, or takes the place of the one with its id. */
  put({ files: wanted, ...rest }: Checkpoint, packed: Packed): Checkpoint {
    return this.db.write(() => {
      this.contents.add(packed);
      // Another process may have dropped what we took to be there.
      const files = this.contents.asStored(wanted);
      const header: CheckpointHeader = { ...rest, listed: files.length };
      const { id, order, root, repo, isApart = false, listed } = header;
      this.db.run(
        `INSERT INTO checkpoints (id, place, root, repo, isApart, listed, day, header, pages)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (id) DO UPDATE SET listed = excluded.listed, header = excluded.header, pages = excluded.pages`,
        ...[id, order, root, repo.key, Number(isApart), listed, this.tick().day],
        ...[JSON.stringify(header), JSON.stringify(this.contents.addList(files))],
      );
      return { ...header, files };
    });
  }

  note<T>(name: string): T | undefined {
    const [row] = this.db.rows<{ value: string }>('SELECT value FROM notes WHERE name = ?', name);
    return row && (JSON.parse(row.value) as T);
  }

  setNote(name: string, value: unknown): void {
    if (value === undefined) this.db.run('DELETE FROM notes WHERE name = ?', name);
    else this.db.run('INSERT OR REPLACE INTO notes VALUES (?, ?)', name, JSON.stringify(value));
  }

  /** The clock as it stands now. */
  clock(at = Date.now()): Clock {
    const last = this.note<Clock>('clock') ?? { day: 0, at };
    return { day: last.day + Math.min(Math.max(at - last.at, 0) / DAY_MS, 1), at };
  }

  /** Infinite for one that is gone. */
  daysSince(id: string | undefined): number {
    const [then] = this.db.rows<Clock>(
      "SELECT day, header ->> 'at' AS at FROM checkpoints WHERE id = ?",
      id ?? '',
    );
    return then ? daysBetween(then, this.clock()) : Infinity;
  }

  tick(at = Date.now()): Clock {
    const clock = this.clock(at);
    this.setNote('clock', clock);
    return clock;
  }

  /** What the checkpoints take on disk. */
  get bytes(): number {
    return this.db.rows('SELECT 1 FROM checkpoints LIMIT 1').length > 0 ? this.db.bytes : 0;
  }

  clear(): void {
    this.db.write(() => {
      for (const table of ['contents', 'checkpoints', 'pointers', 'copies', 'texts', 'notes'])
        this.db.run(`DELETE FROM ${table}`);
    });
  }

  private headers(where: string, ...values: (string | number)[]): CheckpointHeader[] {
    return this.db
      .rows<{ header: string }>(`SELECT header FROM checkpoints WHERE ${where}`, ...values)
      .map(({ header }) => JSON.parse(header) as CheckpointHeader);
  }
}
