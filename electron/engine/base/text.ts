import type * as Iconv from 'iconv-lite';
import type * as Detector from 'jschardet';
import { sha256 } from './digest';
import { orNull, readRegular, statOf } from './files';

export class BinaryFileError extends Error {}

const withPlainEnds = (text: string): string =>
  text.replace(/\r\r?\n?/g, (end) => (end === '\r\r' ? '\n\n' : '\n'));

/** A text file however it was saved, with no byte order mark and with plain newlines. The detector is slow to load. */
export function decodeText(bytes: Buffer): string {
  const { chardet } = require('jschardet') as typeof Detector;
  const iconv = require('iconv-lite') as typeof Iconv;
  // The two libraries name UTF-8 with a byte order mark differently.
  const encoding = chardet.detect(bytes, { maxBytes: bytes.length + 1 }).encoding?.replace('-SIG', '') ?? '';
  const text = iconv.encodingExists(encoding) ? iconv.decode(bytes, encoding) : null;
  if (text === null || text.includes('\0'))
    throw new BinaryFileError('it is binary, or in no encoding that we can read');
  return withPlainEnds(text.replace(/^\ufeff+/, ''));
}

export const MAX_HANDOFF_BYTES = 2 << 20;
/** For handoffs that are read out of git. */
export const BLOB_LIMITS = { fileBytes: MAX_HANDOFF_BYTES, totalBytes: 256 << 20 };

export const readHandoffBytes = (path: string): Buffer => readRegular(path, MAX_HANDOFF_BYTES);

export const readHandoffText = (path: string): string => decodeText(readHandoffBytes(path));

export const textOrNull = (path: string): string | null => orNull(() => readHandoffText(path));

/** The same for a text in git and on disk, whatever a checkout does to its line ends. It decodes nothing. */
export function textDigest(bytes: Buffer | undefined): string | null {
  const text = bytes?.toString('latin1').replace(/^(\xef\xbb\xbf)+/, '');
  return text === undefined ? null : sha256(Buffer.from(withPlainEnds(text), 'latin1'));
}

export const textDigestAt = (path: string): string | null => orNull(() => textDigest(readHandoffBytes(path)));

/** A checkout may have other line ends than git stores. */
export const withoutReturns = (bytes: Buffer): Buffer =>
  bytes.includes(0) ? bytes : Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');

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
