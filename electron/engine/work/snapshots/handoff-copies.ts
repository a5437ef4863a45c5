// A handoff that lies in its repo can go the way of the work: `git clean` deletes it, a reset or the next
// session writes over it. A copy keeps a way to its snapshot.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { entriesOf, statOf } from '../../base/files';
import { readVersioned } from '../../base/store/versioned';
import { writeOwn } from '../../base/store/write';

const copySchema = z.object({
  version: z.literal(1),
  format: z.string(),
  path: z.string(),
  /** The root of its worktree, since the file's own folder may go with the file. */
  folder: z.string(),
  revision: z.string(),
  subject: z.string(),
  markKey: z.string(),
  title: z.string(),
  writtenAt: z.nullable(z.string()),
  savedAt: z.number(),
  branch: z.nullable(z.string()),
  nextStep: z.nullable(z.string()),
  /** With its secrets masked. */
  document: z.string(),
});

export type HandoffCopy = z.infer<typeof copySchema>;

/** By the key of their snapshot. A copy never changes, so each is read once. */
export class HandoffCopies {
  private known = new Map<string, HandoffCopy | null>();

  constructor(
    readonly folder: string,
    private readonly onNotice: (notice: string) => void,
  ) {}

  all(): HandoffCopy[] {
    const names = entriesOf(this.folder).flatMap(({ name }) => /^\w+\.json$/.exec(name) ?? []);
    this.known = new Map(names.map((name) => [name, this.known.get(name) ?? this.read(name)]));
    return [...this.known.values()].flatMap((copy) => copy ?? []);
  }

  async add(key: string, copy: HandoffCopy): Promise<void> {
    const path = join(this.folder, `${key}.json`);
    if (!statOf(path)) await writeOwn(path, JSON.stringify(copy));
  }

  remove = (key: string): Promise<void> => rm(join(this.folder, `${key}.json`), { force: true });

  private read(name: string): HandoffCopy | null {
    const { value, notice } = readVersioned(join(this.folder, name), copySchema, { version: 1 });
    if (notice) this.onNotice(notice);
    return value;
  }
}
