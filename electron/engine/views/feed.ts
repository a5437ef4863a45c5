import type { Row, RowUpdate } from '../../../shared/views';
import type { Desk } from '../desk/desk';
import { batched, coalesce } from '../../common/timing';
import { pace } from '../system/pace';
import type { Entry } from '../tasks/entry';
import { hasRow, rowOf } from './row';

const ROWS_PER_UPDATE = 400;
const GATHER_MS = 16;
const ROWS_PER_GATHER_MS = 70;

function isSameRow(a: Row, b: Row | undefined): boolean {
  return (Object.keys(a) as (keyof Row)[]).every((key) =>
    key === 'repo' ? a.repo?.key === b?.repo?.key : a[key] === b?.[key],
  );
}

/** Turns the desk's events into updates that hold only the rows that changed. */
export class RowFeed {
  readonly rows = new Map<string, Row>();
  private dirty = new Set<string>();
  private owesAll = false;

  constructor(
    private readonly desk: Desk,
    private readonly send: (update: RowUpdate) => void,
  ) {
    // Each update makes the page sort its list, so a longer list gets fewer.
    const flushSoon = batched(
      () => void this.flush(),
      () => Math.max(GATHER_MS, this.rows.size / ROWS_PER_GATHER_MS),
    );
    const onChange = (ids: string[]): void => {
      for (const id of ids) this.dirty.add(id);
      flushSoon();
    };
    desk.on('entries', onChange).on('checked', onChange).on('agents', onChange);
  }

  /** For a new subscriber. It gets an update even if there are no rows. */
  resend(): Promise<void> {
    this.owesAll = true;
    return this.flush();
  }

  private rowFor(entry: Entry): Row | null {
    const check = this.desk.checker.resultFor(entry);
    return hasRow(entry, check) ? rowOf(this.desk, entry, check) : null;
  }

  readonly flush = coalesce(async () => {
    const { catalog } = this.desk;
    const { dirty, owesAll: isWhole } = this;
    this.dirty = new Set();
    this.owesAll = false;
    const removed: string[] = [];
    let rows: Row[] = [];
    let mustEnd = isWhole;
    for (const id of isWhole ? new Set([...this.rows.keys(), ...dirty]) : dirty) {
      const entry = catalog.entries.get(id);
      const last = this.rows.get(id);
      const row = entry && (dirty.has(id) ? this.rowFor(entry) : last);
      if (!row) {
        if (this.rows.delete(id)) removed.push(id);
      } else if (isWhole || !isSameRow(row, last)) {
        this.rows.set(id, row);
        rows.push(row);
      }
      if (rows.length === ROWS_PER_UPDATE) {
        this.send({ rows, removed: [], isLast: false, isWhole });
        rows = [];
        mustEnd = true;
      }
      const pause = pace();
      if (pause) await pause;
    }
    if (mustEnd || rows.length + removed.length > 0) this.send({ rows, removed, isLast: true, isWhole });
  });
}
