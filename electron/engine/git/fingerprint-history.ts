import { withoutTextconvCache } from './fingerprint';
import { FingerprintHash } from './fingerprint-hash';
import { listTree, streamBlob } from './objects';
import { git } from './run';
import type { Worktree } from './worktree';

/** A tree as history holds it: the change from `base` to `commit`, and the files that were untracked. */
export interface PastTree {
  base: string;
  commit: string;
  /** A stash keeps them in a commit of their own. In an ordinary commit they are among its files. */
  untracked: { commit: string; paths?: string[] } | null;
}

const MAX_UNTRACKED_FILES = 200;

/** The fingerprints that such a tree would have had, at each length of abbreviated hashes. */
export async function fingerprintPast(
  worktree: Worktree,
  { base, commit, untracked }: PastTree,
): Promise<string[]> {
  const { config } = worktree;
  if ((untracked?.paths?.length ?? 0) > MAX_UNTRACKED_FILES) return [];
  const files = untracked ? await listTree(worktree, untracked.commit, untracked.paths) : [];
  if (files.length > MAX_UNTRACKED_FILES) return [];

  const hash = new FingerprintHash();
  const prefixes = config.hasMnemonicPrefix ? ['--src-prefix=c/', '--dst-prefix=w/'] : [];
  const excluded = (untracked?.paths ?? []).map((path) => `:(exclude,literal)${path}`);
  await git(worktree, ['diff', '--binary', ...prefixes, base, commit, '--', ...excluded], {
    config: withoutTextconvCache(worktree),
    onData: (chunk) => hash.addPatch(chunk),
  });
  for (const { path, oid } of files.sort((a, b) => (a.path < b.path ? -1 : 1))) {
    hash.add(`\0${path}\0`);
    await streamBlob(worktree, oid, (chunk) => hash.add(chunk));
  }
  return hash.finish();
}
