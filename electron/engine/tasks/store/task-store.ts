// Tasks, their revisions and the texts of those, in the checkpoints' store.
import { inflateRawSync } from 'node:zlib';
import { orNull } from '../../base/files';
import type { Database } from '../../base/store/database';
import { splitMark, type Mark, type Revision, type TaskMark } from '../../model/task';
import { pack } from '../../work/checkpoints/contents';

/** By the path that each had. */
export type HandoffTexts = Map<string, Buffer>;

/** What a narrow scope needs: the tasks of these files, and those that were checked in these folders. */
export interface Selection {
  files: string[];
  folders: string[];
}

export interface StoredTasks {
  /** Goes up with every change to a task or a revision. */
  edition: number;
  revisions: ReadonlyMap<string, Revision>;
  marks: ReadonlyMap<string, TaskMark>;
}

/** Of one task. Older revisions keep their titles and times. */
const MAX_TEXTS = 100;

const EDITION = 'SELECT MAX(edition) AS last FROM revisions UNION ALL SELECT MAX(edition) FROM tasks';
const SELECTED = `task IN (SELECT task FROM revisions
  WHERE file IN (SELECT value FROM json_each(?)) OR folder IN (SELECT value FROM json_each(?)))`;

export class TaskStore {
  /** No revision is ever deleted, so the next reading of them all takes only those that have changed. */
  private whole = { edition: 0, revisions: new Map<string, Revision>() };

  constructor(readonly db: Database) {}

  get edition(): number {
    return Math.max(0, ...this.db.rows<{ last: number | null }>(EDITION).map(({ last }) => last ?? 0));
  }

  load(selection: Selection | null): StoredTasks {
    const { edition } = this;
    const rows = this.db.rows<{ id: string; mark: string }>('SELECT id, mark FROM tasks');
    const marks = new Map(rows.map(({ id, mark }) => [id, JSON.parse(mark) as TaskMark]));
    if (!selection) return { edition, marks, revisions: this.all(edition) };
    const selected = this.where(SELECTED, JSON.stringify(selection.files), JSON.stringify(selection.folders));
    return { edition, marks, revisions: new Map(selected.map((each) => [each.key, each])) };
  }

  folders = (): string[] =>
    this.db
      .rows<{ folder: string }>('SELECT DISTINCT folder FROM revisions WHERE folder IS NOT NULL')
      .map(({ folder }) => folder);

  foldersNamedFromOutside = (): string[] =>
    [...this.all(this.edition).values()].flatMap(({ foundIn, named, gone, isPassing }) =>
      (foundIn === 'home' || foundIn === 'temp') && !isPassing && (!gone || gone.how === 'parked')
        ? (named ?? [])
        : [],
    );

  revision = (key: string): Revision | undefined => this.where('key = ?', key)[0];

  /** These two give the oldest first. */
  ofTask = (task: string): Revision[] => this.where('task = ?', task).sort(byOrder);

  ofFile = (file: string): Revision[] => this.where('file = ?', file).sort(byOrder);

  restored = (): Revision[] => this.where('isRestored');

  withSnapshot = (key: string): Revision[] => this.where('snapshot = ?', key);

  /** Null where the user has said nothing of it. */
  markOf(task: string): TaskMark | null {
    const [row] = this.db.rows<{ mark: string }>('SELECT mark FROM tasks WHERE id = ?', task);
    return row ? (JSON.parse(row.mark) as TaskMark) : null;
  }

  /** Those that have one of these ids, here or on another machine. */
  knownAs = (ids: string[]): string[] =>
    this.db
      .rows<{ id: string }>(
        `SELECT task AS id FROM revisions WHERE task IN (SELECT value FROM json_each(?1))
         UNION SELECT tasks.id FROM tasks, json_each(mark, '$.origins.ids') AS other
         WHERE other.value IN (SELECT value FROM json_each(?1))`,
        JSON.stringify(ids),
      )
      .map(({ id }) => id);

  /** In one transaction. A null mark removes the task's. */
  save(revisions: Revision[], marks: Iterable<[string, TaskMark | null]> = []): void {
    this.db.write(() => {
      const edition = Math.max(this.edition + 1, Date.now());
      for (const revision of revisions) {
        const { key, task, file, checkedIn, snapshot, mark } = revision;
        this.db.run(
          'INSERT OR REPLACE INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
          ...[
            key,
            task,
            file,
            checkedIn,
            snapshot,
            Number(Boolean(mark.restored)),
            JSON.stringify(revision),
            edition,
          ],
        );
      }
      for (const [id, mark] of marks)
        if (mark)
          this.db.run('INSERT OR REPLACE INTO tasks VALUES (?, ?, ?)', id, JSON.stringify(mark), edition);
        else this.db.run('DELETE FROM tasks WHERE id = ?', id);
    });
  }

  /** Changes what is stored now, so that nobody's write is lost. */
  change(key: string, change: (revision: Revision) => Partial<Revision>): void {
    this.db.write(() => {
      const revision = this.revision(key);
      if (revision) this.save([{ ...revision, ...change(revision) }]);
    });
  }

  /** Each part of the change goes to the task or to the revision. */
  mark(key: string, change: (mark: Mark) => Mark): void {
    this.db.write(() => {
      const revision = this.revision(key);
      if (!revision) return;
      const before = this.markOf(revision.task);
      const { ofTask, own } = splitMark(change({ ...before, ...revision.mark }));
      // A superseded revision may still hold a note or answers from format 1.
      const rest = Object.fromEntries(Object.entries(revision.mark).filter(([name]) => !(name in ofTask)));
      this.save([{ ...revision, mark: { ...rest, ...own } }], [[revision.task, { ...before, ...ofTask }]]);
    });
  }

  /** In the order in which they were read. Empty where none were kept. */
  textsOf(key: string): HandoffTexts {
    const sql = 'SELECT path, bytes FROM texts WHERE revision = ? ORDER BY rowid';
    const rows = this.db.rows<{ path: string; bytes: ArrayBuffer }>(sql, key);
    return (
      orNull(() => new Map(rows.map(({ path, bytes }) => [path, inflateRawSync(bytes)]))) ??
      new Map<string, Buffer>()
    );
  }

  get hasTexts(): boolean {
    return this.db.rows('SELECT 1 FROM texts LIMIT 1').length > 0;
  }

  withoutTexts = (keys: string[]): string[] =>
    this.db
      .rows<{ value: string }>(
        'SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM texts WHERE revision = value)',
        JSON.stringify(keys),
      )
      .map(({ value }) => value);

  addTexts({ key, task }: Revision, texts: HandoffTexts): void {
    for (const [path, bytes] of texts)
      this.db.run('INSERT OR IGNORE INTO texts VALUES (?, ?, ?)', key, path, pack(bytes));
    this.db.run(
      `DELETE FROM texts WHERE revision IN (SELECT key FROM revisions WHERE task = ?
       ORDER BY revision ->> 'order' DESC LIMIT -1 OFFSET ${MAX_TEXTS})`,
      task,
    );
  }

  dropTexts(task: string): void {
    this.db.run('DELETE FROM texts WHERE revision IN (SELECT key FROM revisions WHERE task = ?)', task);
  }

  private all(edition: number): Map<string, Revision> {
    const [row] = this.db.rows<{ total: number }>('SELECT COUNT(*) AS total FROM revisions');
    // The user may have deleted the store.
    if ((row?.total ?? 0) < this.whole.revisions.size) this.whole = { edition: 0, revisions: new Map() };
    const changed = this.where('edition > ?', this.whole.edition);
    const revisions = changed.length > 0 ? new Map(this.whole.revisions) : this.whole.revisions;
    for (const revision of changed) revisions.set(revision.key, revision);
    this.whole = { edition, revisions };
    return revisions;
  }

  private where(test: string, ...values: (string | number)[]): Revision[] {
    return this.db
      .rows<{ revision: string }>(`SELECT revision FROM revisions WHERE ${test}`, ...values)
      .map(({ revision }) => JSON.parse(revision) as Revision);
  }
}

export const byOrder = (a: Revision, b: Revision): number => a.order - b.order || (a.key < b.key ? -1 : 1);
