// What was read of files that only grow, under each one's size and time, so that it is not opened again.
import type { Stats } from 'node:fs';
import { once } from '../../../../shared/memo';
import type { Cache } from './cache';

const KEY = 'summaries';
const MAX_SUMMARIES = 10_000;
/** Some file is nearly always growing, and reading a few again costs less than a save. */
const WORTH_SAVING = 20;

type Summary = [stamp: string, value: unknown];

export class Summaries {
  /** The one that was read last comes last. */
  private readonly known = once(() => new Map(this.cache?.json<[string, Summary][]>(KEY)));
  /** Those that quote their file, which stay out of the cache. */
  private readonly quoting = new WeakSet<Summary>();
  private unsaved = 0;

  /** Without a cache, none outlasts the process. */
  constructor(private readonly cache?: Cache) {}

  /** `kind` names the question. */
  of<T>(
    kind: string,
    path: string,
    stats: Stats,
    read: () => T,
    isQuoting: (value: T) => boolean = () => false,
  ): T {
    const [known, key, stamp] = [this.known(), `${kind} ${path}`, `${stats.size} ${stats.mtimeMs}`];
    const last = known.get(key);
    if (last?.[0] === stamp) return last[1] as T;
    const value = read();
    const summary: Summary = [stamp, value];
    known.delete(key);
    known.set(key, summary);
    for (const [oldest] of known) if (known.size <= MAX_SUMMARIES || !known.delete(oldest)) break;
    if (isQuoting(value)) this.quoting.add(summary);
    else if (++this.unsaved % WORTH_SAVING === 0)
      this.cache?.set(KEY, () => JSON.stringify([...known].filter(([, each]) => !this.quoting.has(each))));
    return value;
  }
}
