// Data format 1 kept marks in states.json, under digests of a file's text and of how it was parsed. Only the file
// leads to its key, and it may be on another branch today. So each mark waits in the store until its file is first seen.
import { isUtf8 } from 'node:buffer';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import type * as Iconv from 'iconv-lite';
import * as z from 'zod/mini';
import { hasErrors } from '../../../../shared/handoff';
import { once } from '../../../../shared/memo';
import { MASK } from '../../../common/secrets';
import { shortDigest } from '../../base/digest';
import { exists, orNull } from '../../base/files';
import type { Database } from '../../base/store/database';
import type { OnNotice } from '../../base/store/json-file';
import { readVersioned } from '../../base/store/versioned';
import { readHandoffBytes, textOrNull } from '../../base/text';
import { FORMATS } from '../../formats';
import type { Handoff } from '../../model/handoff';
import { restoredSchema, type Mark, type Restored } from '../../model/task';
import type { Settled } from '../../model/work';
import { whyNotTaken } from '../../work/checkpoints/not-kept';
import type { CheckpointStore } from '../../work/checkpoints/store';
import type { TaskStore } from './task-store';

const oldMarkSchema = z.object({
  doneAt: z.optional(z.nullable(z.string())),
  resumedAt: z.optional(z.string()),
  launch: z.optional(z.object({ agent: z.string(), at: z.string() })),
  answers: z.optional(z.array(z.object({ question: z.string(), answer: z.string() }))),
  note: z.optional(z.string()),
  touchedAt: z.optional(z.string()),
  snoozedUntil: z.optional(z.nullable(z.string())),
  isKeptOpen: z.optional(z.boolean()),
  worktree: z.optional(z.string()),
  restored: z.optional(restoredSchema),
  /** These two now belong to its snapshot. */
  rescuedPaths: z.optional(z.array(z.string())),
  dismissedPaths: z.optional(z.array(z.string())),
});

const statesSchema = z.object({
  version: z.literal(1),
  marks: z.record(z.string(), oldMarkSchema),
  /** Handoffs' ids. */
  pins: z.optional(z.array(z.string())),
});

type OldMark = z.infer<typeof oldMarkSchema> & { isPinned?: boolean };

/** What one revision takes over, and the keys that are spent with that. */
export interface Claim {
  keys: string[];
  mark: Mark;
  settled: Settled;
}

const pinKey = (id: string): string => `pin ${id}`;

/** Again changes nothing, so a kill or a second process does no harm. The file is set aside only afterwards. */
export function migrateMarks({ folder, db }: CheckpointStore, onNotice: OnNotice): void {
  const path = join(folder ?? '', 'states.json');
  if (!folder || !exists(path)) return;
  const { value, notice } = readVersioned(path, statesSchema, { version: 1, marks: {} });
  if (notice) onNotice(notice);
  if (!value) return;
  const pins = (value.pins ?? []).map((id) => [pinKey(id), { isPinned: true }] as const);
  try {
    db.write(() => {
      for (const [key, mark] of exists(path) ? [...Object.entries(value.marks), ...pins] : [])
        db.run('INSERT OR IGNORE INTO old_marks VALUES (?, ?)', key, JSON.stringify(mark));
    });
    orNull(() => renameSync(path, join(folder, 'states.migrated.json')));
  } catch (error) {
    onNotice(
      `What an earlier version saved in ${path} (done, pinned, snoozed) could not be imported yet, and is unchanged: ${whyNotTaken(error)}.`,
    );
  }
}

const textOfFile = ({ path, files }: Handoff): string | null =>
  path && files.includes(path) ? textOrNull(path) : null;

/** The release read every 8-bit file as UTF-8 or Windows-1252. Null unless today's reading differs. */
function formerReading({ path, files }: Handoff): string | null {
  const bytes = path && files.includes(path) && orNull(() => readHandoffBytes(path));
  if (!bytes || isUtf8(bytes) || bytes.includes(0)) return null;
  const { decode } = require('iconv-lite') as typeof Iconv;
  const isDamagedUtf8 = /[^\0-\x7f\ufffd]/.test(bytes.toString());
  const text = decode(bytes, isDamagedUtf8 ? 'utf-8' : 'windows-1252').replace(/\r\n?/g, '\n');
  return text === textOrNull(path) ? null : text;
}

/**
 * As the last release made it. Its snapshots go by this, and its `Continues:` lines give it. A file with errors had
 * its id in it, and what counted as a secret, and so as an error, was not the same then.
 */
export function oldRevisionsOf(handoff: Handoff): string[] {
  const { format, identity, document, problems, id } = handoff;
  if (identity) return [shortDigest(format, identity, null)];
  const text = formerReading(handoff) ?? ((document.includes(MASK) && textOfFile(handoff)) || document);
  const isDamaged = text.trim() === '' || hasErrors(problems.filter(({ code }) => code !== 'secret'));
  return (isDamaged ? [id] : [null, id]).map((own) => shortDigest(format, text, own));
}

/** An earlier release may have read the file as another format, or have found other errors in it. */
function possibleRevisionsOf(handoff: Handoff): string[] {
  const texts = new Set(
    [handoff.identity, handoff.document, formerReading(handoff) ?? textOfFile(handoff)].flatMap(
      (text) => text || [],
    ),
  );
  const others = FORMATS.flatMap(({ id }) =>
    [...texts].flatMap((text) => [shortDigest(id, text, null), shortDigest(id, text, handoff.id)]),
  );
  return [...oldRevisionsOf(handoff), ...others];
}

/** Those that no revision has taken over yet. */
export class OldMarks {
  private readonly marks = once(() => {
    const rows = this.db.rows<{ key: string; mark: string }>('SELECT key, mark FROM old_marks');
    return new Map(rows.map(({ key, mark }) => [key, JSON.parse(mark) as OldMark]));
  });

  constructor(private readonly db: Database) {}

  restored = (): Restored[] => [...this.marks().values()].flatMap(({ restored }) => restored ?? []);

  /** `id` is its row's. A file in a repo went by the repo's key and its path there too. `known` is a key that was stored. */
  claim(
    handoff: Handoff,
    id: string,
    inRepo: { keys: string[]; paths: string[] } | null,
    known?: string,
  ): Claim | null {
    const marks = this.marks();
    if (marks.size === 0) return null;
    const revisions = possibleRevisionsOf(handoff);
    const placed = inRepo?.keys.flatMap((repo) =>
      inRepo.paths.flatMap((path) => revisions.map((revision) => shortDigest(repo, path, revision))),
    );
    // A file that was once read as naming no repo has its mark under the revision alone.
    const key = [known ?? [], placed ?? [], revisions].flat().find((each) => marks.has(each));
    const keys = [key ?? [], marks.has(pinKey(id)) ? pinKey(id) : []].flat();
    if (keys.length === 0) return null;
    const {
      rescuedPaths: rescued,
      dismissedPaths: dismissed,
      ...mark
    } = { ...marks.get(key ?? ''), ...marks.get(pinKey(id)) };
    return { keys, mark, settled: { rescued, dismissed } };
  }
}

/** Once its revision is stored. `snapshot` is that one's key. */
export function spendClaim({ keys, settled }: Claim, snapshot: string | null, store: CheckpointStore): void {
  const checkpoint = store.pointers.read(snapshot)?.checkpoint;
  for (const how of ['rescued', 'dismissed'] as const)
    if (checkpoint && settled[how]?.length) store.sequels.settle(checkpoint, how, settled[how]);
  for (const key of keys) store.db.run('DELETE FROM old_marks WHERE key = ?', key);
}

/** Every worktree that a task was brought back in. */
export const allRestored = (tasks: TaskStore): Restored[] => [
  ...tasks.restored().flatMap(({ mark }) => mark.restored ?? []),
  ...new OldMarks(tasks.db).restored(),
];
