import { causeOf } from '../../common/errors';
import type { Handoff } from '../model/handoff';
import { readCacheFile, writeCacheFile } from '../store/cache-file';
import { pace } from '../system/pace';
import type { Findings } from '../tasks/sites';
import { keepCopy } from './kept-copies';
import type { FormatLocation } from './locations';
import { readHandoff, stampOf, type Reading } from './read-handoff';

/** What git has told of a file as it is now. */
export interface GitReading {
  /** The commits that it was read from, if any. */
  tips: string;
  /** What to list in place of the file's own reading. */
  handoff?: Handoff;
}

export interface CachedFile extends Reading {
  fromGit?: GitReading;
  /** What the searches for its repo last gave, so that a cached row opens in the right group. */
  foundFolder?: string | null;
  findings?: Findings;
}

/** Every handoff file that has been read, by path. A file is read again only when it has changed. */
export class ParseCache {
  private readonly files = new Map<string, CachedFile>();
  /** Goes up with every change. */
  private edition = 0;
  private savedEdition = 0;

  constructor(
    private readonly cachePath: string,
    private readonly onNotice: (notice: string) => void,
  ) {}

  get = (path: string): CachedFile | undefined => this.files.get(path);

  paths = (): string[] => [...this.files.keys()];

  async restore(): Promise<void> {
    for (const item of await readCacheFile<CachedFile>(this.cachePath)) {
      if (item.handoff.path) this.files.set(item.handoff.path, item);
    }
  }

  /** `location` is where a search found it, if one did. */
  async read(path: string, location?: FormatLocation): Promise<CachedFile> {
    await pace();
    const known = this.files.get(path);
    const isUnchanged =
      known && Object.entries(known.stamps).every(([file, stamp]) => stampOf(file) === stamp);
    if (isUnchanged && (!location || known.handoff.foundIn === location.base)) return known;

    const reading = readHandoff(path, location);
    // The same object for the same content lets its verdict stand.
    if (known && JSON.stringify(known.handoff) === JSON.stringify(reading.handoff))
      reading.handoff = known.handoff;
    const { findings, fromGit } =
      reading.handoff === known?.handoff ? known : { findings: undefined, fromGit: undefined };
    const item = { ...reading, foundFolder: known?.foundFolder, findings, fromGit };
    this.files.set(path, item);
    this.edition++;
    await keepCopy(item.handoff).catch((error: unknown) =>
      this.onNotice(`No copy was kept of ${path}: ${causeOf(error)}`),
    );
    return item;
  }

  note(handoff: Handoff, findings: Findings | undefined): void {
    const item = this.files.get(handoff.path ?? '');
    if (!item || (item.fromGit?.handoff ?? item.handoff) !== handoff) return;
    item.findings = findings;
    this.edition++;
  }

  amend(file: CachedFile, reading: GitReading): void {
    file.fromGit = reading;
    this.edition++;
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
      .filter(
        ({ handoff, fromGit }) =>
          ![...handoff.problems, ...(fromGit?.handoff?.problems ?? [])].some(({ code }) => code === 'secret'),
      );
    await writeCacheFile(this.cachePath, items).catch(() => undefined);
  }
}
