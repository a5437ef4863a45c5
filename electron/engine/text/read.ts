import { sha256 } from '../system/digest';
import { readRegular } from '../system/files';
import { decodeText } from './decode';

export const MAX_HANDOFF_BYTES = 2 << 20;

export const readHandoffBytes = (path: string): Buffer => readRegular(path, MAX_HANDOFF_BYTES);

export const readHandoffText = (path: string): string => decodeText(readHandoffBytes(path));

function digestOf(read: () => string): string | null {
  try {
    return sha256(read());
  } catch {
    return null;
  }
}

/** The same for a text in git and on disk, whatever a checkout does to its line ends. Null for what is no text. */
export const textDigest = (bytes: Buffer | undefined): string | null =>
  bytes ? digestOf(() => decodeText(bytes)) : null;

export const textDigestAt = (path: string): string | null => digestOf(() => readHandoffText(path));
