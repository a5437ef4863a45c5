// From the handoffs that were found to the entries of the list: which repo, which twin, which state.
import { dirname, join } from 'node:path';
import { DETACHED, type State } from '../../../shared/handoff';
import { isInside, repoRelative } from '../../common/paths';
import { shortDigest } from '../base/digest';
import { pace } from '../base/pace';
import type { Settings } from '../base/store/settings';
import type { Mark } from '../base/store/states';
import { fileFormatOf, formatOf } from '../formats';
import { baselineOf, subjectOf } from '../model/baseline';
import type { Handoff } from '../model/handoff';
import type { RepoOf } from '../repo/repos';
import { worktreeAround, type Worktree } from '../repo/worktrees';
import type { Entry } from './entry';
import type { RepoMemory } from './locate/repo-memory';
import { followRestored } from './locate/restored';
import { TaskFolders, type Found } from './locate/task-folder';
import { locate, withBranchRenamed } from './locate/whereabouts';
import { replace, supersede } from './supersede';
import type { TipMemory } from './tip-memory';

interface Arrangement {
  settings: Settings;
  marks: Record<string, Mark>;
  pins: string[];
  memory: RepoMemory;
  repoOf: RepoOf;
  tips: TipMemory;
  /** A file that was asked for by its path. It stands for its twins and is never hidden. */
  requestedId?: string;
}

interface Candidate {
  entry: Entry;
  /** Candidates with one key are one handoff, and the highest rank stands for it. */
  key: string;
  rank: number;
  /** For a file in a repo, the same for its copies in all worktrees. */
  pathKey: string | null;
  isRewritten: boolean;
}

function ownState({ ownState, former }: Handoff, mark: Mark | undefined): State {
  if (mark?.doneAt === undefined ? ownState === 'done' : mark.doneAt !== null) return 'done';
  if (former) return 'superseded';
  return mark?.resumedAt || ownState === 'resumed' ? 'resumed' : 'pending';
}

/** An observation outlasts a rename of the clone, so it goes by the folder's first name. */
export const subjectIn = (memory: RepoMemory, { handoff, named }: Found): string =>
  subjectOf(handoff, named && memory.firstPathOf(named));

function pathIn(
  worktree: Worktree | null,
  { path: own, markPath: path = own ?? undefined, former }: Handoff,
): string | null {
  return worktree && !former && path && isInside(path, worktree.root)
    ? repoRelative(worktree.root, path)
    : null;
}

/** What hiding a handoff hangs on: the same for its copies in all worktrees, and whatever is written over it. */
export function hidingPathOf({ handoff, repo }: Pick<Entry, 'handoff' | 'repo'>): string | null {
  const home =
    handoff.path && repo && handoff.foundIn !== 'home' ? worktreeAround(dirname(handoff.path)) : null;
  const path = pathIn(home, handoff);
  return home && path ? join(home.repo.path, path) : (handoff.markPath ?? handoff.path);
}

function candidateOf(given: Found, taskFolders: TaskFolders, arrangement: Arrangement): Candidate {
  const { marks, memory, repoOf, requestedId } = arrangement;
  const { handoff } = given;
  const { traits } = formatOf(handoff);
  const chosen = traits?.omitsWorktree ? marks[handoff.revision]?.worktree : undefined;
  const found = chosen ? { ...given, named: chosen } : given;
  const recorded = baselineOf(handoff, subjectIn(memory, found), traits?.usesFileCommit ?? false);
  const taskFolder = taskFolders.of(found, recorded.sawUntil);
  const repo = taskFolder.repo && repoOf(taskFolder.repo);
  const home = taskFolder.worktree;
  const branchHere = home && repo?.branchAt(home);
  const { branchSeenAt } = handoff;
  const switched =
    branchSeenAt &&
    home &&
    repo?.logs.branchSwitchedTo(home, branchSeenAt, recorded.sawUntil, branchHere ?? DETACHED);
  const left = switched ? { ...recorded, branch: switched } : recorded;
  const renamed = repo ? withBranchRenamed(left, repo) : left;
  const path = pathIn(home, handoff);
  const revisions = [handoff.revision, ...(handoff.formerRevisions ?? [])];
  const paths = handoff.markPath ? [path, pathIn(home, { ...handoff, markPath: undefined })] : [path];
  const markKeys =
    home && path
      ? [home.repo.key, ...memory.oldKeysOf(home.repo)].flatMap((key) =>
          paths.flatMap((each) => revisions.map((revision) => shortDigest(key, each, revision))),
        )
      : handoff.former
        ? [handoff.former.markKey]
        : revisions;
  const [firstKey = ''] = markKeys;
  // A file that was once read as naming no repo has its mark under the revision alone.
  const markKey = [...markKeys, ...(handoff.formerRevisions ?? [])].find((key) => marks[key]) ?? firstKey;

  const restored = marks[markKey]?.restored;
  const { baseline, located } = (restored &&
    followRestored({ handoff, baseline: renamed, repoPath: path }, restored, {
      ...arrangement,
      taskFolders,
    })) ?? {
    baseline: renamed,
    located: locate(found, taskFolder, renamed, repoOf, chosen !== undefined),
  };

  const own = handoff.former ? undefined : fileFormatOf(handoff)?.twins?.(handoff, home);
  // Of one committed file seen through several worktrees, the one on its own branch speaks, else the main one.
  const isOnBranch = path && branchHere && branchHere === (baseline.branch ?? repo?.defaultBranch());
  const rank = (own?.rank ?? 0) * 4 + (isOnBranch ? 2 : 0) + Number(home?.root === taskFolder.repo?.path);
  return {
    entry: {
      id: own ? shortDigest(handoff.format, own.key) : handoff.id,
      ...{ handoff, baseline, ...located, markKey },
      mark: marks[markKey],
      state: ownState(handoff, marks[markKey]),
      supersededBy: null,
      isPinned: false,
    },
    key: own?.key ?? (path ? firstKey : handoff.id),
    rank: handoff.id === requestedId ? Infinity : rank,
    pathKey: path && `${home?.repo.key} ${path}`,
    isRewritten: found.findings?.isRewritten ?? false,
  };
}

export async function arrange(found: Found[], arrangement: Arrangement): Promise<Map<string, Entry>> {
  const { settings, memory, repoOf } = arrangement;
  const taskFolders = new TaskFolders(memory, settings.moves);
  const best = new Map<string, Candidate>();
  const hiddenFiles = new Set(
    settings.hiddenFiles.flatMap((path) => [path, memory.pathNow(path, 0) ?? path]),
  );
  const hiddenKeys = new Set<string>();
  for (const item of found) {
    await pace();
    const candidate = candidateOf(item, taskFolders, arrangement);
    const { entry, key, rank } = candidate;
    const isHidden =
      (entry.repo && settings.hidden.includes(entry.repo.path)) ||
      (hiddenFiles.size > 0 && hiddenFiles.has(hidingPathOf(entry) ?? ''));
    if (isHidden) hiddenKeys.add(key);
    if (rank > (best.get(key)?.rank ?? -Infinity)) best.set(key, candidate);
  }

  // Our copy of a handoff has nothing to add once that was put back in a restored worktree.
  const subjects = new Set(
    [...best.values()].map(({ entry }) => !entry.handoff.former && entry.baseline.subject),
  );
  const candidates = [...best.values()]
    .filter(({ entry }) => !entry.handoff.former || !subjects.has(entry.baseline.subject))
    .filter(({ key, rank }) => rank === Infinity || !hiddenKeys.has(key));
  for (const { entry, pathKey } of candidates.filter(({ isRewritten }) => isRewritten)) {
    const versions = candidates.filter((other) => other.pathKey === pathKey && !other.isRewritten);
    const onItsBranch = versions.find((other) => other.entry.baseline.branch === entry.baseline.branch);
    replace(entry, (onItsBranch ?? versions.sort((a, b) => b.rank - a.rank)[0])?.entry);
  }
  const entries = candidates.map(({ entry }) => entry);
  await supersede(entries, repoOf);
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  // A pin is for the task, so it passes to the handoff that takes the place of a pinned one.
  for (const id of arrangement.pins) {
    const entry = byId.get(byId.get(id)?.supersededBy ?? id);
    if (entry) entry.isPinned = true;
  }
  return byId;
}
