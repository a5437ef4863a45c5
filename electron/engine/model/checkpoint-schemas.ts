// The parts of a checkpoint that also come from outside: in an exported task, and in data format 1.
import * as z from 'zod/mini';

export const hash = z.string().check(z.regex(/^[0-9a-f]{64}$/));

export const fileSchema = z.object({
  path: z.string(),
  /** Opaque is what we cannot copy or hash: a nested repo, a submodule, an unreadable file. */
  kind: z.enum(['file', 'link', 'deleted', 'opaque']),
  /** As git writes it. */
  mode: z.string(),
  permissions: z.number(),
  size: z.number(),
  /** Of its bytes. For a submodule, of its HEAD and its uncommitted files. */
  hash: z.nullable(hash),
  isTracked: z.boolean(),
  /** False for a file over a cap, of which we have only the hash. */
  isKept: z.boolean(),
});

export const observationSchema = z.object({
  at: z.string(),
  branch: z.string(),
  commit: z.string(),
  /** What the handoff itself gave to compare. */
  basis: z.enum(['fingerprint', 'commit', 'time']),
});

/** Format 1's copy of a handoff that lay in its repo. */
export const copySchema = z.object({
  version: z.literal(1),
  format: z.string(),
  path: z.string(),
  /** The root of its worktree, since the file's own folder may go with the file. */
  folder: z.string(),
  revision: z.string(),
  subject: z.string(),
  markKey: z.string(),
  title: z.string(),
  savedAt: z.number(),
  branch: z.nullable(z.string()),

  /** With its secrets masked. */
  document: z.string(),
});
