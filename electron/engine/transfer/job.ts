// Notes on disk what a restore, an import or an export is about to make, so that a later run can clear it up.
import { randomBytes } from 'node:crypto';
import { renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { dataFolder } from '../../common/paths';
import { entriesOf, orNull } from '../base/files';
import { isStillRunning } from '../base/processes';
import { readVersioned } from '../base/store/versioned';
import { writeOwn } from '../base/store/write';

const placingSchema = z.object({
  /** No file of ours in the worktree is newer. */
  at: z.number(),
  root: z.string(),
  /** The entries that go into it. */
  names: z.array(z.string().check(z.regex(/^(?!\.\.?$)[^/]+$/))),
  commonDir: z.string(),
  /** The records of worktrees that git had before. */
  earlier: z.array(z.string()),
  hooks: z.array(z.string()),
  /** Null where the worktree gets one that exists. */
  branch: z.nullable(z.object({ name: z.string(), commit: z.string(), message: z.string() })),
});

const recordSchema = z.object({
  version: z.literal(1),
  pid: z.number(),
  at: z.number(),
  /** Files and folders whose names hold the job's id. They go in any case. */
  scratch: z.array(z.string()),
  /** Files that it writes, and folders that it makes, the deepest first. They go if it fails. */
  files: z.array(z.string()),
  folders: z.array(z.string()),
  /** Set just before the repo gains anything. */
  placing: z.optional(placingSchema),
});

type JobRecord = z.infer<typeof recordSchema>;
export type Placing = z.infer<typeof placingSchema>;

export const SCRATCH_PREFIX = '.handoff-desk-';

const jobsFolder = (): string => join(dataFolder(), 'unfinished');
/** An engine that died has left jobs under the pid that its successor shares. */
const underWay = new Set<string>();

export class Job {
  readonly scratchName: string;
  /** What it has moved into the repo's objects. After a kill git may have come to rely on those, so they are not noted. */
  readonly objects: string[] = [];

  private constructor(
    readonly id: string,
    public record: JobRecord,
  ) {
    this.scratchName = SCRATCH_PREFIX + id;
    underWay.add(id);
  }

  static begin(): Job {
    const record: JobRecord = {
      version: 1,
      pid: process.pid,
      at: Date.now(),
      scratch: [],
      files: [],
      folders: [],
    };
    return new Job(randomBytes(8).toString('hex'), record);
  }

  /** Takes over those whose process has gone. Of several runs, only one can rename a note, and its new name says which. */
  static abandoned(onNotice: (notice: string) => void): Job[] {
    return entriesOf(jobsFolder()).flatMap(({ name }) => {
      const [, id, pid, at] = /^([0-9a-f]{16})(?:-(\d+)-(\d+))?\.json$/.exec(name) ?? [];
      if (!id || underWay.has(id)) return [];
      const path = join(jobsFolder(), name);
      const { value, notice } = readVersioned(path, recordSchema, { version: 1 });
      if (notice) onNotice(notice);
      const owner = pid ? { pid: Number(pid), at: Number(at) } : value;
      if (!value || !owner || (owner.pid !== process.pid && isStillRunning(owner))) return [];
      const taken = join(jobsFolder(), `${id}-${process.pid}-${Date.now()}.json`);
      return orNull(() => (renameSync(path, taken), new Job(id, value))) ?? [];
    });
  }

  async note(change: Partial<JobRecord>): Promise<void> {
    const record = { ...this.record, ...change };
    await writeOwn(join(jobsFolder(), `${this.id}.json`), JSON.stringify(record));
    this.record = record;
  }

  /** If something could not be cleared up, the note stays for a later run. */
  async end(isCleared: boolean): Promise<void> {
    for (const { name } of isCleared ? entriesOf(jobsFolder()) : [])
      if (name.startsWith(this.id)) await rm(join(jobsFolder(), name), { force: true });
    underWay.delete(this.id);
  }
}
