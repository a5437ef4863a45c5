// A checkout is first built with objects and an index of its own, so that a failure leaves the repo as it was.
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { entriesOf, linkStatOf } from '../../base/files';
import { pathFromBytes } from '../../base/path-bytes';
import type { Lacking } from '../../model/restore';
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

  async create(): Promise<void> {
    for (const name of ['info', 'pack']) await mkdir(join(this.folder, name), { recursive: true });
    await writeFile(join(this.folder, 'info', 'alternates'), '..\n');
  }

  /** Git checks each object, and that all which it refers to is there. */
  async addPack(pack: Buffer): Promise<void> {
    const strict = `--strict=${HARMLESS.map((flaw) => `${flaw}=ignore`).join()}`;
    await this.git(['index-pack', '--stdin', strict], [pack]);
  }

  async checkOut(commit: string): Promise<Lacking> {
    await this.git(['read-tree', '-u', '--reset', `${commit}^{commit}`]);
    const [modes, large] = await Promise.all([
      this.git(['ls-files', '--stage', '-z']),
      this.git(['ls-files', '-z', '--', ':(attr:filter=lfs)']),
    ]);
    return { hasSubmodules: /(^|\0)160000 /.test(modes), hasLargeFiles: large !== '' };
  }

  /** Has the index hold each of `tracked` and none of `untracked`. Edits to what it held already stay unstaged. */
  async track(tracked: string[], untracked: string[]): Promise<void> {
    const known = new Set(tracked.length > 0 ? (await this.git(['ls-files', '-z'])).split('\0') : []);
    const update = async (flags: string[], paths: string[]): Promise<void> => {
      const input = paths.map((path) => `${path}\0`);
      if (paths.length > 0) await this.git(['update-index', ...flags, '-z', '--stdin'], input);
    };
    await update(['--force-remove'], untracked);
    await update(
      ['--add', '--replace'],
      tracked.filter((path) => !known.has(path)),
    );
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
      await rename(join(this.folder, name), target);
      onAdded(target);
    }
  }

  private async git(args: string[], input?: (string | Buffer)[]): Promise<string> {
    const env = {
      GIT_DIR: this.gitDir,
      GIT_WORK_TREE: this.at.root,
      GIT_INDEX_FILE: this.index,
      GIT_OBJECT_DIRECTORY: this.folder,
    };
    return pathFromBytes((await writeWithGit(this.at, args, { env, input })).stdout);
  }
}
