// Windows refuses to rename over a file that another program has open, such as an editor, a scanner or our own hook.
import { renameSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { retryifyAsync, retryifySync } from 'stubborn-utils';
import { errorCode } from '../../common/errors';
import { traitsOf } from '../../common/system/traits';

const HELD = { isRetriable: (error: unknown) => /^(EPERM|EACCES|EBUSY)$/.test(errorCode(error) ?? '') };

const patience = (): { timeout: number } => ({ timeout: traitsOf().heldFileMs });

/** Tries again for as long as the file may only be held. */
export const whileHeld = <T>(save: () => Promise<T>): Promise<T> => retryifyAsync(save, HELD)(patience())();

export const move = (from: string | Buffer, to: string | Buffer): Promise<void> =>
  whileHeld(() => rename(from, to));

export const moveSync = (from: string, to: string): void =>
  retryifySync(renameSync, HELD)(patience())(from, to);
