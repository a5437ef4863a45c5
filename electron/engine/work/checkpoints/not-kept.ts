// Whether a worktree's work is being kept and, where it is not, why.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf } from '../../../common/errors';
import { isInside } from '../../../common/paths';
import { shortDigest } from '../../base/digest';
import { exists, linkStatOf, orNull, readSmallText, realPathOfAny } from '../../base/files';
import { preferencesOf, type Settings } from '../../base/store/settings';
import { NotSavedError } from '../../base/store/write';
import type { Checkpoint, KeptFile } from '../../model/checkpoint';
import { GitError } from '../../repo/git/errors';
import { wordFault } from '../../repo/git/faults';
import { isHome } from '../own-work';
import { makeRoom } from './retention';
import type { CheckpointStore } from './store';
import { takeCheckpoint } from './take';

/** What the newest checkpoint lacks, or why there is no newer one. */
export type NotKept =
  | { kind: 'failed'; cause: string }
  | {
      kind: 'partly';
      tooLarge: string[];
      noRoom: string[];
      unreadable: string[];
      omitted: number;
      isUnfinished: boolean;
    };

export const isKeptIn = (settings: Settings, repo: { path: string }): boolean =>
  preferencesOf(settings).snapshots && !settings.unkept.includes(repo.path);

/** A file, since the store may be what has failed. A full disk still takes an empty one. */
export const FAILURE_PREFIX = 'not-kept-';
const failurePath = (folder: string, root: string): string =>
  join(folder, `${FAILURE_PREFIX}${shortDigest(root)}.txt`);

export function whyNotTaken(error: unknown): string {
  if (error instanceof GitError) return wordFault(error.fault).summary;
  return causeOf(error instanceof NotSavedError ? error.cause : error);
}

/** Null says that a checkpoint was taken after all. */
export function noteFailure({ folder }: CheckpointStore, root: string, cause: string | null): void {
  if (!folder) return;
  const path = failurePath(folder, root);
  orNull(() => {
    if (cause === null) return exists(path) ? rmSync(path) : undefined;
    if (isInside(realPathOfAny(folder), root) && !isHome({ root })) return;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (readSmallText(path) !== cause) writeFileSync(path, cause, { mode: 0o600 });
  });
}

/** Takes a checkpoint, notes whether that worked, and makes room where there is time to. */
export async function keep(...args: Parameters<typeof takeCheckpoint>): Promise<Checkpoint> {
  const [{ root, signal }, store, , deadlines] = args;
  try {
    const checkpoint = await takeCheckpoint(...args);
    noteFailure(store, root, null);
    if (!deadlines) orNull(() => makeRoom(store));
    return checkpoint;
  } catch (error) {
    if (!signal?.aborted) noteFailure(store, root, whyNotTaken(error));
    throw error;
  }
}

export function failureIn({ folder }: CheckpointStore, root: string): string | null {
  const cause = folder && readSmallText(failurePath(folder, root));
  return cause === '' ? 'the disk is full' : cause;
}

/** Submodules and nested repos have checkpoints of their own. */
export function notKeptIn(store: CheckpointStore, root: string): NotKept | null {
  const cause = failureIn(store, root);
  if (cause) return { kind: 'failed', cause };
  const newest = store.newest(root);
  const checkpoint = newest && newest.listed + newest.omitted > 0 && store.read(newest.id);
  if (!checkpoint) return null;

  const { files, omitted, isUnfinished = false } = checkpoint;
  const lacking = files.filter(({ isKept, kind }) => !isKept && kind !== 'deleted');
  const pathsWhere = (test: (file: KeptFile) => boolean): string[] =>
    lacking.flatMap((file) => (test(file) && linkStatOf(join(root, file.path))?.isFile() ? file.path : []));
  const [tooLarge = [], noRoom = [], unreadable = []] = [
    pathsWhere(({ size }) => size > store.limits.fileBytes),
    pathsWhere(({ kind, size }) => kind === 'file' && size <= store.limits.fileBytes),
    pathsWhere(({ kind }) => kind === 'opaque'),
  ];
  const isAny = omitted + tooLarge.length + noRoom.length + unreadable.length > 0;
  return isAny ? { kind: 'partly', tooLarge, noRoom, unreadable, omitted, isUnfinished } : null;
}

export const notTakenNotice = (root: string, error: unknown): string =>
  `No checkpoint was taken of ${root}: ${whyNotTaken(error)}.`;
