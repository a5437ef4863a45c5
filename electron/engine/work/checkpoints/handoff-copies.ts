// A handoff that lies in its repo can go the way of the work: `git clean` deletes it, a reset or the next
// session writes over it. A copy keeps a way to its snapshot.
import * as z from 'zod/mini';
import type { Database } from '../../base/store/database';
import type { copySchema } from '../../model/checkpoint-schemas';

export type HandoffCopy = z.infer<typeof copySchema>;

/** By the key of their snapshot. A copy never changes, so each is read once. */
export class HandoffCopies {
  private known = new Map<string, HandoffCopy>();

  constructor(private readonly db: Database) {}

  all(): HandoffCopy[] {
    const read = (key: string): HandoffCopy[] =>
      this.db
        .rows<{ copy: string }>('SELECT copy FROM copies WHERE key = ?', key)
        .map(({ copy }) => JSON.parse(copy) as HandoffCopy);
    this.known = new Map(
      this.db.rows<{ key: string }>('SELECT key FROM copies').flatMap(({ key }) => {
        const copy = this.known.get(key) ?? read(key)[0];
        return copy ? [[key, copy] as const] : [];
      }),
    );
    return [...this.known.values()];
  }

  add(key: string, copy: HandoffCopy): void {
    if (this.db.rows('SELECT 1 FROM copies WHERE key = ?', key).length === 0)
      this.db.run('INSERT OR IGNORE INTO copies VALUES (?, ?)', key, JSON.stringify(copy));
  }

  remove = (key: string): void => void this.db.run('DELETE FROM copies WHERE key = ?', key);
}
