import { isDeepStrictEqual } from 'node:util';
import { upsert } from '../../../../shared/memo';
import { causeOf } from '../../../common/errors';
import { isInside } from '../../../common/paths';
import { pace } from '../../base/pace';
import type { Cache } from '../../base/store/cache';
import type { Handoff } from '../../model/handoff';
import type { FormatLocation } from '../find/locations';
import type { Findings } from '../locate/task-folder';
import { isUnchanged, readHandoff, type ParsedFile } from './handoff';
import { keepCopy } from './temp-copies';

/** What git has told of a file as it is now. */
export interface FromGit {
  /** What it came from: the tips that it was read at or, for a date, the clone's depth. */
  basis: string;
  /** What to list in place of the file's own reading. */
  handoff?: Handoff;
}

export interface CachedFile extends ParsedFile {
  fromGit?: FromGit;
  /** What the searches for its repo last gave, so that a cached row opens in the right group. */
  foundFolder?: string | null;
  findings?: Findings;
}

const PREFIX = 'file ';

const holdsSecret = ({ handoff, fromGit }: CachedFile): boolean =>
  [...handoff.problems, ...(fromGit?.handoff?.problems ?? [])].some(({ code }) => code === 'secret');

/** Every handoff file that has been read, by path. A file is read again only when it has changed. */
export class ParseCache {
  private readonly files = new Map<string, CachedFile>();
  private isRestored = false;

  constructor(
    private readonly cache: Cache,
    private readonly onNotice: (notice: string) => void,
  ) {}

  get = (path: string): CachedFile | undefined => this.files.get(path);

  paths = (): string[] => [...this.files.keys()];

  /** With those of earlier runs. */
  pathsIn(folder: string): string[] {
    const stored = this.isRestored
      ? []
      : this.cache.keys(PREFIX + folder).map((key) => key.slice(PREFIX.length));
    return [...this.paths(), ...stored].filter((path) => isInside(path, folder));
  }

  /** Loads all that earlier runs have read. Without this, each is loaded when it is asked for. */
  async restore(): Promise<void> {
    if (this.isRestored) return;
    for await (const some of this.cache.allUnder<CachedFile>(PREFIX))
      for (const [path, file] of some) upsert(this.files, path, () => file);
    this.isRestored = true;
  }

  /** `location` is where a search found it, if one did. */
  async read(path: string, location?: FormatLocation): Promise<CachedFile> {
    await pace();
    const known = this.get(path) ?? (this.isRestored ? null : this.cache.json<CachedFile>(PREFIX + path));
    if (known && isUnchanged(known.stamps) && (!location || known.handoff.foundIn === location.anchor)) {
      this.files.set(path, known);
      return known;
    }
    const reading = readHandoff(path, location);
    // The same object for the same content lets its verdict stand.
    const isSame = known && JSON.stringify(known.handoff) === JSON.stringify(reading.handoff);
    const file = isSame
      ? { ...known, ...reading, handoff: known.handoff }
      : { ...reading, foundFolder: known?.foundFolder };
    this.files.set(path, file);
    this.store(path, file);
    await keepCopy(file.handoff).catch((error: unknown) =>
      this.onNotice(`No copy was kept of ${path}: ${causeOf(error)}`),
    );
    return file;
  }

  /** Adds what a search has found out about it. */
  note(file: CachedFile, news: Omit<CachedFile, keyof ParsedFile>): void {
    if (
      Object.entries(news).every(([name, value]) => isDeepStrictEqual(file[name as keyof typeof news], value))
    )
      return;
    const { path } = Object.assign(file, news).handoff;
    if (path && this.files.get(path) === file) this.store(path, file);
  }

  keepOnly(paths: Set<string>): void {
    for (const path of this.files.keys())
      if (!paths.has(path) && this.files.delete(path)) this.cache.set(PREFIX + path, () => null);
  }

  private store(path: string, file: CachedFile): void {
    this.cache.set(PREFIX + path, () => (holdsSecret(file) ? null : JSON.stringify(file)));
  }
}
