import { join } from 'node:path';
import * as z from 'zod/mini';
import { BLANK_FORM, formSchema } from '../../../../shared/draft';
import { windowFrameSchema } from '../../../../shared/settings';
import { JsonFile, type OnNotice } from './json-file';

const windowSchema = z.extend(windowFrameSchema, { version: z.literal(1) });

type WindowFile = JsonFile<z.infer<typeof windowSchema>>;

export function openWindowFile(folder: string, onNotice: OnNotice): WindowFile {
  const empty = { version: 1, bounds: null, isMaximized: false } as const;
  return new JsonFile(join(folder, 'window.json'), windowSchema, empty, onNotice);
}

const formFileSchema = z.object({ version: z.literal(1), form: formSchema, repo: z.nullable(z.string()) });

/** The new handoff that is being typed in the window, and the root of its worktree. */
type FormFile = JsonFile<z.infer<typeof formFileSchema>>;

export function openFormFile(folder: string, onNotice: OnNotice): FormFile {
  const empty = { version: 1, form: BLANK_FORM, repo: null } as const;
  return new JsonFile(join(folder, 'draft.json'), formFileSchema, empty, onNotice);
}
