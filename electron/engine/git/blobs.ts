import { createHash } from 'node:crypto';
import type { GitTarget } from './limit';
import { git } from './run';

export const SHA1_DIGITS = 40;
const NEWLINE = 10;

/** The id that git gives these bytes, in a repo whose ids are as long as `like`. */
export const blobId = (bytes: Buffer, like: string): string =>
  createHash(like.length > SHA1_DIGITS ? 'sha256' : 'sha1')
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex');

/** By id, with one process. It lacks those that are missing or over `fileBytes`. `isWhole` is false past `totalBytes`. */
export async function readBlobs(
  at: GitTarget,
  oids: Iterable<string>,
  { fileBytes, totalBytes }: { fileBytes: number; totalBytes: number },
): Promise<{ blobs: Map<string, Buffer>; isWhole: boolean }> {
  const blobs = new Map<string, Buffer>();
  const input = [...new Set(oids)].map((oid) => `${oid}\n`).join('');
  let [header, bytes] = ['', 0];
  /** `left` counts the line break that follows the contents. */
  let blob: { oid: string; left: number; pieces: Buffer[] | null } | null = null;
  const onData = (chunk: Buffer): void => {
    bytes += chunk.length;
    for (let rest = chunk; rest.length > 0;) {
      const end = blob ? Math.min(blob.left, rest.length) : rest.indexOf(NEWLINE) + 1 || rest.length;
      const piece = rest.subarray(0, end);
      rest = rest.subarray(end);
      if (blob) {
        blob.pieces?.push(piece);
        if ((blob.left -= end) > 0) continue;
        if (blob.pieces) blobs.set(blob.oid, Buffer.concat(blob.pieces).subarray(0, -1));
        blob = null;
      } else if ((header += piece.toString()).endsWith('\n')) {
        const [oid = '', , size] = header.trim().split(' ');
        if (size) blob = { oid, left: Number(size) + 1, pieces: Number(size) <= fileBytes ? [] : null };
        header = '';
      }
    }
  };
  if (input)
    await git(at, ['cat-file', '--batch', '--buffer'], { input: [input], onData, maxBytes: totalBytes });
  return { blobs, isWhole: bytes <= totalBytes };
}

/** The lines of a commit's text files that hold one of `texts`. Both are in Latin-1. */
export async function grepCommit(
  at: GitTarget,
  commit: string,
  texts: string[],
  maxBytes: number,
): Promise<string[]> {
  const plain = [
    '-h',
    '--no-color',
    '--no-line-number',
    '--no-column',
    '--no-textconv',
    '--no-recurse-submodules',
  ];
  const input = [Buffer.from(`${texts.join('\n')}\n`, 'latin1')];
  const args = ['grep', '-F', '-I', ...plain, '-f', '-', commit, '--'];
  return (await git(at, args, { input, accept: [0, 1], maxBytes })).stdout.toString('latin1').split('\n');
}
