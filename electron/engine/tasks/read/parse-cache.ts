import { causeOf } from '../../../common/errors';
import { pace } from '../../base/pace';
import { readCacheFile, writeCacheFile } from '../../base/store/cache-file';
import type { Handoff } from '../../model/handoff';
import type { FormatLocation } from '../find/locations';
import type { Findings } from '../locate/task-folder';
import { summaryOf, type CacheIndex, type FileSummary, type RootSummary } from './cache-index';
import { isUnchanged, readHandoff, type ParsedFile } from './handoff';
import { keepCopy } from './kept-copies';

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

const CHANGES_WORTH_SAVING = 50;

const holdsSecret = ({ handoff, fromGit }: CachedFile): boolean =>
  [...handoff.problems, ...(fromGit?.handoff?.problems ?? [])].some(({ code }) => code === 'secret');

/** Every handoff file that has been read, by path. A file is read again only when it has changed. */
export class ParseCache {
  private readonly files = new Map<string, CachedFile>();
  /** The last run's, until they are asked for. */
  private readonly unparsed = new Map<string, { summary: FileSummary; line: Buffer }>();
  private roots = new Map<string, RootSummary>();
  /** Goes up with every change. */
  private edition = 0;
  private savedEdition = 0;
  /** The edition that the last parse made, of those that a later run can be spared. */
  private parsedEdition = 0;

  constructor(
    private readonly cachePath: string,
    private readonly onNotice: (notice: string) => void,
  ) {}

  /** Parsing even one file loads the encoding detector, which takes longer than a save. */
  get isWorthSaving(): boolean {
    return this.parsedEdition > this.savedEdition || this.edition - this.savedEdition >= CHANGES_WORTH_SAVING;
  }

  get(path: string): CachedFile | undefined {
    const line = this.unparsed.get(path)?.line;
    if (line && this.unparsed.delete(path)) this.files.set(path, JSON.parse(line.toString()) as CachedFile);
    return this.files.get(path);
  }

  paths = (): string[] => [...this.files.keys(), ...this.unparsed.keys()];

  /** Only for a file that nobody has asked for. */
  summaryOf = (path: string): FileSummary | undefined => this.unparsed.get(path)?.summary;

  rootSummaryOf = (root: string): RootSummary | undefined => this.roots.get(root);

  restore(): void {
    const [index, ...lines] = readCacheFile(this.cachePath);
    if (!index) return;
    const { files, roots } = JSON.parse(index.toString()) as CacheIndex;
    files.forEach((summary, at) => this.unparsed.set(summary.path, { summary, line: lines[at] as Buffer }));
    this.roots = new Map(roots);
  }

  /** `location` is where a search found it, if one did. */
  async read(path: string, location?: FormatLocation): Promise<CachedFile> {
    await pace();
    const known = this.get(path);
    if (known && isUnchanged(known.stamps) && (!location || known.handoff.foundIn === location.anchor))
      return known;

    const reading = readHandoff(path, location);
    // The same object for the same content lets its verdict stand.
    if (known && JSON.stringify(known.handoff) === JSON.stringify(reading.handoff))
      reading.handoff = known.handoff;
    const { findings, fromGit } =
      reading.handoff === known?.handoff ? known : { findings: undefined, fromGit: undefined };
    const item = { ...reading, foundFolder: known?.foundFolder, findings, fromGit };
    this.files.set(path, item);
    this.edition++;
    if (item.handoff.files.length > 0 && !holdsSecret(item) && isUnchanged(item.stamps))
      this.parsedEdition = this.edition;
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

  amend(file: CachedFile, reading: FromGit): void {
    file.fromGit = reading;
    this.edition++;
  }

  noteRoot(root: string, summary: RootSummary): void {
    if (summary.stamp && summary.stamp !== this.roots.get(root)?.stamp) this.edition++;
    this.roots.set(root, summary);
  }

  keepOnly(paths: Set<string>, isRoot: (root: string) => boolean): void {
    for (const known of [this.files, this.unparsed])
      for (const path of known.keys()) if (!paths.has(path) && known.delete(path)) this.edition++;
    for (const root of this.roots.keys()) if (!isRoot(root)) this.roots.delete(root);
  }

  /** The listed paths, but none that holds a secret, and all that was never asked for. */
  async save(paths: string[]): Promise<void> {
    if (this.edition === this.savedEdition) return;
    this.savedEdition = this.edition;
    const items = [
      ...paths.flatMap((path) => {
        const file = this.files.get(path);
        return file && !holdsSecret(file)
          ? { summary: summaryOf(path, file), text: () => JSON.stringify(file) }
          : [];
      }),
      ...[...this.unparsed.values()].map(({ summary, line }) => ({ summary, text: () => line.toString() })),
    ];
    const index: CacheIndex = { files: items.map(({ summary }) => summary), roots: [...this.roots] };
    const lines = [() => JSON.stringify(index), ...items.map(({ text }) => text)];
    // Losing the cache costs time and nothing else.
    await writeCacheFile(this.cachePath, lines).catch(() => undefined);
  }
}
