import { join } from 'node:path';
import type { BlindSpot } from '../model/drift';
import { streamRegular } from '../system/files';
import { pace } from '../system/pace';
import { pathToBytes } from '../system/path-bytes';
import { repoRelative } from '../../common/paths';
import { changedPaths, untrackedPaths } from './diff';
import { FingerprintHash } from './fingerprint-hash';
import { withPrivateIndex } from './private-index';
import { git, gitFields, type GitOptions } from './run';
import type { Worktree } from './worktree';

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
export function withoutTextconvCache({ config }: Worktree): string[] {
  return config.diffPrograms
    .filter((key) => key.endsWith('.textconv'))
    .map((key) => key.replace(/textconv$/, 'cachetextconv=false'));
}

async function hashPatch(worktree: Worktree, head: string, hash: FingerprintHash): Promise<void> {
  const diff = ({ env, config = [] }: GitOptions): Promise<unknown> =>
    git({ ...worktree, root: worktree.folder }, ['diff', '--binary', head, '--'], {
      env,
      config: [...config, ...withoutTextconvCache(worktree)],
      onData: (chunk) => hash.addPatch(chunk),
    });
  // A diff program would also be run on files that were only touched, unless the index is refreshed.
  await (worktree.config.diffPrograms.length > 0 ? withPrivateIndex(worktree, diff) : diff({}));
}

async function shownThroughPrograms(worktree: Worktree, head: string): Promise<BlindSpot[]> {
  const changed = (await changedPaths(worktree, head)).filter(({ isSubmodule }) => !isSubmodule);
  const { diffPrograms } = worktree.config;
  const input = changed.map(({ path }) => `${path}\0`);
  const attributes = await gitFields(worktree, ['check-attr', '-z', '--stdin', 'diff'], { input });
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
  worktree: Worktree,
  head: string,
  listing = untrackedPaths({ ...worktree, root: worktree.folder }),
): Promise<TreeFingerprint> {
  const { folder, root, config, signal } = worktree;
  const hash = new FingerprintHash();
  const [untracked] = await Promise.all([listing, hashPatch(worktree, head, hash)]);
  hash.add('');
  const blindSpots = config.diffPrograms.length > 0 ? await shownThroughPrograms(worktree, head) : [];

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
