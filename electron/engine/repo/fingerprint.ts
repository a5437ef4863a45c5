import { createHash, type Hash } from 'node:crypto';
import { join } from 'node:path';
import { repoRelative } from '../../common/paths';
import { streamRegular } from '../base/files';
import { pace } from '../base/pace';
import { pathToBytes } from '../base/path-bytes';
import type { BlindSpot } from '../model/drift';
import { changedPaths, withPrivateIndex } from './diff';
import { git, gitFields, type GitOptions } from './git/run';
import type { WorktreeReader } from './reader';

const SHORTEST_ABBREVIATION = 7;
const LONGEST_ABBREVIATION = 16;
const LONGEST_HEADER_CHARS = 160;
/** Binary files always get full hashes, which no abbreviation setting changes. */
const INDEX_LINE = /\nindex ([0-9a-f]{8,39})\.\.([0-9a-f]{8,39})(?=[ \n])/g;

/**
 * The Tree fingerprint of a patch and some files. Git lengthens the hashes in a patch as a repo grows, so
 * beside the true value this keeps the value that each shorter length would have given.
 */
export class FingerprintHash {
  private exact = createHash('sha256');
  private shorter = new Map<number, Hash>();
  /** The start of a line that may turn out to be a header. */
  private pending = '';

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
}

/** A cached textconv stores its results in the repo, as notes. */
export function withoutTextconvCache({ config }: WorktreeReader): string[] {
  return config.diffPrograms
    .filter((key) => key.endsWith('.textconv'))
    .map((key) => key.replace(/textconv$/, 'cachetextconv=false'));
}

async function hashPatch(reader: WorktreeReader, head: string, hash: FingerprintHash): Promise<void> {
  const diff = ({ env, config = [] }: GitOptions): Promise<unknown> =>
    git({ ...reader, root: reader.folder }, ['diff', '--binary', head, '--'], {
      env,
      config: [...config, ...withoutTextconvCache(reader)],
      onData: (chunk) => hash.addPatch(chunk),
    });
  // A diff program would also be run on files that were only touched, unless the index is refreshed.
  await (reader.config.diffPrograms.length > 0 ? withPrivateIndex(reader, diff) : diff({}));
}

async function shownThroughPrograms(reader: WorktreeReader, head: string): Promise<BlindSpot[]> {
  const changed = (await changedPaths(reader, head)).filter(({ isSubmodule }) => !isSubmodule);
  const { diffPrograms } = reader.config;
  const input = changed.map(({ path }) => `${path}\0`);
  const attributes = await gitFields(reader, ['check-attr', '-z', '--stdin', 'diff'], { input });
  return changed.flatMap(({ path }, index): BlindSpot[] => {
    const driver = attributes[index * 3 + 2];
    const isConverted = diffPrograms.some(
      (key) => key === 'diff.external' || key.startsWith(`diff.${driver}.`),
    );
    return isConverted ? [{ path, cause: 'diff-program' }] : [];
  });
}

/** mstack's Tree fingerprint, bit for bit. docs/formats.md defines it. */
export async function fingerprintTree(
  reader: WorktreeReader,
  head: string,
  listing: Promise<string[]>,
): Promise<TreeFingerprint> {
  const { folder, root, config, signal } = reader;
  const hash = new FingerprintHash();
  const [untracked] = await Promise.all([listing, hashPatch(reader, head, hash)]);
  hash.add('');
  const blindSpots = config.diffPrograms.length > 0 ? await shownThroughPrograms(reader, head) : [];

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
  return { value, earlier, blindSpots, hasUntracked: untracked.length > 0 };
}
