import { sha256, shortDigest } from '../system/digest';
import { timeOf, type BranchWork, type Handoff } from './handoff';

/** The uncommitted files as they were left: `recorded` by the handoff's author, or `observed` by us. */
export interface KnownTree {
  kind: 'recorded' | 'observed';
  fingerprint: string;
  /** Where the fingerprint was taken. */
  folder: string | null;
  /** True where nothing was uncommitted. */
  isClean: boolean;
  listedPaths: { path: string; isUntracked: boolean }[];
}

/** The state that a handoff left its repo in. Drift, diff and rescue read this, and never the handoff. */
export interface Baseline {
  branch: string | null;
  commit: string | null;
  tree: KnownTree | { kind: 'unknown' };
  /** The branch that the work is meant to be merged into. */
  baseBranch: string | null;
  branchWork: BranchWork | null;
  /** Without a commit, those made after this time count as new. */
  writtenAt: number;
  savedAt: number;
  /** The handoff's own file. Committing it is not drift. */
  file: string | null;
  /** Without a commit, whether the one that last changed `file` stands in. */
  usesFileCommit: boolean;
}

const CLEAN_FINGERPRINT = sha256('').slice(0, 16);

export function baselineOf(handoff: Handoff, usesFileCommit: boolean): Baseline {
  const { folder, listedPaths = [] } = handoff;
  const { branch, commit, fingerprint } = handoff.recorded;
  return {
    branch,
    commit,
    tree: fingerprint
      ? { kind: 'recorded', fingerprint, folder, isClean: fingerprint === CLEAN_FINGERPRINT, listedPaths }
      : { kind: 'unknown' },
    baseBranch: handoff.baseBranch ?? null,
    branchWork: handoff.branchWork ?? null,
    writtenAt: timeOf(handoff),
    savedAt: handoff.savedAt,
    file: handoff.path,
    usesFileCommit,
  };
}

/** By the state, not by the file's name or wording, so renaming or rewording a handoff keeps its snapshot. */
export function snapshotKey({ commit, tree }: Baseline): string | null {
  return tree.kind !== 'unknown' && commit ? shortDigest(tree.folder, commit, tree.fingerprint) : null;
}
