import { join } from 'node:path';
import * as z from 'zod/mini';
import { JsonFile, type OnNotice } from './json-file';

const hash = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));

const sightingSchema = z.object({
  tip: hash,
  made: z.nullable(hash),
  start: z.nullable(hash),
  at: z.number(),
});

/** Where each task's branch was last seen, by a digest of the branch and the recorded commit. */
const branchesSchema = z.object({ version: z.literal(1), seen: z.record(z.string(), sightingSchema) });

export type Sighting = z.infer<typeof sightingSchema>;
export type Branches = z.infer<typeof branchesSchema>;

export function openBranches(folder: string, onNotice: OnNotice): JsonFile<Branches> {
  return new JsonFile(join(folder, 'branches.json'), branchesSchema, { version: 1, seen: {} }, onNotice);
}
