import { join } from 'node:path';
import * as z from 'zod/mini';
import { BLANK_FORM, formSchema } from '../../../shared/draft';
import { JsonFile, type OnNotice } from './json-file';

const formFileSchema = z.object({ version: z.literal(1), form: formSchema, repo: z.nullable(z.string()) });

/** The new handoff that is being typed in the window, and the root of its worktree. */
export type FormFile = JsonFile<z.infer<typeof formFileSchema>>;

export function openFormFile(folder: string, onNotice: OnNotice): FormFile {
  const empty = { version: 1, form: BLANK_FORM, repo: null } as const;
  return new JsonFile(join(folder, 'draft.json'), formFileSchema, empty, onNotice);
}
