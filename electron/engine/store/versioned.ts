import { renameSync } from 'node:fs';
import type { ZodMiniType } from 'zod/mini';
import { causeOf, errorCode } from '../../common/errors';
import { readRegular } from '../system/files';

export interface Reading<T> {
  value: T | null;
  notice: string | null;
  /** False where writing would destroy something that we could not read. */
  isWritable: boolean;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads one of our JSON files. A damaged one is set aside, and a newer version's is left as it is. */
export function readVersioned<T>(path: string, version: number, schema: ZodMiniType<T>): Reading<T> {
  try {
    const json = parseJson(readRegular(path, Infinity).toString());
    if (typeof json === 'object' && json !== null && 'version' in json && Number(json.version) > version) {
      return {
        value: null,
        isWritable: false,
        notice: `${path} is from a newer Handoff Desk, so it is left as it is. Update the app to use it.`,
      };
    }
    const result = schema.safeParse(json);
    if (result.success) return { value: result.data, isWritable: true, notice: null };
    const aside = path.replace(/\.json$/, `.corrupt-${Date.now()}-${process.pid}.json`);
    renameSync(path, aside);
    return {
      value: null,
      isWritable: true,
      notice: `${path} was damaged, and has been set aside as ${aside}.`,
    };
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return { value: null, isWritable: true, notice: null };
    return { value: null, isWritable: false, notice: `${path} cannot be read: ${causeOf(error)}.` };
  }
}
