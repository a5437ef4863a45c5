// What became of each checkpoint's files, how much is at stake in it, and what the user has done about a loss.
import type { Settlement } from '../../../../shared/handoff';
import type { Database } from '../../base/store/database';
import type { CheckpointHeader } from '../../model/checkpoint';
import type { Sequel, Settled } from '../../model/work';

/**
 * What only this checkpoint has: nothing that we know of; work that was removed, and is settled or only history; the
 * same of an open task; or work that is lost or may yet be. The last two are never dropped.
 */
export const STAKES = { none: 0, removed: 1, kept: 2, held: 3 } as const;
export type Stake = keyof typeof STAKES;

export class Sequels {
  constructor(private readonly db: Database) {}

  /** Oldest first, each with what became of it. `from` is a place in the order. */
  inWorktree(
    root: string,
    which: 'at-stake' | { from: number },
  ): { before: CheckpointHeader; sequel: Sequel; stake: number }[] {
    const select = 'SELECT header, sequel, stake FROM checkpoints WHERE root = ? AND sequel IS NOT NULL';
    type Row = { header: string; sequel: string; stake: number };
    const rows =
      which === 'at-stake'
        ? this.db.rows<Row>(`${select} AND stake > 0 ORDER BY place`, root)
        : this.db.rows<Row>(`${select} AND place >= ? ORDER BY place`, root, which.from);
    return rows.map((row) => ({
      before: JSON.parse(row.header) as CheckpointHeader,
      sequel: JSON.parse(row.sequel) as Sequel,
      stake: row.stake,
    }));
  }

  of(id: string): Sequel | null {
    const [row] = this.db.rows<{ sequel: string | null }>('SELECT sequel FROM checkpoints WHERE id = ?', id);
    return JSON.parse(row?.sequel ?? 'null') as Sequel | null;
  }

  /** Work that no later checkpoint or commit has is held, until a check has seen whose it is. */
  set(id: string, sequel: Sequel): void {
    const stake = STAKES[sequel.departures.some(({ found }) => found) ? 'held' : 'none'];
    this.db.run(
      'UPDATE checkpoints SET sequel = ?, stake = ? WHERE id = ?',
      JSON.stringify(sequel),
      stake,
      id,
    );
  }

  setStake(id: string, stake: Stake): void {
    if (this.db.rows('SELECT 1 FROM checkpoints WHERE id = ? AND stake != ?', id, STAKES[stake]).length > 0)
      this.db.run('UPDATE checkpoints SET stake = ? WHERE id = ?', STAKES[stake], id);
  }

  settledOf(id: string): Settled {
    const [row] = this.db.rows<{ settled: string | null }>(
      'SELECT settled FROM checkpoints WHERE id = ?',
      id,
    );
    return JSON.parse(row?.settled ?? '{}') as Settled;
  }

  /** Notes that the user has dealt with the loss of these paths. */
  settle(id: string, how: Settlement, paths: string[]): void {
    this.db.write(() => {
      const settled = this.settledOf(id);
      const next = { ...settled, [how]: [...new Set([...(settled[how] ?? []), ...paths])] };
      this.db.run('UPDATE checkpoints SET settled = ? WHERE id = ?', JSON.stringify(next), id);
    });
  }

  unsettle(id: string): void {
    if (Object.keys(this.settledOf(id)).length > 0)
      this.db.run(
        `UPDATE checkpoints SET settled = NULL, stake = IIF(stake > 0, ${STAKES.held}, 0) WHERE id = ?`,
        id,
      );
  }
}
