import { join } from 'node:path';
import * as z from 'zod/mini';
import { JsonFile } from './json-file';

const markSchema = z.object({
  /** Null where the user reopened it, which also overrules the format's own "done". */
  doneAt: z.optional(z.nullable(z.string())),
  resumedAt: z.optional(z.string()),
  launch: z.optional(z.object({ agent: z.string(), at: z.string() })),
  /** By the question's text, which a reader that finds more questions does not shift. */
  answers: z.optional(z.array(z.object({ question: z.string(), answer: z.string() }))),
  isKeptOpen: z.optional(z.boolean()),
  /** The one that the user chose, for a handoff that does not say. */
  worktree: z.optional(z.string()),
  /** Files whose lost work the user has rescued, or dismissed as meant. */
  rescuedPaths: z.optional(z.array(z.string())),
  dismissedPaths: z.optional(z.array(z.string())),
});

/** Marks are keyed by revision, so a handoff written over another starts with none. */
const statesSchema = z.object({ version: z.literal(1), marks: z.record(z.string(), markSchema) });

export type Mark = z.infer<typeof markSchema>;
export type States = z.infer<typeof statesSchema>;

export function openStates(folder: string, onNotice: (notice: string) => void): JsonFile<States> {
  return new JsonFile(join(folder, 'states.json'), statesSchema, { version: 1, marks: {} }, onNotice);
}
