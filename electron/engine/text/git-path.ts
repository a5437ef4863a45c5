// Git's C-style quoting of paths.
import { pathFromBytes, pathToBytes } from '../system/path-bytes';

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
