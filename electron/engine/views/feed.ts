import type { Row, RowUpdate, Summary } from '../../../shared/rows';
import { isLive } from '../../../shared/tiers';
import { batched, coalesce } from '../../common/timing';
import { pace } from '../base/pace';
import type { Desk } from '../desk/desk';
import type { Entry } from '../tasks/entry';
import { hasRow, rowOf } from './row';

const ROWS_PER_UPDATE = 150;
const GATHER_MS = 4;
const ROWS_PER_GATHER_MS = 70;
/** A timer stands still while the machine sleeps, so the clock is read this often. */
const MAX_SNOOZE_WAIT_MS = 30_000;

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
  private hasScanned = false;
  private toldOfScan = false;
  private wakeTimer: NodeJS.Timeout | undefined;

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
    desk.on('entries', () => (this.hasScanned = desk.catalog.hasScanned));
    desk.on('entries', onChange).on('checked', onChange).on('agents', onChange);
  }

  /** For a new subscriber. It gets an update even if there are no rows. */
  resend(): Promise<void> {
    this.owesAll = true;
    return this.flush();
  }

  private rowFor(entry: Entry): Row | null {
    const check = this.desk.results.of(entry);
    return hasRow(entry, check) ? rowOf(this.desk, entry, check) : null;
  }

  /** Has each snoozed row made again when its time has come. */
  private awaitSnoozes(): void {
    clearTimeout(this.wakeTimer);
    const snoozed = [...this.rows.values()].filter(({ snoozedUntil }) => snoozedUntil);
    if (snoozed.length === 0) return;
    const wait = snoozed.reduce(
      (least, { snoozedUntil }) => Math.min(least, Date.parse(snoozedUntil ?? '') - Date.now()),
      MAX_SNOOZE_WAIT_MS,
    );
    this.wakeTimer = setTimeout(
      () => {
        for (const { id } of snoozed) this.dirty.add(id);
        void this.flush();
      },
      Math.max(wait, 0),
    ).unref();
  }

  readonly flush = coalesce(async () => {
    const { catalog } = this.desk;
    const { dirty, owesAll: isWhole, hasScanned } = this;
    this.dirty = new Set();
    this.owesAll = false;
    const removed: string[] = [];
    let rows: Row[] = [];
    let mustEnd = isWhole || hasScanned !== this.toldOfScan;
    this.toldOfScan = hasScanned;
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
        this.send({ rows, removed: [], isLast: false, isWhole, hasScanned });
        rows = [];
        mustEnd = true;
      }
      const pause = pace();
      if (pause) await pause;
    }
    if (mustEnd || rows.length + removed.length > 0)
      this.send({ rows, removed, isLast: true, isWhole, hasScanned });
    this.awaitSnoozes();
  });
}

const RECENT_HANDOFFS = 8;

export function summaryOf(rows: Iterable<Row>): Summary {
  const open = [...rows].filter((row) => isLive(row, Date.now()));
  const recent = open.filter(({ hasPrompt }) => hasPrompt).sort((a, b) => (a.time < b.time ? 1 : -1));
  return { open: open.length, recent: recent.slice(0, RECENT_HANDOFFS) };
}
