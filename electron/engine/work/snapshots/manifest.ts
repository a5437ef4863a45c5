import * as z from 'zod/mini';

export const MANIFEST_VERSION = 1;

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
  basis: z.enum(['fingerprint', 'commit', 'time']),
});

export const snapshotSchema = z.object({
  version: z.literal(MANIFEST_VERSION),
  takenAt: z.string(),
  handoffPath: z.nullable(z.string()),
  /** HEAD at the time. */
  commit: z.string(),
  files: z.array(fileSchema),
  /** How many uncommitted paths did not fit in `files`. */
  omitted: z.number(),
  /** The patch from `commit` for the tracked files, so that one can be given after the repo is gone. */
  patch: z.nullable(hash),
  /** Set where there is no patch, and no later try would give one. */
  isPatchOverCap: z.optional(z.boolean()),
  /** The refs and stashes of the time, which tell later commits and stashes from earlier ones. */
  tips: z.array(z.string()),
  stashes: z.array(z.string()),
  /** Where it was taken, so that the work can be looked for after that worktree is removed. */
  worktree: z.optional(z.object({ root: z.string(), repo: z.object({ key: z.string(), path: z.string() }) })),
  /** Set where the handoff records no tree, and this snapshot is its baseline. */
  observation: z.optional(observationSchema),
  /** Since when its handoff has been seen done or gone. */
  unneededSince: z.nullable(z.string()),
});

export type Snapshot = z.infer<typeof snapshotSchema>;
export type SnapshotFile = z.infer<typeof fileSchema>;

/** What a manifest can do without. A guess at any other field could make a verdict untrue. */
export const MANIFEST_DEFAULTS = {
  version: MANIFEST_VERSION,
  takenAt: '',
  handoffPath: null,
  patch: null,
  unneededSince: null,
} as const;
