import { sourceOf } from '../formats';
import type { Handoff } from '../formats/format';
import { readParseCache, writeParseCache } from '../store/cache-file';
import { causeOf } from '../../common/errors';
import { pace } from '../system/pace';
import { readHandoff, stampOf, type Reading } from './read-handoff';

export interface CachedFile extends Reading {
  /** Where a source's `place` last put it, so that a cached row opens in the right group. */
  placed?: string | null;
}

/** Every handoff file that has been read, by path. A file is read again only when it has changed. */
export class ParseCache {
  private readonly files = new Map<string, CachedFile>();
  /** Goes up with every change. */
  edition = 0;
  private savedEdition = 0;

  constructor(
    private readonly cachePath: string,
    private readonly onNotice: (notice: string) => void,
  ) {}

  get = (path: string): CachedFile | undefined => this.files.get(path);

  paths = (): string[] => [...this.files.keys()];

  async restore(): Promise<void> {
    for (const item of await readParseCache<CachedFile>(this.cachePath)) {
      if (item.handoff.path) this.files.set(item.handoff.path, item);
    }
  }

  async read(path: string): Promise<CachedFile> {
    await pace();
    const known = this.files.get(path);
    if (known && Object.entries(known.stamps).every(([file, stamp]) => stampOf(file) === stamp)) return known;

    const reading = readHandoff(path);
    // The same object for the same content lets its verdict stand.
    if (known && JSON.stringify(known.handoff) === JSON.stringify(reading.handoff))
      reading.handoff = known.handoff;
    const item = { ...reading, placed: known?.placed };
    this.files.set(path, item);
    this.edition++;
    await this.keep(item.handoff);
    return item;
  }

  keepOnly(paths: Set<string>): void {
    for (const path of this.files.keys()) {
      if (!paths.has(path) && this.files.delete(path)) this.edition++;
    }
  }

  /** Only the listed paths, and none that holds a secret. Losing the cache costs time and nothing else. */
  async save(paths: string[]): Promise<void> {
    if (this.savedEdition === this.edition) return;
    this.savedEdition = this.edition;
    const items = paths
      .flatMap((path) => this.files.get(path) ?? [])
      .filter(({ handoff }) => !handoff.problems.some(({ code }) => code === 'secret'));
    await writeParseCache(this.cachePath, items).catch(() => undefined);
  }

  private async keep(handoff: Handoff): Promise<void> {
    try {
      await sourceOf(handoff).keep?.(handoff);
    } catch (error) {
      this.onNotice(`No copy was kept of ${handoff.path}: ${causeOf(error)}`);
    }
  }
}
