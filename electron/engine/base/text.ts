import { isUtf8 } from 'node:buffer';
import type * as Iconv from 'iconv-lite';
import type * as Detector from 'jschardet';
import { sha256 } from './digest';
import { orNull, readRegular, statOf } from './files';

export class BinaryFileError extends Error {}

const ENCODINGS = ['utf-16-le', 'utf-16-be', 'windows-1252'];
const BEYOND_ASCII = /[^\0-\x7f\ufffd]/;

/** UTF-8 skips the detector, which takes 150 ms to start, and garbles a whole file for one damaged byte. */
function decodeBytes(bytes: Buffer): string {
  const text = bytes.toString();
  if (!text.includes('\0') && (isUtf8(bytes) || BEYOND_ASCII.test(text))) return text;
  const { chardet } = require('jschardet') as typeof Detector;
  const { decode } = require('iconv-lite') as typeof Iconv;
  return decode(bytes, chardet.detect(bytes, { includeEncodings: ENCODINGS }).encoding ?? 'utf-8');
}

/** A text file however it was saved, with no byte order mark and with plain newlines. */
export function decodeText(bytes: Buffer): string {
  const text = decodeBytes(bytes);
  if (text.includes('\0')) throw new BinaryFileError('it is binary, not text');
  return text.replace(/^\ufeff+/, '').replace(/\r\r?\n?/g, (end) => (end === '\r\r' ? '\n\n' : '\n'));
}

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

export const NEWLINE = 10;

/** Each without its line feed, and not decoded. The last one may have had none. */
export function linesIn(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let start = 0; start < bytes.length;) {
    const found = bytes.indexOf(NEWLINE, start);
    const end = found < 0 ? bytes.length : found;
    lines.push(bytes.subarray(start, end));
    start = end + 1;
  }
  return lines;
}

/** Those in the last bytes of a file, of which the first may be cut. None where it cannot be read. */
export function lastLines(path: string, bytes: number, size = statOf(path)?.size): Buffer[] {
  const tail = size && orNull(() => readRegular(path, Infinity, { start: Math.max(size - bytes, 0) }));
  return tail ? linesIn(tail) : [];
}
