// A file's name is bytes, and need not be UTF-8. A byte that is not travels in our strings as the lone
// surrogate U+DC00 plus its value, which no real text holds, so it comes back unchanged.
import { isUtf8 } from 'node:buffer';

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

/** For one path, or for output that lists many. */
export function pathFromBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(/[\x80-\xff]+/g, (run) => {
    const part = Buffer.from(run, 'latin1');
    return isUtf8(part)
      ? part.toString()
      : String.fromCharCode(...[...part].map((byte) => ESCAPE_BASE + byte));
  });
}

export function pathToBytes(path: string): Buffer {
  return Buffer.concat(
    path
      .split(ESCAPED_BYTE)
      .map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(part))),
  );
}

/** What to hand to `node:fs`. */
export const onDisk = (path: string): string | Buffer => (ESCAPED_BYTE.test(path) ? pathToBytes(path) : path);

/** For git's C-style quoting of paths. */
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

export function quotePath(path: string): string {
  const octal = (character: string): string =>
    [...pathToBytes(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `"${path.replace(/["\\]/g, '\\$&').replace(/[\p{Cc}\p{Cs}`]/gu, octal)}"`;
}

export function unquotePath(text: string): string {
  if (text.length < 2 || !text.startsWith('"') || !text.endsWith('"')) return text;
  const bytes = pathToBytes(text.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return pathFromBytes(Buffer.from(bytes, 'latin1'));
}
