// A later version, or the user's editor, may put things in our files that this version does not know.
// Reading passes over them, and writing leaves them as they are.
import type { ZodMiniType } from 'zod/mini';
import { someOf } from '../../../../shared/wording';
import { causeOf, errorCode } from '../../../common/errors';
import { readRegular } from '../files';
import { moveSync } from '../held-files';
import { isRecord } from '../json';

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
      const notice = `${path}: this version ignores what it cannot use under ${someOf(read.ignored)}.`;
      return { value: read.value, json, isWritable: true, notice: read.ignored.length > 0 ? notice : null };
    }
    const aside = path.replace(/\.json$/, `.corrupt-${Date.now()}-${process.pid}.json`);
    moveSync(path, aside);
    return {
      value: null,
      isWritable: true,
      notice: `${path} was damaged, and has been renamed to ${aside}.`,
    };
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return { value: null, isWritable: true, notice: null };
    return { value: null, isWritable: false, notice: `${path} cannot be read: ${causeOf(error)}.` };
  }
}

const childOf = (parent: unknown, key: PropertyKey): unknown =>
  typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key)
    ? Reflect.get(parent, key)
    : undefined;

/** Removes the value at `path` or, where that is missing, the nearest one above it. Returns what it removed. */
function remove(json: object, path: PropertyKey[]): PropertyKey[] {
  const parent = path.slice(0, -1).reduce(childOf, json);
  const key = path.at(-1);
  if (key === undefined) return [];
  if (childOf(parent, key) === undefined) return remove(json, path.slice(0, -1));
  if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else Reflect.deleteProperty(parent as object, key);
  return path;
}

/** What `schema` accepts of `json`, with defaults for the rest. Null if it accepts nothing but the version. */
function readTolerantly<T extends { version: number }>(
  json: unknown,
  schema: ZodMiniType<T>,
  defaults: Partial<T>,
): { value: T; ignored: string[] } | null {
  const whole = schema.safeParse(json);
  if (whole.success) return { value: whole.data, ignored: [] };
  if (!isRecord(json)) return null;

  const rest = structuredClone(json);
  const ignored: string[] = [];
  for (;;) {
    const result = schema.safeParse({ ...defaults, ...rest, version: json.version });
    if (result.success) {
      const isAnyRead = Object.keys(result.data).some((key) => key !== 'version' && key in rest);
      return isAnyRead ? { value: result.data, ignored } : null;
    }
    // From the end, so that the indexes of a list's earlier items still hold.
    const removed = result.error.issues
      .toReversed()
      .map(({ path }) => remove(rest, path).join('.'))
      .filter(Boolean);
    if (removed.length === 0) return null;
    for (const path of removed.reverse()) ignored.push(path);
  }
}

/** `stored` with the change from `before` to `after` made in it, and nothing else. */
export function withChange(stored: unknown, before: unknown, after: unknown): unknown {
  if (before === after && stored !== undefined) return stored;
  if (Array.isArray(stored) && Array.isArray(before) && Array.isArray(after)) {
    const known = new Set(before.map((item) => JSON.stringify(item)));
    return after.concat(stored.filter((item) => !known.has(JSON.stringify(item))));
  }
  if (!isRecord(stored) || !isRecord(before) || !isRecord(after)) return after;
  return Object.fromEntries(
    Object.keys({ ...stored, ...after }).flatMap((key) => {
      if (Object.hasOwn(after, key))
        return [[key, withChange(childOf(stored, key), before[key], after[key])]];
      return Object.hasOwn(before, key) ? [] : [[key, stored[key]]];
    }),
  );
}
