import { sha256 } from '../system/digest';
import { orNull, readRegular } from '../system/files';
import { decodeText } from './decode';

export const MAX_HANDOFF_BYTES = 2 << 20;
/** For handoffs that are read out of git. */
export const BLOB_LIMITS = { fileBytes: MAX_HANDOFF_BYTES, totalBytes: 256 << 20 };

export const readHandoffBytes = (path: string): Buffer => readRegular(path, MAX_HANDOFF_BYTES);

export const readHandoffText = (path: string): string => decodeText(readHandoffBytes(path));

export const textOrNull = (path: string): string | null => orNull(() => readHandoffText(path));

/** The same for a text in git and on disk, whatever a checkout does to its line ends. Null for what is no text. */
export const textDigest = (bytes: Buffer | undefined): string | null =>
  bytes ? orNull(() => sha256(decodeText(bytes))) : null;

export const textDigestAt = (path: string): string | null => orNull(() => sha256(readHandoffText(path)));
