import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { DeskError } from '../../../../shared/api/errors';
import { causeOf } from '../../../common/errors';
import { whileHeld } from '../held-files';
import { fileStamp } from '../stamps';

export class NotSavedError extends DeskError {
  /** True until the file has been saved after all. */
  readonly holds: () => boolean;

  constructor(path: string, cause: unknown) {
    super('not-saved', `${path} could not be saved: ${causeOf(cause)}.`, { cause });
    const stamp = fileStamp(path);
    this.holds = () => fileStamp(path) === stamp;
  }
}

export const makeOwnFolder = (folder: string): Promise<unknown> =>
  mkdir(folder, { recursive: true, mode: 0o700 });

/** Writes one of our own files: owner-only, and whole or not at all. */
export async function writeOwn(path: string, data: string | Buffer): Promise<void> {
  try {
    await makeOwnFolder(dirname(path));
    // A turn's hook writes no such file, and need not load this.
    const { default: writeFileAtomic } = await import('write-file-atomic');
    await whileHeld(() => writeFileAtomic(path, data, { mode: 0o600 }));
  } catch (error) {
    throw new NotSavedError(path, error);
  }
}
