// What was read of each transcript and record, under the file's size and time, so that it is not opened again.
import type { Stats } from 'node:fs';
import type { Cache } from '../../base/store/cache';

const KEY = 'sessions';
const MAX_SUMMARIES = 10_000;
/** Some session is nearly always at work, and reading a few again costs less than a save. */
const WORTH_SAVING = 20;

type Summary = [stamp: string, value: unknown];

/** The one that was read last comes last. */
let summaries = new Map<string, Summary>();
/** Those that quote an agent, which stay out of the cache. */
const quoting = new WeakSet<Summary>();
let unsaved = 0;
let onWorthSaving = (): void => undefined;

/** Both files only grow. `kind` names the question. */
export function summarized<T>(
  kind: string,
  path: string,
  { size, mtimeMs }: Stats,
  read: () => T,
  isQuoting: (value: T) => boolean = () => false,
): T {
  const [key, stamp] = [`${kind} ${path}`, `${size} ${mtimeMs}`];
  const known = summaries.get(key);
  if (known?.[0] === stamp) return known[1] as T;
  const value = read();
  const summary: Summary = [stamp, value];
  summaries.delete(key);
  summaries.set(key, summary);
  for (const [oldest] of summaries) if (summaries.size <= MAX_SUMMARIES || !summaries.delete(oldest)) break;
  if (isQuoting(value)) quoting.add(summary);
  else if (++unsaved % WORTH_SAVING === 0) onWorthSaving();
  return value;
}

/** Goes on from what earlier runs have read, and leaves what this one reads for the next. */
export function loadSummaries(cache: Cache): void {
  summaries = new Map(cache.json<[string, Summary][]>(KEY));
  unsaved = 0;
  onWorthSaving = () =>
    cache.set(KEY, () => JSON.stringify([...summaries].filter(([, each]) => !quoting.has(each))));
}
