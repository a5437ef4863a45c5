import { join } from 'node:path';
import * as z from 'zod/mini';
import { JsonFile, type OnNotice } from './json-file';

/** The worktree that a task was brought back in. */
const restoredSchema = z.object({
  at: z.string(),
  root: z.string(),
  /** Where it is checked: the root, or the folder below it that stands for the one that the handoff names. */
  folder: z.string(),
  branch: z.string(),
  commit: z.string(),
  /** What its snapshot goes by, whichever copy of the handoff is listed. */
  subject: z.string(),
  /** For a task from another machine, where its handoff was put. */
  importedAs: z.nullable(z.string()),
});

const markSchema = z.object({
  /** Null where the user reopened it, which also overrules the format's own "done". */
  doneAt: z.optional(z.nullable(z.string())),
  resumedAt: z.optional(z.string()),
  launch: z.optional(z.object({ agent: z.string(), at: z.string() })),
  /** By the question's text, which a reader that finds more questions does not shift. */
  answers: z.optional(z.array(z.object({ question: z.string(), answer: z.string() }))),
  /** The user's, for the next agent. */
  note: z.optional(z.string()),
  /** When the user last answered or left a note. */
  touchedAt: z.optional(z.string()),
  snoozedUntil: z.optional(z.nullable(z.string())),
  isKeptOpen: z.optional(z.boolean()),
  /** The one that the user chose, for a handoff that does not say. */
  worktree: z.optional(z.string()),
  restored: z.optional(restoredSchema),
  /** The checkpoints whose lost work the user gave up by marking it done. */
  closedLosses: z.optional(z.array(z.string())),
  /** Format 1's rescued and dismissed files. They move to the store when their handoff is next checked. */
  rescuedPaths: z.optional(z.array(z.string())),
  dismissedPaths: z.optional(z.array(z.string())),
});

const statesSchema = z.object({
  version: z.literal(1),
  /** By revision, so a handoff written over another starts with none. */
  marks: z.record(z.string(), markSchema),
  /** Handoffs' ids, so a pin outlasts a rewrite. */
  pins: z.optional(z.array(z.string())),
});

export type Restored = z.infer<typeof restoredSchema>;
export type Mark = z.infer<typeof markSchema>;
export type States = z.infer<typeof statesSchema>;

export function openStates(folder: string, onNotice: OnNotice): JsonFile<States> {
  return new JsonFile(join(folder, 'states.json'), statesSchema, { version: 1, marks: {} }, onNotice);
}

export const allRestored = ({ marks }: States): Restored[] =>
  Object.values(marks).flatMap(({ restored }) => restored ?? []);
