// All that it takes to bring a task back, apart from its commits. An exported file holds just this.
import * as z from 'zod/mini';
import { fileSchema, hash, observationSchema } from '../model/checkpoint-schemas';
import { FULL_HASH } from '../repo/objects';

/** Of an exported file, both packed and unpacked. It is handled in memory. */
export const MAX_TASK_BYTES = 256 << 20;

export const commitSchema = z.string().check(z.regex(FULL_HASH));

const workFileSchema = z.extend(fileSchema, {
  /** A new file that is in the index counts otherwise in the fingerprint than one that is not. */
  isInIndex: z.boolean(),
  /** The mode that git gives it. `mode` is the disk's, which may have no modes or no links. */
  gitMode: z.optional(z.string().check(z.regex(/^(100644|100755|120000)$/))),
  /** Set where its clone stores it with LF. It checks it out with this. */
  ending: z.optional(z.enum(['lf', 'crlf'])),
});

const workSchema = z.nullable(
  z.object({
    /** HEAD when the files were seen. Commits to the handoff itself may have followed. */
    commit: commitSchema,
    observation: z.optional(z.extend(observationSchema, { commit: commitSchema })),
    files: z.array(workFileSchema),
    omitted: z.int().check(z.nonnegative()),
  }),
);

export const taskSchema = z.object({
  title: z.string(),
  /** Null for a task that had none. */
  branch: z.nullable(z.string()),
  /** False where the branch is a base, or had no commit of its own yet. */
  hasOwnCommits: z.boolean(),
  commit: commitSchema,
  /** Where its fingerprint is taken. Empty for the root. */
  subfolder: z.string(),
  /** Null where nothing says what was uncommitted. `isKept` says that a file's bytes are at hand. */
  work: workSchema,
  /** Set where `commit` and `work` are later than the handoff. This is the work as the handoff left it. */
  left: z.optional(workSchema),
  /** By which another machine knows the task. Its revisions are the earlier ones. */
  origins: z.optional(z.object({ ids: z.array(z.string()), revisions: z.array(z.string()) })),
  /** Set where the user has accepted `commit` in place of the one that the handoff names. */
  isAccepted: z.optional(z.boolean()),
  /** Of the clone that exported it. */
  sender: z.optional(z.object({ hasModes: z.boolean(), ignoresCase: z.boolean() })),
  /** When `work` was seen. */
  seenAt: z.optional(z.number()),
  handoff: z.object({
    /** What its paths start from: the worktree, its format's folder in the home folder, or nothing. */
    place: z.enum(['repo', 'home', 'loose']),
    format: z.string(),
    path: z.string(),
    savedAt: z.int().check(z.nonnegative()),
    /** Itself and its companions. Empty where the commit holds them. */
    files: z.array(z.object({ path: z.string(), hash })),
  }),
  answers: z.array(z.object({ question: z.string(), answer: z.string() })),
  note: z.optional(z.string()),
});

export type PackedTask = z.infer<typeof taskSchema>;
export type WorkFile = z.infer<typeof workFileSchema>;
/** By SHA-256. */
export type Contents = Map<string, Buffer>;

export const isPresent = ({ kind }: WorkFile): boolean => kind !== 'deleted';

export const pathsOf = (files: { path: string }[]): string[] => files.map(({ path }) => path);

export const isCarried = ({ kind, isKept }: WorkFile): boolean =>
  kind === 'deleted' || (isKept && kind !== 'opaque');

export function bytesOf(contents: Contents, { hash }: { hash: string | null }): Buffer {
  const bytes = contents.get(hash ?? '');
  if (!bytes) throw new Error('the contents of a file are missing');
  return bytes;
}

type Work = NonNullable<PackedTask['work']>;

/** With other files in both its work and its work as it was left. */
export async function withEachWork(
  task: PackedTask,
  filesOf: (work: Work) => WorkFile[] | Promise<WorkFile[]>,
): Promise<PackedTask> {
  const { work, left } = task;
  return {
    ...task,
    work: work && { ...work, files: await filesOf(work) },
    left: left && { ...left, files: await filesOf(left) },
  };
}

/** The hashes of all the bytes that the task needs. */
export const hashesOf = ({ work, left, handoff }: PackedTask): string[] => [
  ...handoff.files.map((file) => file.hash),
  ...[...(work?.files ?? []), ...(left?.files ?? [])].flatMap((file) =>
    file.kind !== 'deleted' && isCarried(file) ? `${file.hash}` : [],
  ),
];
