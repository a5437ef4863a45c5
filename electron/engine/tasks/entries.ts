// From the handoffs that were found, and those that we kept, to the entries of the list: which repo, and which twin.
import { dirname, join } from 'node:path';
import { DETACHED } from '../../../shared/handoff';
import { shortDigest } from '../base/digest';
import { pace } from '../base/pace';
import type { Settings } from '../base/store/settings';
import { textDigest } from '../base/text';
import { fileFormatOf, formatOf } from '../formats';
import { baselineOf, sawUntil, type Baseline } from '../model/baseline';
import type { Accepted, Revision } from '../model/task';
import type { Repo } from '../repo/repo';
import { worktreeAround } from '../repo/worktrees';
import type { Entry } from './entry';
import { followRestored } from './locate/restored';
import { TaskFolders, type Found, type TaskFolder } from './locate/task-folder';
import { locate, withBranchRenamed } from './locate/whereabouts';
import { outOfSight } from './out-of-sight';
import { firstSighting, slotted, type Records, type Slotted } from './revisions';
import type { Claim } from './store/old-marks';
import type { TipMemory } from './tip-memory';

export interface Arrangement extends Records {
  settings: Settings;
  tips: TipMemory;
  /** Whether this scope lists a revision that is out of sight. */
  lists: (revision: Revision) => boolean;
  /** A file that was asked for by its path. It stands for its twins and is never hidden. */
  requestedId?: string;
}

export interface Candidate {
  entry: Entry;
  found: Slotted;
  claim: Claim | null;
  /** Candidates with one key are one handoff, and the highest rank stands for it. */
  key: string;
  rank: number;
}

/** What hiding a handoff hangs on: the same for its copies in all worktrees, and whatever is written over it. */
export function hidingPathOf({ handoff, repo, kept, revision: { repoPath } }: Entry): string | null {
  const holder = kept ? repo : repo && handoff.path && worktreeAround(dirname(handoff.path))?.repo;
  return holder && repoPath ? join(holder.path, repoPath) : (handoff.slotPath ?? handoff.path);
}

/** With what we know of its branch beyond what the handoff says. */
function withBranch(
  recorded: Baseline,
  { handoff, kept }: Found,
  revision: Revision,
  { worktree }: TaskFolder,
  repo: Repo | null,
): Baseline {
  const { branchSeenAt } = handoff;
  const switched =
    branchSeenAt &&
    worktree &&
    repo?.logs.branchSwitchedTo(
      worktree,
      branchSeenAt,
      recorded.sawUntil,
      repo.branchAt(worktree) ?? DETACHED,
    );
  // A note that names no branch, and was written on a shared one, is about whichever is checked out.
  const written =
    revision.branch && (kept || handoff.session || (repo && !repo.isShared(revision.branch)))
      ? revision.branch
      : null;
  const branch = revision.movedTo ?? (switched || recorded.branch || written);
  return repo ? withBranchRenamed({ ...recorded, branch }, repo) : { ...recorded, branch };
}

function withAccepted(baseline: Baseline, accepted: Accepted | undefined, repo: Repo | null): Baseline {
  if (!accepted) return baseline;
  const { branch, commit } = accepted;
  const sawUntil = Date.parse(accepted.at);
  const name = branch !== DETACHED && repo ? repo.logs.nameNow(branch, commit, sawUntil - 1000) : branch;
  return {
    ...baseline,
    accepted,
    sawUntil,
    branch: name,
    renamedFrom: name === baseline.branch ? baseline.renamedFrom : null,
  };
}

function candidateOf(given: Slotted, taskFolders: TaskFolders, arrangement: Arrangement): Candidate {
  const { ledger, memory, repoOf, requestedId } = arrangement;
  const { handoff, kept, repoPath, holder } = given;
  const { traits } = formatOf(handoff);
  const twins = kept
    ? undefined
    : fileFormatOf(handoff)?.twins?.(
        handoff,
        given.root && holder ? { root: given.root, repo: holder } : null,
      );
  const id = twins ? shortDigest(handoff.format, twins.key) : handoff.id;
  const known = ledger.get(given.key);
  const { revision, claim } = known
    ? { revision: known, claim: null }
    : firstSighting(given, id, taskFolders.of(given, sawUntil(handoff)), taskFolders, arrangement);
  const { mark, subject } = revision;
  const chosen = traits?.omitsWorktree ? mark.worktree : undefined;
  // The transcript that led to its repo may be gone.
  const found = {
    ...given,
    named: chosen ?? given.named ?? (handoff.foundIn === 'temp' ? revision.named : null),
  };
  const own = baselineOf(
    handoff,
    `${subject.revision} ${chosen ? memory.firstPathOf(chosen) : subject.folder}`,
    traits,
  );
  // A checkout gives the same text a new time.
  const recorded = { ...own, sawUntil: Math.min(own.sawUntil, revision.sawUntil) };
  if (kept) recorded.keptDigest = textDigest(kept.files.get(kept.name));
  const taskFolder = taskFolders.of(found, kept ? recorded.sawUntil : own.sawUntil);
  const repo = taskFolder.repo && repoOf(taskFolder.repo);
  const left = withBranch(recorded, found, revision, taskFolder, repo);
  const isInItsRepo = repoPath !== null && (kept !== undefined || holder?.key === repo?.key);
  const unrestored = { handoff, baseline: left, repoPath: isInItsRepo ? repoPath : null };
  const restored =
    mark.restored && followRestored(unrestored, mark.restored, { ...arrangement, taskFolders });
  const baseline = withAccepted(restored?.baseline ?? left, mark.accepted, repo);
  const located = restored?.located ?? locate(found, taskFolder, baseline, repoOf, chosen !== undefined);
  if (kept && repoPath && located.worktree) baseline.file = join(located.worktree.root, repoPath);

  // Of one committed file seen through several worktrees, the one on its own branch speaks, else the main one.
  const home = taskFolder.worktree;
  const isAtHome = isInItsRepo && given.root === home?.root;
  const branchHere = isAtHome && home && repo?.branchAt(home);
  const isOnBranch = branchHere && branchHere === (baseline.branch ?? repo?.defaultBranch());
  const rank =
    (twins?.rank ?? 0) * 8 +
    (isOnBranch ? 4 : 0) +
    (isAtHome ? 2 : 0) +
    Number(home?.root === taskFolder.repo?.path);
  return {
    entry: {
      id,
      handoff,
      baseline,
      ...located,
      revision,
      mark,
      kept: kept ? { ...kept, copy: null, isOverwritten: false } : null,
      state: 'pending',
      supersededBy: null,
      earlierSnapshots: [],
      begunFrom: null,
    },
    found,
    claim,
    key: twins?.key ?? given.key,
    rank: kept ? -1 : handoff.id === requestedId ? Infinity : rank,
  };
}

/** One for each text in each slot, but none that the user has hidden. */
export async function candidatesOf(found: Found[], arrangement: Arrangement): Promise<Candidate[]> {
  const { settings, memory } = arrangement;
  const taskFolders = new TaskFolders(memory, settings.moves);
  const hiddenFiles = new Set(
    settings.hiddenFiles.flatMap((path) => [path, memory.pathNow(path, 0) ?? path]),
  );
  const hiddenKeys = new Set<string>();
  const best = new Map<string, Candidate>();
  const all: Slotted[] = [];
  const add = async (item: Found): Promise<void> => {
    await pace();
    const candidate = candidateOf(slotted(item, taskFolders, memory), taskFolders, arrangement);
    const { entry, key, rank } = candidate;
    all.push(candidate.found);
    const isHidden =
      (entry.repo && settings.hidden.includes(entry.repo.path)) ||
      (hiddenFiles.size > 0 && hiddenFiles.has(hidingPathOf(entry) ?? ''));
    if (isHidden) hiddenKeys.add(key);
    if (rank > (best.get(key)?.rank ?? -Infinity)) best.set(key, candidate);
  };
  for (const item of found) await add(item);
  for (const item of outOfSight(all, arrangement)) await add(item);
  return [...best.values()].filter(({ key, rank }) => rank === Infinity || !hiddenKeys.has(key));
}
