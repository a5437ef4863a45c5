import { chmod, mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DeskError } from '../../../../shared/api/errors';
import type { Rescued } from '../../../../shared/results';
import { count, SECRET_WARNING, shortSha, someOf } from '../../../../shared/wording';
import { causeOf, errorCode } from '../../../common/errors';
import { isInside, repoRelative } from '../../../common/paths';
import { bytesHoldSecret } from '../../../common/secrets';
import { foldName, nameProblem } from '../../base/file-names';
import { entriesOf, isFolder, linkStatOf, realPath } from '../../base/files';
import { writeNewFile } from '../../base/new-files';
import { onDisk } from '../../base/path-bytes';
import type { Checkpoint, KeptFile } from '../../model/checkpoint';
import { diffContents, type Files } from '../../repo/diff-contents';
import { isRepoPath, type Content } from '../../repo/objects';
import { readState } from './file-state';
import { isCreation, isDeletion, makingRoomFor } from './patch';
import type { CheckpointStore } from './store';

interface Rescue extends Rescued {
  /** The checkpoint's paths that it does not hold. */
  leftOut: string[];
}

function report(message: string, gaps: string[], leftOut: string[], hasSecret: boolean): Rescue {
  return {
    message,
    warnings: hasSecret ? [...gaps, SECRET_WARNING] : gaps,
    isWhole: gaps.length === 0,
    leftOut,
  };
}

/** How a disk says that it cannot hold a name, that it has another like it, or that it makes no links. */
const REFUSALS = new Set(['EEXIST', 'ENOTDIR', 'ENAMETOOLONG', 'EILSEQ', 'EINVAL', 'EPERM']);

/** Returns false if the disk refuses its name. Another spelling that has the same contents will do. */
async function writeRescued(folder: string, file: KeptFile, bytes: Buffer): Promise<boolean> {
  if (nameProblem(file.path, process.platform)) return false;
  const path = join(folder, file.path);
  try {
    await mkdir(onDisk(dirname(path)), { recursive: true });
    if (file.kind === 'link') await symlink(bytes, onDisk(path));
    else await writeFile(onDisk(path), bytes, { flag: 'wx', mode: file.permissions });
  } catch (error) {
    if (!REFUSALS.has(errorCode(error) ?? '')) throw error;
    return (await readState(path)).hash === file.hash;
  }
  if (file.kind !== 'link') await chmod(onDisk(path), file.permissions);
  return true;
}

/** Writes the files under their repo-relative paths, into a folder that is new or empty. */
export async function rescueFiles(
  checkpoint: Checkpoint,
  store: CheckpointStore,
  folder: string,
): Promise<Rescue> {
  if (linkStatOf(folder) && (!isFolder(folder) || entriesOf(folder).length > 0)) {
    throw new DeskError(
      'bad-input',
      `${folder} is not an empty folder. Rescue never overwrites, so name a new or empty one.`,
    );
  }
  const isUnderLink = (path: string): boolean =>
    dirname(path) !== '.' &&
    (Boolean(linkStatOf(join(folder, dirname(path)))?.isSymbolicLink()) || isUnderLink(dirname(path)));
  // Links last, so that no file is written through one. Of two spellings, the one that git deletes gives way.
  const rankOf = (file: KeptFile): number =>
    Number(file.kind === 'link') * 2 + Number(isDeletion(store.contents.patchOf(file)));
  const missing: string[] = [];
  const refused: string[] = [];
  let written = 0;
  let hasSecret = false;
  try {
    await mkdir(folder, { recursive: true });
    const files = checkpoint.files
      .flatMap((file) => (file.kind === 'deleted' ? [] : { file, rank: rankOf(file) }))
      .sort((a, b) => a.rank - b.rank);
    for (const { file } of files) {
      const bytes = isRepoPath(file.path) && !isUnderLink(file.path) ? store.contents.of(file)?.bytes : null;
      if (!bytes) missing.push(file.path);
      else if (!(await writeRescued(folder, file, bytes))) refused.push(file.path);
      else {
        hasSecret ||= bytesHoldSecret(bytes);
        written++;
      }
    }
  } catch (error) {
    throw new DeskError(
      'not-saved',
      `The rescue into ${folder} stopped after ${count(written, 'file')}: ${causeOf(error)}. The checkpoint is intact.`,
    );
  }
  const deleted = checkpoint.files.filter(({ kind }) => kind === 'deleted').map(({ path }) => path);
  const deletions = deleted.length > 0 ? ` The work also deleted ${someOf(deleted, 10)}.` : '';
  const message = `Rescued ${count(written, 'file')} to ${folder}.${deletions}`;
  const gaps = gapSentences(missing, checkpoint.omitted);
  if (refused.length > 0)
    gaps.push(
      `Could not write ${someOf(refused, 10)}: that file system does not allow the name, or treats it as another file's. Rescue to another disk, or as a patch.`,
    );
  return report(message, gaps, [...missing, ...refused], hasSecret);
}

/** Owner-only, like the store, and whole or not at all. */
async function writePatch(path: string, patch: Buffer): Promise<void> {
  try {
    await writeNewFile(path, patch, 0o600);
  } catch (error) {
    throw new DeskError('not-saved', `${path} was not written: ${causeOf(error)}.`);
  }
}

/** Saves a patch that turns the checkpoint's commit into its tree. It needs no repo. */
export async function rescuePatch(
  checkpoint: Checkpoint,
  store: CheckpointStore,
  path: string,
): Promise<Rescue> {
  const { commit } = checkpoint;
  const tracked: Buffer[] = [];
  const added: Files = new Map<string, Content>();
  const missing: string[] = [];
  const onlyAsFiles: string[] = [];
  const [created, deleted]: [string[], string[]] = [[], []];
  for (const file of checkpoint.files) {
    const piece = store.contents.patchOf(file);
    if (piece) tracked.push(piece);
    if (isCreation(piece)) created.push(file.path);
    if (isDeletion(piece)) deleted.push(file.path);
    if (file.kind !== 'deleted' && !file.isKept) missing.push(file.path);
    else if (file.isTracked && commit && !piece) onlyAsFiles.push(file.path);
    else if (file.kind !== 'deleted' && (!piece || isDeletion(piece))) {
      const content = store.contents.of(file);
      if (content) added.set(file.path, content);
      else missing.push(file.path);
    }
  }
  const gaps = gapSentences(missing, checkpoint.omitted);
  if (onlyAsFiles.length > 0)
    gaps.push(
      `The patch leaves out ${someOf(onlyAsFiles, 10)}: that part of the patch was too large, or is damaged. Rescue the files to a folder instead.`,
    );
  const freed = new Set(deleted.map(foldName));
  const respelled = [...created, ...added.keys()].filter(
    (each) => freed.has(foldName(each)) && !deleted.includes(each),
  );
  const patch = Buffer.concat([
    ...respelled.map(makingRoomFor),
    ...tracked,
    await diffContents(new Map(), added, { root: checkpoint.root, like: commit ?? checkpoint.emptyTree }),
  ]);
  if (patch.length === 0) throw new DeskError('nothing-to-give', ['No patch was saved.', ...gaps].join(' '));
  await writePatch(path, patch);
  const message = `Saved the patch as ${path}. Apply it ${commit ? `on commit ${shortSha(commit)}` : 'in an empty repo'} with git apply.`;
  return report(message, gaps, [...missing, ...onlyAsFiles], bytesHoldSecret(patch));
}

/** What a checkpoint cannot give back. */
export function gapSentences(missing: string[], omitted: number): string[] {
  return [
    missing.length > 0 &&
      `${someOf(missing, 10)} cannot be rescued: over a size limit, not a regular file, or damaged in the checkpoint.`,
    omitted > 0 && `${count(omitted, 'more file')} did not fit in the checkpoint and cannot be rescued.`,
  ].filter((sentence) => sentence !== false);
}

const RESCUES = 'rescues';
const MAX_NOTED_RESCUES = 500;

/** Remembers where a rescue put its files or its patch, since that may be inside a repo. */
export function noteRescue(store: CheckpointStore, path: string): void {
  store.db.write(() =>
    store.setNote(
      RESCUES,
      [realPath(path), ...(store.note<string[]>(RESCUES) ?? [])].slice(0, MAX_NOTED_RESCUES),
    ),
  );
}

/** The paths in that worktree at which a rescue wrote. */
export const copiesIn = (store: CheckpointStore, root: string): string[] =>
  (store.note<string[]>(RESCUES) ?? []).flatMap((path) =>
    path !== root && isInside(path, root) ? repoRelative(root, path) : [],
  );
