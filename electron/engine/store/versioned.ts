import { renameSync } from 'node:fs';
import type { ZodMiniType } from 'zod/mini';
import { someOf } from '../../../shared/wording';
import { causeOf, errorCode } from '../../common/errors';
import { readRegular } from '../system/files';
import { isRecord } from '../text/json';
import { readTolerantly } from './tolerant';

export interface Stored<T> {
  value: T | null;
  /** All that the file holds, for `withChange`. */
  json?: unknown;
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

/**
 * Reads one of our JSON files. A bad value falls back on `defaults`. A file that is damaged beyond that is set
 * aside, and a newer version's is left as it is.
 */
export function readVersioned<T extends { version: number }>(
  path: string,
  schema: ZodMiniType<T>,
  defaults: Partial<T> & { version: number },
): Stored<T> {
  try {
    const json = parseJson(readRegular(path, Infinity).toString());
    if (isRecord(json) && Number(json.version) > defaults.version) {
      return {
        value: null,
        isWritable: false,
        notice: `${path} is from a newer Handoff Desk, so it is left as it is. Update the app to use it.`,
      };
    }
    const read = readTolerantly(json, schema, defaults);
    if (read) {
      const notice = `${path}: this version cannot use what stands under ${someOf(read.ignored)}, and goes on without it.`;
      return { value: read.value, json, isWritable: true, notice: read.ignored.length > 0 ? notice : null };
    }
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
