import { isUtf8 } from 'node:buffer';
import type * as Iconv from 'iconv-lite';
import type * as Detector from 'jschardet';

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
