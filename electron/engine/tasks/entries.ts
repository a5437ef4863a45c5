// From the handoffs that were found to the entries of the list: which repo, which twin, which state.
import { isDeepStrictEqual } from 'node:util';
import { DETACHED, hasErrors, type Repo, type State } from '../../../shared/handoff';
import { groupBy, upsert } from '../../../shared/memo';
import { fileFormatOf, formatOf } from '../formats';
import { branchOf, checkoutAround, type Checkout } from '../git/layout';
import { baselineOf, type Baseline } from '../model/baseline';
import { timeOf, type Handoff } from '../model/handoff';
import type { Settings } from '../store/settings';
import type { Mark } from '../store/states';
import { shortDigest } from '../system/digest';
import { pace } from '../system/pace';
import { isInside, lastName, repoRelative } from '../../common/paths';

export interface Found {
  handoff: Handoff;
  /** The folder that the handoff names, or that its format found for it. */
  named: string | null;
}

export interface Entry {
  id: string;
  handoff: Handoff;
  baseline: Baseline;
  /** Where it is checked. */
  folder: string | null;
  checkout: Checkout | null;
  repo: Repo | null;
  /** What a move of its repo is remembered under. */
  origin: string;
  isMoved: boolean;
  markKey: string;
  mark: Mark | undefined;
  state: State;
  supersededBy: string | null;
}

export const newestFirst = (a: Entry, b: Entry): number =>
  timeOf(b.handoff) - timeOf(a.handoff) ||
  b.handoff.savedAt - a.handoff.savedAt ||
  ((b.handoff.path ?? '') < (a.handoff.path ?? '') ? -1 : 1);

function locate(
  { handoff, named }: Found,
  { tree }: Baseline,
  moves: Settings['moves'],
  around: (folder: string) => Checkout | null,
): Pick<Entry, 'folder' | 'checkout' | 'repo' | 'origin' | 'isMoved'> {
  const origin = named ?? handoff.path ?? handoff.id;
  const move = named && around(named) ? undefined : moves[origin];
  const path = move ?? named;
  const checkout = path ? around(path) : null;
  // A fingerprint is taken in the very folder that was named. Everything else is about the whole worktree.
  const folder = checkout && tree.kind === 'unknown' ? checkout.root : path;
  const repo = checkout?.repo ?? (path ? { key: path, name: lastName(path), path } : null);
  return { folder, checkout, repo, origin, isMoved: move !== undefined };
}

function ownState({ ownState, former }: Handoff, mark: Mark | undefined): State {
  if (mark?.doneAt === undefined ? ownState === 'done' : mark.doneAt !== null) return 'done';
  if (former) return 'superseded';
  return mark?.resumedAt || ownState === 'resumed' ? 'resumed' : 'pending';
}

async function supersede(entries: Iterable<Entry>): Promise<void> {
  const lines = groupBy(entries, ({ handoff, checkout, folder }) => {
    const { branch } = handoff.recorded;
    const isKnown =
      folder &&
      !handoff.former &&
      branch &&
      branch !== DETACHED &&
      !formatOf(handoff).traits?.isNeverSuperseded;
    return isKnown ? `${handoff.format} ${branch} ${checkout?.root ?? folder}` : null;
  });
  lines.delete(null);
  for (const line of lines.values()) {
    await pace();
    let newest: Entry | undefined;
    for (const entry of line.sort(newestFirst)) {
      if (newest && entry.state !== 'done' && !entry.mark?.isKeptOpen)
        Object.assign(entry, { state: 'superseded', supersededBy: newest.id });
      if (!hasErrors(entry.handoff.problems)) newest ??= entry;
    }
  }
}

/** `requestedId` is a file that was asked for by its path: it stands for its twins and is never hidden. */
export async function arrange(
  found: Found[],
  settings: Settings,
  marks: Record<string, Mark>,
  requestedId?: string,
): Promise<Map<string, Entry>> {
  const checkouts = new Map<string, Checkout | null>();
  const around = (folder: string): Checkout | null => upsert(checkouts, folder, () => checkoutAround(folder));
  const branches = new Map<string, string | null>();
  const best = new Map<string, { entry: Entry; rank: number }>();

  for (const item of found) {
    await pace();
    const { handoff } = item;
    const baseline = baselineOf(handoff, item.named, formatOf(handoff).traits?.usesFileCommit ?? false);
    const where = locate(item, baseline, settings.moves, around);
    const { checkout, repo } = where;
    const isRequested = handoff.id === requestedId;
    if (repo && settings.hidden.includes(repo.path) && !isRequested) continue;

    const inRepo =
      checkout && !handoff.former && handoff.path && isInside(handoff.path, checkout.root)
        ? { checkout, path: repoRelative(checkout.root, handoff.path) }
        : null;
    const markKey = inRepo
      ? shortDigest(inRepo.checkout.repo.key, inRepo.path, handoff.revision)
      : (handoff.former?.markKey ?? handoff.revision);
    const own = handoff.former ? undefined : fileFormatOf(handoff)?.twins?.(handoff, checkout);
    // Of one committed file seen through several worktrees, the one on its own branch speaks, else the main one.
    const isOnBranch =
      inRepo &&
      handoff.recorded.branch === upsert(branches, inRepo.checkout.root, () => branchOf(inRepo.checkout));
    const rank = isRequested
      ? Infinity
      : (own?.rank ?? 0) * 4 +
        (isOnBranch && handoff.recorded.branch ? 2 : 0) +
        Number(checkout?.root === repo?.path);
    const key = own?.key ?? (inRepo ? markKey : handoff.id);
    if (rank <= (best.get(key)?.rank ?? -Infinity)) continue;
    const id = own ? shortDigest(handoff.format, own.key) : handoff.id;
    best.set(key, {
      rank,
      entry: {
        id,
        handoff,
        baseline,
        ...where,
        markKey,
        mark: marks[markKey],
        state: ownState(handoff, marks[markKey]),
        supersededBy: null,
      },
    });
  }

  const entries = new Map([...best.values()].map(({ entry }) => [entry.id, entry]));
  await supersede(entries.values());
  return entries;
}

export function isSameEntry(a: Entry, b: Entry | undefined): boolean {
  return (
    a.handoff === b?.handoff &&
    a.folder === b.folder &&
    a.repo?.key === b.repo?.key &&
    a.state === b.state &&
    a.supersededBy === b.supersededBy &&
    isDeepStrictEqual(a.mark?.rescuedPaths, b.mark?.rescuedPaths) &&
    isDeepStrictEqual(a.mark?.dismissedPaths, b.mark?.dismissedPaths)
  );
}
