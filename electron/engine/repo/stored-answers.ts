// One repo's answers in the cache, a line each, under a digest of the question and of what the answer came from.
import { DIGEST_CHARS } from '../base/digest';
import { orNull } from '../base/files';
import { isRecord } from '../base/json';
import type { Cache } from '../base/store/cache';

/** What comes back from the cache as it went in: JSON, maps and sets. */
export type Storable<T> = T extends (...args: never[]) => unknown
  ? never
  : T extends Map<infer Key, infer Value>
    ? Map<Key, Storable<Value>>
    : T extends Set<unknown> | string | number | boolean | null | undefined
      ? T
      : { [Name in keyof T]: Storable<T[Name]> };

export const ANSWERS_PREFIX = 'answers ';

const MAX_ANSWER_CHARS = 200_000;
/** Past this, those go that have gone unused for longest. */
const MAX_CHARS = 1_000_000;

const TAG = '\0';
const TAG_IN_JSON = '{"\\u0000":';

const tagged = (_: string, value: unknown): unknown =>
  value instanceof Map || value instanceof Set ? { [TAG]: value instanceof Map, items: [...value] } : value;

function untagged(_: string, value: unknown): unknown {
  if (!isRecord(value) || !(TAG in value)) return value;
  return value[TAG] ? new Map(value.items as [unknown, unknown][]) : new Set(value.items as unknown[]);
}

type Lines = Map<string, string>;

function textOf(lines: Lines): string {
  let chars = [...lines.values()].reduce((sum, { length }) => sum + length, 0);
  for (const [key, { length }] of lines) if (chars > MAX_CHARS && lines.delete(key)) chars -= length;
  return [...lines.values()].join('\n');
}

export class StoredAnswers {
  constructor(
    private readonly cache: Cache,
    private readonly repoKey: string,
  ) {}

  private loaded: WeakRef<Lines> | undefined;

  /** The one that was used last comes last. Unless they wait to be saved, memory may let go of them. */
  private lines(): Lines {
    const known = this.loaded?.deref();
    if (known) return known;
    const texts = this.cache.text(ANSWERS_PREFIX + this.repoKey)?.split('\n') ?? [];
    const lines = new Map(texts.map((line) => [line.slice(0, DIGEST_CHARS), line]));
    this.loaded = new WeakRef(lines);
    return lines;
  }

  get<T>(key: string): { value: T } | null {
    const lines = this.lines();
    const line = lines.get(key);
    if (!line) return null;
    lines.delete(key);
    lines.set(key, line);
    const json = line.slice(DIGEST_CHARS);
    return orNull(() => JSON.parse(json, json.includes(TAG_IN_JSON) ? untagged : undefined) as { value: T });
  }

  /** Returns false for one that is too long. */
  set(key: string, value: unknown): boolean {
    const line = key + JSON.stringify({ value }, tagged);
    if (line.length > MAX_ANSWER_CHARS) return false;
    const lines = this.lines().set(key, line);
    this.cache.set(ANSWERS_PREFIX + this.repoKey, () => textOf(lines));
    return true;
  }
}
