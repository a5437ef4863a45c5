// Deleting a branch and its worktree deletes their reflogs, and with them all trace of where the branch ended.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { shortDigest } from '../base/digest';
import { exists, orNull } from '../base/files';
import type { Database } from '../base/store/database';
import type { OnNotice } from '../base/store/json-file';
import { readVersioned } from '../base/store/versioned';
import type { Baseline } from '../model/baseline';
import type { BranchTrace } from '../model/branch';
import type { Repo } from '../repo/repo';
import type { Worktree } from '../repo/worktrees';
import { wouldBeUntracked } from './unless-drift';

type RecordedBranch = Pick<Baseline, 'branch' | 'commit' | 'sawUntil'>;

export type Sighting = BranchTrace & { at: number };

const MAX_SIGHTINGS = 10_000;

const keyOf = ({ branch, commit, sawUntil }: RecordedBranch): string =>
  shortDigest(branch, commit ?? `${sawUntil}`);

/** Data format 1 kept them in a file. */
function readOldFile(path: string): {
  value: { seen: Record<string, Sighting> } | null;
  notice: string | null;
} {
  const hash = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));
  const sighting = z.object({ tip: hash, made: z.nullable(hash), start: z.nullable(hash), at: z.number() });
  const schema = z.object({ version: z.literal(1), seen: z.record(z.string(), sighting) });
  return readVersioned(path, schema, { version: 1, seen: {} });
}

export class TipMemory {
  /** What cannot be saved lasts as long as the process. */
  private readonly unsaved = new Map<string, Sighting>();

  constructor(private readonly db: Database) {}

  recall(recorded: RecordedBranch): Sighting | null {
    const key = keyOf(recorded);
    return this.read([key]).get(key) ?? null;
  }

  /** Notes where each branch is now, if it is here and is one task's own. */
  note(all: (RecordedBranch & { branch: string })[], repo: Repo): void {
    const own = all.flatMap((recorded) => {
      const { branch } = recorded;
      const tip = repo.tipOf(`refs/heads/${branch}`);
      return tip && !repo.isShared(branch) ? { key: keyOf(recorded), branch, tip } : [];
    });
    const known = this.read(own.map(({ key }) => key));
    for (const { key, branch, tip } of own)
      if (known.get(key)?.tip !== tip)
        this.unsaved.set(key, { ...repo.logs.trace(branch, tip), at: Date.now() });
  }

  /** `worktrees` are those in which our store must not show as untracked. */
  async save(worktrees: Iterable<Worktree>): Promise<void> {
    if (this.unsaved.size === 0 || (await wouldBeUntracked(this.db.path, worktrees).catch(() => true)))
      return;
    if (this.write(this.unsaved, 'REPLACE')) this.unsaved.clear();
  }

  /** Again changes nothing, so a kill or a second process does no harm. The file is set aside only afterwards. */
  migrate(folder: string, onNotice: OnNotice): void {
    const path = join(folder, 'branches.json');
    if (!exists(path)) return;
    const { value, notice } = readOldFile(path);
    if (notice) onNotice(notice);
    if (!value) return;
    const seen = new Map(Object.entries(value.seen));
    if (this.write(seen, 'IGNORE')) orNull(() => renameSync(path, join(folder, 'branches.migrated.json')));
    else for (const [key, sighting] of seen) this.unsaved.set(key, sighting);
  }

  private read(keys: string[]): Map<string, Sighting | undefined> {
    const sql = 'SELECT * FROM tips WHERE key IN (SELECT value FROM json_each(?))';
    const rows =
      keys.length > 0 ? this.db.rows<{ key: string; sighting: string }>(sql, JSON.stringify(keys)) : [];
    const stored = new Map(rows.map(({ key, sighting }) => [key, JSON.parse(sighting) as Sighting]));
    return new Map(keys.map((key) => [key, this.unsaved.get(key) ?? stored.get(key)]));
  }

  /** Returns whether it could. */
  private write(sightings: Map<string, Sighting>, conflict: 'REPLACE' | 'IGNORE'): boolean {
    const { db } = this;
    const save = (): true => {
      db.run(
        `INSERT OR ${conflict} INTO tips SELECT key, value FROM json_each(?)`,
        JSON.stringify(Object.fromEntries(sightings)),
      );
      db.run(
        `DELETE FROM tips WHERE (SELECT COUNT(*) FROM tips) > ${MAX_SIGHTINGS}
          AND key IN (SELECT key FROM tips ORDER BY sighting ->> 'at' DESC LIMIT -1 OFFSET ${MAX_SIGHTINGS})`,
      );
      return true;
    };
    return orNull(() => db.write(save)) ?? false;
  }
}
