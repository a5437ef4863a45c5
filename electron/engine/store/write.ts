import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { causeOf, DeskError } from '../../common/errors';

export const makeOwnFolder = (folder: string): Promise<unknown> =>
  mkdir(folder, { recursive: true, mode: 0o700 });

/** Writes one of our own files: owner-only, and whole or not at all. */
export async function writeOwn(path: string, data: string | Buffer): Promise<void> {
  try {
    await makeOwnFolder(dirname(path));
    await writeFileAtomic(path, data, { mode: 0o600 });
  } catch (error) {
    throw new DeskError(`${path} could not be saved: ${causeOf(error)}.`);
  }
}
