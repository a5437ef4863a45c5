// Copies of handoffs that were taken where no task could be recorded: by a turn's hook, which reads no format, or by
// data format 1. Each goes once the list has made a revision of it.
import type * as z from 'zod/mini';
import { sha256, shortDigest } from '../../base/digest';
import type { Database } from '../../base/store/database';
import type { copySchema } from '../../model/checkpoint-schemas';

export interface HandoffCopy {
  path: string;
  /** The root of the worktree that it is for. */
  folder: string;
  branch: string | null;
  savedAt: number;
  /** What format 1 knew it by. */
  old?: Pick<z.infer<typeof copySchema>, 'format' | 'title' | 'revision' | 'subject' | 'markKey'>;
}

export class HandoffCopies {
  constructor(private readonly db: Database) {}

  all = (): (HandoffCopy & { key: string; bytes: Buffer })[] =>
    this.db
      .rows<{ key: string; copy: string; bytes: ArrayBuffer }>('SELECT * FROM copies')
      .map(({ key, copy, bytes }) => ({
        ...(JSON.parse(copy) as HandoffCopy),
        key,
        bytes: Buffer.from(bytes),
      }));

  keys = (): string[] => this.db.rows<{ key: string }>('SELECT key FROM copies').map(({ key }) => key);

  add(copy: HandoffCopy, bytes: Buffer): void {
    const key = shortDigest(copy.path, sha256(bytes));
    this.db.run('INSERT OR IGNORE INTO copies VALUES (?, ?, ?)', key, JSON.stringify(copy), bytes);
  }

  remove = (key: string): void => void this.db.run('DELETE FROM copies WHERE key = ?', key);
}
