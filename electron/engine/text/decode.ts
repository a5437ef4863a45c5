import { isUtf8 } from 'node:buffer';
import { DeskError } from '../../common/errors';

export class BinaryFileError extends DeskError {}

function decodeBytes(bytes: Buffer): string {
  const [first, second] = bytes;
  const even = bytes.subarray(0, bytes.length - (bytes.length % 2));
  // Without a byte order mark, UTF-16 still shows in the zero halves of its first characters.
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && bytes[2] && bytes[3] === 0))
    return even.toString('utf16le');
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && bytes[2] === 0 && bytes[3])) {
    return Buffer.from(even).swap16().toString('utf16le');
  }
  if (isUtf8(bytes)) return bytes.toString();
  // Text with some whole UTF-8 characters is damaged UTF-8. Text with none is a Windows code page.
  const asUtf8 = bytes.toString();
  return /[^\0-\x7f\ufffd]|^[^\ufffd]*\ufffd$/.test(asUtf8) ? asUtf8 : fromWindows1252(bytes);
}

/** Node 20's TextDecoder reads this encoding as Latin-1, which lacks its quotes and dashes. */
function fromWindows1252(bytes: Buffer): string {
  const upper = '€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ';
  return bytes
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (character) => upper.charAt(character.charCodeAt(0) - 0x80));
}

/** A text file however it was saved, with no byte order mark and with plain newlines. */
export function decodeText(bytes: Buffer): string {
  const text = decodeBytes(bytes);
  if (text.includes('\0')) throw new BinaryFileError('it is binary, not text');
  return text.replace(/^\ufeff+/, '').replace(/\r\r?\n?/g, (end) => (end === '\r\r' ? '\n\n' : '\n'));
}
