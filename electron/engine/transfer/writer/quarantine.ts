// A checkout is first built with objects and an index of its own, so that a failure leaves the repo as it was.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { entriesOf, linkStatOf } from '../../base/files';
import { move } from '../../base/held-files';
import { pathFromBytes } from '../../base/path-bytes';
import type { Lacking } from '../../model/restore';
import { attributesOf } from '../../repo/attributes';
import type { GitOptions } from '../../repo/git/spawn';
import { SUBMODULE_MODE, treeEntryOf, type TreeEntry } from '../../repo/objects';
import { ATTRIBUTES, type Attributes } from '../line-endings';
import { writeWithGit, type WriteTarget } from './run';

/** Old histories have these flaws, and they are no danger. */
const HARMLESS = [
  'badDate',
  'badEmail',
  'badName',
  'badTimezone',
  'missingEmail',
  'missingNameBeforeEmail',
  'missingSpaceBeforeDate',
  'missingSpaceBeforeEmail',
  'zeroPaddedDate',
  'zeroPaddedFilemode',
];

/** Git's own clean-up knows this prefix. */
export const quarantineIn = (commonDir: string, id: string): string =>
  join(commonDir, 'objects', `tmp_objdir-handoff-desk-${id}`);

/** Changes to the index, in the order in which they are made. */
export interface Staging {
  /** Paths that a sparse checkout must not hide. */
  shown: string[];
  removed: string[];
  /** For what git would not read from the disk. */
  entries: TreeEntry[];
  /** Paths whose contents are read from the disk. */
  added: string[];
}

export class Quarantine {
  readonly index: string;

  /** `at.root` is the folder to check out into, and `gitDir` that of a worktree whose config applies. */
  constructor(
    private readonly at: WriteTarget,
    private readonly gitDir: string,
    private readonly folder: string,
  ) {
    this.index = join(folder, 'index');
  }

  /** `objects` is the repo's own folder of them. */
  async create(objects: string): Promise<void> {
    for (const name of ['info', 'pack']) await mkdir(join(this.folder, name), { recursive: true });
    await writeFile(join(this.folder, 'info', 'alternates'), `${relative(this.folder, objects)}\n`);
  }

  /** Git checks each object, and that all which it refers to is there. */
  async addPack(pack: Buffer): Promise<void> {
    const strict = `--strict=${HARMLESS.map((flaw) => `${flaw}=ignore`).join()}`;
    await this.git(['index-pack', '--stdin', strict], { input: [pack] });
  }

  async filesOf(commit: string): Promise<TreeEntry[]> {
    const listing = await this.git(['ls-tree', '-r', '-z', '--full-tree', `${commit}^{commit}`]);
    return listing.split('\0').filter(Boolean).map(treeEntryOf);
  }

  /** `files` are those of the commit. */
  async checkOut(commit: string, files: TreeEntry[]): Promise<Lacking> {
    await this.git(['read-tree', '-u', '--reset', `${commit}^{commit}`]);
    const large = await this.git(['ls-files', '-z', '--', ':(attr:filter=lfs)']);
    return { hasSubmodules: files.some(({ mode }) => mode === SUBMODULE_MODE), hasLargeFiles: large !== '' };
  }

  checkOutAgain = (paths: string[]): Promise<void> =>
    this.feed(['checkout-index', '-u', '-z', '--stdin'], paths);

  attributesOf = (paths: string[]): Promise<Map<string, Attributes>> =>
    attributesOf((args, input) => this.git(args, { input }), paths, ATTRIBUTES);

  async ignoredAmong(paths: string[]): Promise<string[]> {
    const input = paths.map((path) => `./${path}\0`);
    const found =
      paths.length > 0 ? await this.git(['check-ignore', '-z', '--stdin'], { input, accept: [0, 1] }) : '';
    return found.split('\0').flatMap((path) => path.slice('./'.length) || []);
  }

  /** Exactly these bytes. Gives their id. */
  addBlob = async (bytes: Buffer): Promise<string> =>
    (await this.git(['hash-object', '-w', '--stdin'], { input: [bytes] })).trim();

  async stage({ shown = [], removed = [], entries = [], added = [] }: Partial<Staging>): Promise<void> {
    const update = (flags: string[], paths: string[]): Promise<void> =>
      this.feed(['update-index', ...flags, '-z', '--stdin'], paths);
    await update(['--no-skip-worktree'], shown);
    await update(['--force-remove'], removed);
    await this.feed(
      ['update-index', '-z', '--index-info'],
      entries.map(({ mode, oid, path }) => `${mode} ${oid}\t${path}`),
    );
    await update(['--add', '--replace'], added);
  }

  /** Moves its objects into the repo, and tells of each file as it arrives. A pack counts from its index on, so that comes last. */
  async release(onAdded: (path: string) => void): Promise<void> {
    const names = entriesOf(this.folder)
      .filter(({ name }) => /^(pack|[0-9a-f]{2})$/.test(name))
      .flatMap(({ name }) => entriesOf(join(this.folder, name)).map((file) => join(name, file.name)))
      .sort((a, b) => Number(a.endsWith('.idx')) - Number(b.endsWith('.idx')));
    for (const name of names) {
      const target = join(dirname(this.folder), name);
      if (linkStatOf(target)) continue;
      const made = await mkdir(dirname(target), { recursive: true });
      if (made) onAdded(made);
      await move(join(this.folder, name), target);
      onAdded(target);
    }
  }

  /** Each path goes into the index as it is spelled. */
  private async feed(args: string[], lines: string[]): Promise<void> {
    const input = lines.map((line) => `${line}\0`);
    if (lines.length > 0) await this.git(args, { input, config: ['core.ignoreCase=false'] });
  }

  private async git(args: string[], options?: GitOptions): Promise<string> {
    const env = {
      GIT_DIR: this.gitDir,
      GIT_WORK_TREE: this.at.root,
      GIT_INDEX_FILE: this.index,
      GIT_OBJECT_DIRECTORY: this.folder,
    };
    return pathFromBytes((await writeWithGit(this.at, args, { ...options, env })).stdout);
  }
}
