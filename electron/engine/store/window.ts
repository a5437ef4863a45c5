import { join } from 'node:path';
import * as z from 'zod/mini';
import { windowFrameSchema } from '../../../shared/settings';
import { JsonFile, type OnNotice } from './json-file';

const windowSchema = z.extend(windowFrameSchema, { version: z.literal(1) });

export type WindowFile = JsonFile<z.infer<typeof windowSchema>>;

export function openWindowFile(folder: string, onNotice: OnNotice): WindowFile {
  const empty = { version: 1, bounds: null, isMaximized: false } as const;
  return new JsonFile(join(folder, 'window.json'), windowSchema, empty, onNotice);
}
