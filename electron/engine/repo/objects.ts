import { createHash } from 'node:crypto';
import { NEWLINE } from '../base/text';
import { posix } from 'node:path';
import type { GitTarget } from './git/limit';
import { git, gitFields, gitLines, literal } from './git/run';

export interface TreeEntry {
  path: string;
  mode: string;
  oid: string;
}

/** One version of a file, with its mode as git writes it. */
export interface Content {
  mode: string;
  bytes: Buffer;
}

export type PathTest = (repoPath: string) => boolean;

export const FULL_HASH = /^([0-9a-f]{40}|[0-9a-f]{64})$/;
export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';
const PATHS_PER_CALL = 100;
const MAX_NAMED_PATHS = 300;

/** Splits a list of paths so that each command line stays within every system's limit. */
export function batchesOf<T>(items: T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / PATHS_PER_CALL) }, (_, index) =>
    items.slice(index * PATHS_PER_CALL, (index + 1) * PATHS_PER_CALL),
  );
}

/** From a line of `git ls-tree -z`. */
export function treeEntryOf(line: string): TreeEntry {
  const [mode = '', , oid = ''] = line.slice(0, line.indexOf('\t')).split(' ');
  return { mode, oid, path: line.slice(line.indexOf('\t') + 1) };
}

/** The files of a commit: all of them, or those at and under `paths`. */
export async function listTree(at: GitTarget, commit: string, paths?: string[]): Promise<TreeEntry[]> {
  const entries: TreeEntry[] = [];
  for (const batch of paths ? batchesOf(paths) : [[]]) {
    const lines = await gitFields(at, ['ls-tree', '-r', '-z', commit, '--', ...batch.map(literal)]);
    for (const line of lines) entries.push(treeEntryOf(line));
  }
  return entries;
}

/** The entries at exactly these paths. For many, listing the whole tree is cheaper than naming them. */
export async function entriesAt(
  at: GitTarget,
  commit: string,
  paths: string[],
): Promise<Map<string, TreeEntry>> {
  const wanted = new Set(paths);
  const entries = await listTree(at, commit, paths.length > MAX_NAMED_PATHS ? undefined : paths);
  return new Map(entries.filter(({ path }) => wanted.has(path)).map((entry) => [entry.path, entry]));
}

/** The ids of those `names` that the repo has, with one process. A name may come from a handoff. */
export async function resolveAll(at: GitTarget, names: string[]): Promise<Map<string, string>> {
  const asked = [...new Set(names)].filter((name) => !/[\0\r\n]/.test(name));
  if (asked.length === 0) return new Map();
  const input = [`${asked.join('\n')}\n`];
  const lines = await gitLines(at, ['cat-file', '--batch-check=%(objectname)', '--buffer'], { input });
  return new Map(
    asked.flatMap((name, index) =>
      /^[0-9a-f]+$/.test(lines[index] ?? '') ? [[name, lines[index] ?? '']] : [],
    ),
  );
}

export async function streamBlob(at: GitTarget, oid: string, onData: (chunk: Buffer) => void): Promise<void> {
  await git(at, ['cat-file', 'blob', oid], { onData });
}

/** Null if the commit has no such file, or if it is larger than `maxBytes`. */
export async function readAt(
  at: GitTarget,
  commit: string,
  path: string,
  maxBytes: number,
): Promise<Content | null> {
  const entry = (await listTree(at, commit, [path])).find((found) => found.path === path);
  if (!entry || entry.mode === SUBMODULE_MODE) return null;
  const { stdout } = await git(at, ['cat-file', 'blob', entry.oid], { maxBytes });
  return stdout.length > maxBytes ? null : { mode: entry.mode, bytes: stdout };
}

/** Whether a file is the one that `listed` names, or lies in that folder. */
export const isAtOrUnder = (file: string, listed: string): boolean =>
  `${file}/`.startsWith(posix.join(listed, '/').replace(/^\.\/$/, ''));

export const isUnderAny = (file: string, listed: string[]): boolean =>
  listed.some((each) => isAtOrUnder(file, each));

/** A path from a handoff that git will take as lying inside the repo. */
export const isRepoPath = (path: string): boolean =>
  path !== '' && !/^([\\/]|[a-z]:[\\/])|\0|(^|[\\/])\.\.([\\/]|$)/i.test(path);

const SHA1_DIGITS = 40;

/** That of the repo which has this id. */
export const objectFormatOf = (id: string): 'sha1' | 'sha256' =>
  id.length > SHA1_DIGITS ? 'sha256' : 'sha1';

/** The id that git gives these bytes, in a repo whose ids are as long as `like`. */
export const blobId = (bytes: Buffer, like: string): string =>
  createHash(objectFormatOf(like)).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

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
