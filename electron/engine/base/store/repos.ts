import { join } from 'node:path';
import * as z from 'zod/mini';
import { dataFolder } from '../../../common/paths';
import { statOf } from '../files';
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

export type Birth = Pick<SeenWorktree, 'inode' | 'bornAt'>;

/** A disk hands a freed inode to the next new folder, so it counts only with its time of birth. */
export function birthOf(gitDir: string): Birth {
  const stats = statOf(gitDir);
  return { inode: stats?.ino ?? 0, bornAt: stats?.birthtimeMs ?? 0 };
}

export const isSameBirth = (a: Birth, b: Birth): boolean => a.inode === b.inode && a.bornAt === b.bornAt;

/** Whether this git folder was last seen in one of these worktrees. It tells a rename that no list has followed yet. */
export function wasSeenIn(roots: string[], gitDir: string): boolean {
  if (roots.length === 0) return false;
  const [{ checkouts }, birth] = [openRepos(dataFolder(), () => undefined).value, birthOf(gitDir)];
  return birth.bornAt > 0 && roots.some((root) => checkouts[root] && isSameBirth(checkouts[root], birth));
}
