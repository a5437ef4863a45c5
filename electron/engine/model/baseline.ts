import { sha256, shortDigest } from '../base/digest';
import type { Observation } from './checkpoint';
import { timeOf, type BranchWork, type Handoff } from './handoff';
import type { Accepted } from './task';

/** The uncommitted files, as the handoff's author recorded them. */
export interface RecordedTree {
  kind: 'recorded';
  fingerprint: string;
  /** Where the fingerprint was taken. */
  folder: string | null;
  /** True where nothing was uncommitted. */
  isClean: boolean;
  listedPaths: { path: string; isUntracked: boolean }[];
}

/** The uncommitted files, as we first saw them. The snapshot lists them. */
export interface ObservedTree {
  kind: 'observed';
  observation: Observation;
  isClean: boolean;
}

/** The uncommitted files, of which the handoff gives the paths at most. */
export interface UnknownTree {
  kind: 'unknown';
  listedPaths: RecordedTree['listedPaths'];
}

/** The state that a handoff left its repo in. Drift, diff and rescue read this, and never the handoff. */
export interface Baseline {
  /** Under its present name. */
  branch: string | null;
  /** The name that it had then, if it was renamed since. */
  renamedFrom: string | null;
  commit: string | null;
  tree: RecordedTree | ObservedTree | UnknownTree;
  /** The branch that the work is meant to be merged into. */
  baseBranch: string | null;
  branchWork: BranchWork | null;
  /** Without a commit, those made after this time count as new. */
  writtenAt: number;
  savedAt: number;
  /** A merge, a rebase or a rename from before this is one that the author saw. `touch` does not move it. */
  sawUntil: number;
  /** The handoff's own file. Committing it is not drift. */
  file: string | null;
  /** Whether the commit that shipped `file`, if one did, takes the place of `commit`. */
  usesFileCommit: boolean;
  /** For a file that is out of sight, the digest of the text that it had. */
  keptDigest?: string | null;
  /** Set where the user has moved it. Commits then count from there, and `commit` stays that of its tree. */
  accepted?: Accepted;
  /** Whether a rebase that keeps every patch still needs a decision. */
  waitsOnRewrite: boolean;
  /** What an observation belongs to: this revision of the handoff, in this folder. */
  subject: string;
}

export const CLEAN_FINGERPRINT = sha256('').slice(0, 16);
/** Handoffs give their time to the minute. */
export const MINUTE_MS = 60_000;

/** The latest time at which its author can have looked at the repo. */
export const sawUntil = (handoff: Handoff): number =>
  Math.min(handoff.savedAt, handoff.createdAt ?? Infinity, timeOf(handoff) + MINUTE_MS);

export function baselineOf(
  handoff: Handoff,
  subject: string,
  { usesFileCommit = false, waitsOnRewrite = false } = {},
): Baseline {
  const { folder, savedAt, listedPaths = [] } = handoff;
  const { branch, commit, fingerprint } = handoff.recorded;
  return {
    branch,
    renamedFrom: null,
    commit,
    tree: fingerprint
      ? { kind: 'recorded', fingerprint, folder, isClean: fingerprint === CLEAN_FINGERPRINT, listedPaths }
      : { kind: 'unknown', listedPaths },
    baseBranch: handoff.baseBranch ?? null,
    branchWork: handoff.branchWork ?? null,
    writtenAt: timeOf(handoff),
    savedAt,
    sawUntil: sawUntil(handoff),
    file: handoff.path,
    usesFileCommit,
    waitsOnRewrite,
    subject,
  };
}

export function observedBaseline(baseline: Baseline, observation: Observation, isClean: boolean): Baseline {
  const { branch, commit } = observation;
  return {
    ...baseline,
    branch: baseline.branch ?? branch,
    commit,
    tree: { kind: 'observed', observation, isClean },
  };
}

export const observedKey = (subject: string): string => shortDigest('observed', subject);

/** A recorded tree goes by its state, so renaming or rewording the handoff keeps its snapshot. */
export function snapshotKey({ commit, tree, subject }: Baseline): string | null {
  if (tree.kind !== 'recorded') return observedKey(subject);
  return commit ? shortDigest(tree.folder, commit, tree.fingerprint) : null;
}

/** The one that new commits are counted from. */
export const startOf = ({ accepted, commit }: Pick<Baseline, 'accepted' | 'commit'>): string | null =>
  accepted?.commit ?? commit;

/** The paths that the handoff says were uncommitted. */
export const listedIn = ({ tree }: Baseline): Set<string> =>
  new Set(tree.kind === 'observed' ? [] : tree.listedPaths.map(({ path }) => path));
