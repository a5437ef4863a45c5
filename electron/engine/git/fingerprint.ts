import { join } from 'node:path';
import type { BlindSpot } from '../model/drift';
import { streamRegular } from '../system/files';
import { pace } from '../system/pace';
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
  blindSpots: BlindSpot[];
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

async function blindSpotsInPatch(worktree: Worktree, head: string): Promise<BlindSpot[]> {
  const changed = await changedPaths(worktree, head);
  const { diffPrograms } = worktree.config;
  const input = changed.map(({ path }) => `${path}\0`);
  const attributes = await gitFields(worktree, ['check-attr', '-z', '--stdin', 'diff'], { input });
  return changed.flatMap(({ path, isSubmodule }, index): BlindSpot[] => {
    if (isSubmodule) return [{ path, cause: 'dirty-submodule' }];
    const driver = attributes[index * 3 + 2];
    const isConverted = diffPrograms.some(
      (key) => key === 'diff.external' || key.startsWith(`diff.${driver}.`),
    );
    return isConverted ? [{ path, cause: 'diff-program' }] : [];
  });
}

/** mstack's Tree fingerprint, bit for bit. docs/formats.md defines it. */
export async function fingerprintTree(worktree: Worktree, head: string): Promise<TreeFingerprint> {
  const { folder, root, config, signal } = worktree;
  const hash = new FingerprintHash();
  const [untracked] = await Promise.all([
    untrackedPaths({ root: folder, signal }),
    hashPatch(worktree, head, hash),
  ]);
  hash.add('');
  const blindSpots =
    hash.hasDirtySubmodule || config.diffPrograms.length > 0 ? await blindSpotsInPatch(worktree, head) : [];

  for (const path of untracked.sort()) {
    signal?.throwIfAborted();
    hash.add(`\0${path}\0`);
    const takeBack = hash.mark();
    try {
      await streamRegular(join(folder, path), MAX_READABLE_BYTES, (chunk) => hash.add(chunk));
    } catch {
      takeBack();
      hash.add('unreadable');
      const cause = path.endsWith('/') ? 'nested-repo' : 'unreadable';
      blindSpots.push({ path: repoRelative(root, join(folder, path)), cause });
    }
    await pace();
  }
  const [value, ...earlier] = hash.finish();
  return { value, earlier, blindSpots };
}
