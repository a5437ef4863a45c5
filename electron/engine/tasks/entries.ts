// From the handoffs that were found to the entries of the list: which repo, which twin, which state.
import { dirname, join } from 'node:path';
import type { State } from '../../../shared/handoff';
import { isInside, repoRelative } from '../../common/paths';
import { shortDigest } from '../base/digest';
import { pace } from '../base/pace';
import type { Settings } from '../base/store/settings';
import type { Mark } from '../base/store/states';
import { fileFormatOf, formatOf } from '../formats';
import { baselineOf, subjectOf } from '../model/baseline';
import type { Handoff } from '../model/handoff';
import { branchSwitchedTo } from '../repo/branch-logs';
import { checkoutAround, type Checkout } from '../repo/worktrees';
import type { Entry } from './entry';
import { branchAt, type Layouts } from './layouts';
import { Sites, type Found } from './locate/own-worktree';
import type { RepoMemory } from './locate/repo-memory';
import { followRestored } from './locate/restored';
import { placeOf, withBranchRenamed } from './locate/whereabouts';
import { replace, supersede } from './supersede';
import type { TipMemory } from './tip-memory';

export interface Arrangement {
  settings: Settings;
  marks: Record<string, Mark>;
  pins: string[];
  memory: RepoMemory;
  layouts: Layouts;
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
  checkout: Checkout | null,
  { path: own, markPath: path = own ?? undefined, former }: Handoff,
): string | null {
  return checkout && !former && path && isInside(path, checkout.root)
    ? repoRelative(checkout.root, path)
    : null;
}

/** What hiding a handoff hangs on: the same for its copies in all worktrees, and whatever is written over it. */
export function hidingPathOf({ handoff, repo }: Pick<Entry, 'handoff' | 'repo'>): string | null {
  const home =
    handoff.path && repo && handoff.foundIn !== 'home' ? checkoutAround(dirname(handoff.path)) : null;
  const path = pathIn(home, handoff);
  return home && path ? join(home.repo.path, path) : (handoff.markPath ?? handoff.path);
}

function candidateOf(given: Found, sites: Sites, arrangement: Arrangement): Candidate {
  const { marks, memory, layouts, requestedId } = arrangement;
  const { handoff } = given;
  const { traits } = formatOf(handoff);
  const chosen = traits?.omitsWorktree ? marks[handoff.revision]?.worktree : undefined;
  const found = chosen ? { ...given, named: chosen } : given;
  const recorded = baselineOf(handoff, subjectIn(memory, found), traits?.usesFileCommit ?? false);
  const site = sites.of(found, recorded.sawUntil);
  const layout = site.repo && layouts.of(site.repo);
  const { branchSeenAt } = handoff;
  const switched =
    branchSeenAt && site.checkout && branchSwitchedTo(site.checkout, branchSeenAt, recorded.sawUntil);
  const left = switched ? { ...recorded, branch: switched } : recorded;
  const renamed = layout ? withBranchRenamed(left, layout.logs) : left;

  const home = site.checkout;
  const path = pathIn(home, handoff);
  const revisions = [handoff.revision, ...(handoff.formerRevisions ?? [])];
  const paths = handoff.markPath ? [path, pathIn(home, { ...handoff, markPath: undefined })] : [path];
  const markKeys =
    home && path
      ? [home.repo.key, ...memory.formerKeysOf(home.repo)].flatMap((key) =>
          paths.flatMap((each) => revisions.map((revision) => shortDigest(key, each, revision))),
        )
      : handoff.former
        ? [handoff.former.markKey]
        : revisions;
  const [firstKey = ''] = markKeys;
  // A file that was once read as naming no repo has its mark under the revision alone.
  const markKey = [...markKeys, ...(handoff.formerRevisions ?? [])].find((key) => marks[key]) ?? firstKey;

  const restored = marks[markKey]?.restored;
  const { baseline, place } = (restored &&
    followRestored({ handoff, baseline: renamed, repoPath: path }, restored, { ...arrangement, sites })) ?? {
    baseline: renamed,
    place: placeOf(found, site, renamed, layouts, chosen !== undefined),
  };

  const own = handoff.former ? undefined : fileFormatOf(handoff)?.twins?.(handoff, home);
  // Of one committed file seen through several worktrees, the one on its own branch speaks, else the main one.
  const branchHere = path && layout && home && branchAt(layout, home);
  const isOnBranch = branchHere && branchHere === (baseline.branch ?? layout?.logs.defaultBranch());
  const rank = (own?.rank ?? 0) * 4 + (isOnBranch ? 2 : 0) + Number(home?.root === site.repo?.path);
  return {
    entry: {
      id: own ? shortDigest(handoff.format, own.key) : handoff.id,
      ...{ handoff, baseline, ...place, markKey },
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
  const { settings, memory, layouts } = arrangement;
  const sites = new Sites(memory, settings.moves);
  const best = new Map<string, Candidate>();
  const hiddenFiles = new Set(
    settings.hiddenFiles.flatMap((path) => [path, memory.pathNow(path, 0) ?? path]),
  );
  const hiddenKeys = new Set<string>();
  for (const item of found) {
    await pace();
    const candidate = candidateOf(item, sites, arrangement);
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
  await supersede(entries, layouts);
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  // A pin is for the task, so it passes to the handoff that takes the place of a pinned one.
  for (const id of arrangement.pins) {
    const entry = byId.get(byId.get(id)?.supersededBy ?? id);
    if (entry) entry.isPinned = true;
  }
  return byId;
}
