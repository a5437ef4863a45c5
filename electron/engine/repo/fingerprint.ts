import { createHash, type Hash } from 'node:crypto';
import { join } from 'node:path';
import { repoRelative } from '../../common/paths';
import { streamRegular } from '../base/files';
import { pace } from '../base/pace';
import { pathFromBytes, pathToBytes } from '../base/path-bytes';
import type { BlindSpot } from '../model/drift';
import { askAt, attributesOf } from './attributes';
import { changedPaths, withPrivateIndex } from './diff';
import { editsIn, withoutRename, type Edit, type FileVersion } from './edits';
import { git, type GitOptions } from './git/run';
import type { WorktreeReader } from './reader';

const SHORTEST_ABBREVIATION = 7;
const LONGEST_ABBREVIATION = 16;
const LONGEST_HEADER_CHARS = 160;
const END_OF_LISTING = '\0\0';
const FILE_HEADER = /\ndiff --git /g;
/** Binary files always get full hashes, which no abbreviation setting changes. */
const INDEX_LINE = /\nindex ([0-9a-f]{8,39})\.\.([0-9a-f]{8,39})(?=[ \n])/g;
const KEPT_FILE_LINE = /\nindex ([0-9a-f]{7,64})\.\.(?!0+\b)/g;

/**
 * The Tree fingerprint of a patch and some files. Git lengthens the hashes in a patch as a repo grows, so
 * beside the true value this keeps the value that each shorter length would have given.
 */
export class FingerprintHash {
  /** For each file that the patch changes and does not delete, the hash that it had before. */
  readonly bases: string[] = [];
  /** How many files' parts the patch has had. */
  parts = 0;
  private exact = createHash('sha256');
  private shorter = new Map<number, Hash>();
  /** The start of a line that may turn out to be a header. */
  private pending = '';
  private isAtStart = true;

  addPatch(chunk: Buffer): void {
    const text = this.pending + chunk.toString('latin1');
    const lastLine = text.lastIndexOf('\n');
    const end = lastLine >= 0 && text.length - lastLine < LONGEST_HEADER_CHARS ? lastLine : text.length;
    this.pending = text.slice(end);
    this.addLines(text.slice(0, end));
  }

  add(bytes: Buffer | string): void {
    if (this.pending) this.addLines(this.pending);
    this.pending = '';
    for (const hash of [this.exact, ...this.shorter.values()]) hash.update(bytes);
  }

  /** Returns a function that takes back all that is added from here on. */
  mark(): () => void {
    const exact = this.exact.copy();
    const shorter = new Map([...this.shorter].map(([length, hash]) => [length, hash.copy()]));
    return () => Object.assign(this, { exact, shorter });
  }

  /** The true value first. */
  finish(): [string, ...string[]] {
    this.add('');
    const cut = (hash: Hash): string => hash.digest('hex').slice(0, 16);
    return [cut(this.exact), ...[...this.shorter.values()].map(cut)];
  }

  private addLines(text: string): void {
    // Each piece ends at the end of a line, but its newline opens the next piece.
    const lines = `${text}\n`;
    this.parts += (this.isAtStart ? `\n${text}` : text).match(FILE_HEADER)?.length ?? 0;
    this.isAtStart &&= text === '';
    for (const [, base = ''] of lines.matchAll(KEPT_FILE_LINE)) this.bases.push(base);
    for (const [, before = ''] of lines.matchAll(INDEX_LINE)) {
      for (
        let length = SHORTEST_ABBREVIATION;
        length < Math.min(before.length, LONGEST_ABBREVIATION);
        length++
      ) {
        if (!this.shorter.has(length)) this.shorter.set(length, this.exact.copy());
      }
    }
    for (const [length, hash] of this.shorter) {
      const shorten = (_: string, a: string, b: string): string =>
        `\nindex ${a.slice(0, length)}..${b.slice(0, length)}`;
      hash.update(lines.replace(INDEX_LINE, shorten).slice(0, -1), 'latin1');
    }
    this.exact.update(text, 'latin1');
  }
}

/** Upstream reads each file whole, which Node refuses from 2 GiB on. */
export const MAX_READABLE_BYTES = 2 ** 31 - 1;

export interface TreeFingerprint {
  value: string;
  /** The values that the same tree had while git's abbreviated hashes were shorter. */
  earlier: string[];
  /** But for dirty submodules, which the reader knows of. */
  blindSpots: BlindSpot[];
  hasUntracked: boolean;
  /** What differs from HEAD, where the patch alone tells that. */
  edits: Edit[] | null;
  /** A name for each file that holds uncommitted work, which stays the same while that file is edited. */
  holders: string[];
}

/** A cached textconv stores its results in the repo, as notes. */
export function withoutTextconvCache({ config }: WorktreeReader): string[] {
  return config.diffPrograms
    .filter((key) => key.endsWith('.textconv'))
    .map((key) => key.replace(/textconv$/, 'cachetextconv=false'));
}

/** Gives the files that may have changed, where git could be asked for them. Some may only have been touched. */
async function hashPatch(
  reader: WorktreeReader,
  head: string,
  hash: FingerprintHash,
): Promise<Edit[] | null> {
  const { folder, root, config } = reader;
  const hasExternal = config.diffPrograms.some((key) => !key.endsWith('.textconv'));
  const asksPaths = !hasExternal && folder === root;
  let listing: Buffer | null = asksPaths ? Buffer.alloc(0) : null;
  let suspects: Edit[] | null = asksPaths ? [] : null;
  const onData = (chunk: Buffer): void => {
    if (!listing) return hash.addPatch(chunk);
    listing = Buffer.concat([listing, chunk]);
    const end = listing.indexOf(END_OF_LISTING);
    if (end < 0) return;
    suspects = editsIn(pathFromBytes(listing.subarray(0, end)).split('\0'));
    hash.addPatch(listing.subarray(end + END_OF_LISTING.length));
    listing = null;
  };
  const diff = ({ env, config = [] }: GitOptions): Promise<unknown> =>
    git(
      { ...reader, root: folder },
      ['diff', '--binary', ...(asksPaths ? ['--raw', '-z'] : []), head, '--'],
      {
        env,
        config: [...config, ...withoutTextconvCache(reader)],
        isAsConfigured: true,
        onData,
      },
    );
  // An external diff would also print something for files that were only touched, unless the index is refreshed.
  await (hasExternal ? withPrivateIndex(reader, diff) : diff({}));
  return suspects;
}

/** Where each has its one part in the patch, none was only touched. A file that became a link has two. */
function provenEdits(
  suspects: Edit[] | null,
  { parts }: FingerprintHash,
  { config }: WorktreeReader,
): Edit[] | null {
  const isFile = (side: FileVersion | null): boolean => !side || side.mode.startsWith('100');
  const isPlain = suspects?.every(({ before, after }) => isFile(before) && isFile(after));
  return isPlain && suspects?.length === parts && !config.hidesSubmodules
    ? suspects.flatMap(withoutRename)
    : null;
}

async function shownThroughPrograms(reader: WorktreeReader, paths: string[]): Promise<string[]> {
  const { diffPrograms } = reader.config;
  if (paths.length === 0 || diffPrograms.includes('diff.external')) return paths;
  const attributes = await attributesOf(askAt(reader), paths, ['diff']);
  return paths.filter((path) =>
    diffPrograms.some((key) => key.startsWith(`diff.${attributes.get(path)?.diff}.`)),
  );
}

async function hiddenByPrograms(
  reader: WorktreeReader,
  head: string,
  suspects: string[] | null,
): Promise<BlindSpot[]> {
  if (reader.config.diffPrograms.length === 0) return [];
  if (suspects && (await shownThroughPrograms(reader, suspects)).length === 0) return [];
  const changed = (await changedPaths(reader, head)).flatMap(({ path, isSubmodule }) =>
    isSubmodule ? [] : path,
  );
  return (await shownThroughPrograms(reader, changed)).map((path) => ({ path, cause: 'diff-program' }));
}

/** mstack's Tree fingerprint, bit for bit. docs/formats.md defines it. */
export async function fingerprintTree(
  reader: WorktreeReader,
  head: string,
  listing: Promise<string[]>,
): Promise<TreeFingerprint> {
  const { folder, root, signal } = reader;
  const hash = new FingerprintHash();
  const [untracked, suspects] = await Promise.all([listing, hashPatch(reader, head, hash)]);
  hash.add('');
  const blindSpots = await hiddenByPrograms(
    reader,
    head,
    suspects?.flatMap(withoutRename).map(({ path }) => path) ?? null,
  );

  // Upstream decodes each name as UTF-8, and then cannot open one that is not.
  const files = untracked.map((path) => ({ path, name: pathToBytes(path).toString() }));
  for (const { path, name } of files.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    signal?.throwIfAborted();
    hash.add(`\0${name}\0`);
    const takeBack = hash.mark();
    try {
      await streamRegular(join(folder, name), MAX_READABLE_BYTES, (chunk) => hash.add(chunk));
    } catch {
      takeBack();
      hash.add('unreadable');
      const cause = path.endsWith('/') ? 'nested-repo' : 'unreadable';
      blindSpots.push({ path: repoRelative(root, join(folder, path)), cause });
    }
    await pace();
  }
  const [value, ...earlier] = hash.finish();
  return {
    value,
    earlier,
    blindSpots,
    hasUntracked: untracked.length > 0,
    edits: provenEdits(suspects, hash, reader),
    holders: [...hash.bases, ...untracked],
  };
}
