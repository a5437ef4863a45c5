import { join } from 'node:path';
import * as z from 'zod/mini';
import { JsonFile, type OnNotice } from './json-file';

const seenWorktreeSchema = z.object({
  gitDir: z.string(),
  repo: z.object({ key: z.string(), path: z.string() }),
  /** Its git folder keeps these two through a rename. The time is 0 where the disk keeps none. */
  inode: z.number(),
  bornAt: z.number(),
  /** A digest of the first entry in its reflog, which it keeps through a move to another disk too. */
  firstLog: z.nullable(z.string()),
  /** Where it lay before, with its repo's key there. The oldest comes first. */
  formerly: z.array(z.object({ root: z.string(), key: z.string() })),
});

/** Every worktree that we have seen, by its root. */
const reposSchema = z.object({ version: z.literal(1), checkouts: z.record(z.string(), seenWorktreeSchema) });

export type SeenWorktree = z.infer<typeof seenWorktreeSchema>;
export type SeenRepos = z.infer<typeof reposSchema>;

export function openRepos(folder: string, onNotice: OnNotice): JsonFile<SeenRepos> {
  return new JsonFile(join(folder, 'repos.json'), reposSchema, { version: 1, checkouts: {} }, onNotice);
}
