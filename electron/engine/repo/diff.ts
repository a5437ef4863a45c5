import { constants, copyFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { ChangedFile } from '../../../shared/handoff';
import { statOf } from '../base/files';
import { withScratch } from '../base/new-files';
import { editsIn, PLAIN_DIFF, statusOf, type Edit } from './edits';
import type { GitTarget } from './git/limit';
import { git, gitFields, literal, type GitOptions } from './git/run';
import { batchesOf, SUBMODULE_MODE } from './objects';
import type { WorktreeReader } from './reader';

export interface ChangedPath extends ChangedFile {
  isSubmodule: boolean;
}

export const PLAIN_PATCH = [...PLAIN_DIFF, '--binary', '-U3', '--src-prefix=a/', '--dst-prefix=b/'];
export const PLAIN_PATCH_CONFIG = ['diff.suppressBlankEmpty=false', 'core.quotePath=false'];

const changedPathOf = (edit: Edit): ChangedPath => ({
  path: edit.path,
  ...(edit.from === edit.path ? { status: statusOf(edit) } : { status: 'renamed', from: edit.from }),
  isSubmodule: [edit.before, edit.after].some((side) => side?.mode === SUBMODULE_MODE),
});

async function rawDiff(
  at: GitTarget,
  revisions: string[],
  findRenames: boolean,
  options?: GitOptions,
): Promise<ChangedPath[]> {
  const args = [
    'diff',
    '--raw',
    '-z',
    ...PLAIN_DIFF,
    findRenames ? '-M' : '--no-renames',
    ...revisions,
    '--',
  ];
  return editsIn(await gitFields(at, args, options)).map(changedPathOf);
}

/** The tracked paths whose working copy differs from `commit`. */
export function changedPaths(
  reader: WorktreeReader,
  commit: string,
  findRenames = false,
): Promise<ChangedPath[]> {
  return withPrivateIndex(reader, (options) => rawDiff(reader, [commit], findRenames, options));
}

export function changedBetween(
  at: GitTarget,
  from: string,
  to: string,
  findRenames = false,
): Promise<ChangedPath[]> {
  return rawDiff(at, [from, to], findRenames);
}

/** The changes of two steps as one, which spares git a pass over the tree. Null where they meet in a file or a rename. */
export function addUp(first: ChangedFile[], second: ChangedFile[]): ChangedFile[] | null {
  const all = [...first, ...second];
  const has = (end: 'added' | 'deleted'): boolean =>
    all.some(({ status }) => status === end || status === 'renamed');
  const mayPair = second.some(({ status }) => status !== 'modified') && has('added') && has('deleted');
  const paths = new Set(first.flatMap(({ path, from = path }) => [path, from]));
  return mayPair || second.some(({ path }) => paths.has(path)) ? null : all;
}

/** Relative to where git runs. A nested repo is listed as one path that ends in a slash. */
export function untrackedPaths(at: GitTarget): Promise<string[]> {
  return gitFields(at, ['ls-files', '-o', '--exclude-standard', '-z']);
}

async function plainPatch(at: GitTarget, args: string[], maxBytes: number): Promise<Buffer> {
  return (await git(at, ['diff', ...PLAIN_PATCH, ...args], { config: PLAIN_PATCH_CONFIG, maxBytes })).stdout;
}

/** From `commit` to the working tree. In a large repo, git is many times faster at this than for named paths. */
export function wholePatch(at: GitTarget, commit: string, maxBytes: number): Promise<Buffer> {
  return plainPatch(at, ['--no-renames', commit, '--'], maxBytes);
}

/** The patch for `files` between two commits, or from one commit to the working tree. */
export async function patchOf(
  at: GitTarget,
  revisions: string[],
  files: ChangedFile[],
  maxBytes = Infinity,
): Promise<Buffer> {
  const pieces: Buffer[] = [];
  const renames = files.some(({ from }) => from) ? '-M' : '--no-renames';
  for (const batch of batchesOf(files)) {
    const paths = batch.flatMap(({ path, from }) => (from ? [from, path] : [path])).map(literal);
    pieces.push(await plainPatch(at, [renames, ...revisions, '--', ...paths], maxBytes));
  }
  return Buffer.concat(pieces);
}

export async function emptyTree(at: GitTarget): Promise<string> {
  return (await git(at, ['hash-object', '-t', 'tree', '--stdin'], { input: [''] })).stdout.toString().trim();
}

/** Lets git refresh a copy of the index, so that files which were only touched do not count as changed. */
export function withPrivateIndex<T>(
  { gitDir }: WorktreeReader,
  ask: (options: Required<Pick<GitOptions, 'env' | 'config'>>) => Promise<T>,
): Promise<T> {
  return withScratch((scratch) => {
    const index = join(gitDir, 'index');
    const copy = join(scratch, 'index');
    const stats = statOf(index);
    if (stats) {
      // Without the flag the copy is truncated first, after which ext4 writes it to disk at once.
      copyFileSync(index, copy, constants.COPYFILE_EXCL);
      // Git rereads files as new as the index. A later time on the copy would hide their edits.
      utimesSync(copy, stats.atime, Math.floor(stats.mtimeMs / 1000));
    }
    return ask({
      env: { GIT_INDEX_FILE: copy },
      config: ['diff.autoRefreshIndex=true', 'core.splitIndex=false'],
    });
  });
}
