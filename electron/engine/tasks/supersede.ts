// Which handoff replaces which.
import { DETACHED, hasErrors } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import { pace } from '../base/pace';
import { formatOf } from '../formats';
import { MINUTE_MS } from '../model/baseline';
import { timeOf } from '../model/handoff';
import type { RepoOf } from '../repo/repos';
import { newestFirst, type Entry } from './entry';
import { isSameTask } from './same-task';

/** By the older handoff, the newer one that takes its place. */
type Successors = Map<Entry, Entry>;

const canReplace = ({ handoff }: Entry): boolean => !hasErrors(handoff.problems);

/** A feature branch is one task. `line` is newest first. */
function onFeatureBranch(line: Entry[]): Successors {
  const index = line.findIndex(canReplace);
  const newest = line[index];
  return new Map(newest ? line.slice(index + 1).map((older) => [older, newest]) : []);
}

/** Many tasks share the default branch, so each pair needs evidence. */
async function onDefaultBranch(line: Entry[]): Promise<Successors> {
  const successors: Successors = new Map();
  const newer: Entry[] = [];
  for (const entry of line) {
    await pace();
    const successor = newer.findLast(({ handoff }) => isSameTask(entry.handoff, handoff));
    if (successor) successors.set(entry, successor);
    if (canReplace(entry)) newer.push(entry);
  }

  // A session that resumed a handoff ends with one of its own: the next that continues no other.
  const taken = new Set([...successors.values(), ...line.filter(({ handoff }) => handoff.continues)]);
  const resumedAt = ({ mark }: Entry): number => Date.parse(mark?.resumedAt ?? '');
  const resumed = line.filter((entry) => resumedAt(entry) > 0 && !successors.has(entry));
  for (const entry of resumed.sort((a, b) => resumedAt(b) - resumedAt(a))) {
    const successor = newer.findLast(
      (other) =>
        !taken.has(other) && newestFirst(other, entry) < 0 && other.baseline.sawUntil > resumedAt(entry),
    );
    if (!successor) continue;
    successors.set(entry, successor);
    taken.add(successor);
  }
  return successors;
}

/** By the link that `new --from` writes or, for a session, by a later handoff that names it. */
function continues({ handoff: newer }: Entry, { handoff: older }: Entry): boolean {
  if (newer.continues && [older.revision, ...(older.formerRevisions ?? [])].includes(newer.continues))
    return true;
  const { session } = older;
  // A handoff that continues an earlier stop names the session too.
  const isLater =
    !newer.session &&
    !newer.continues &&
    timeOf(newer) > older.savedAt - MINUTE_MS &&
    newer.savedAt > older.savedAt;
  return session !== undefined && isLater && newer.document.includes(session.id);
}

/** A link holds across formats and branches. */
function followLinks(entries: Entry[]): void {
  for (const inRepo of groupBy(entries, ({ repo }) => repo?.key).values()) {
    const linking = inRepo.filter(({ handoff }) => handoff.continues);
    for (const older of inRepo) {
      const candidates = older.handoff.session ? inRepo : linking;
      const [successor] = candidates
        .filter((newer) => newer !== older && continues(newer, older))
        .sort(newestFirst);
      if (successor) replace(older, successor);
    }
  }
}

/** Each is folded under the last of its line. */
function shortenChains(entries: Entry[]): void {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  for (const entry of entries.filter(({ supersededBy }) => supersededBy)) {
    const seen = new Set([entry.id]);
    for (let next = entry.supersededBy; next && !seen.has(next); next = byId.get(next)?.supersededBy ?? null)
      seen.add((entry.supersededBy = next));
  }
}

export function replace(entry: Entry, successor: Entry | undefined): void {
  if (entry.state !== 'done' && !entry.mark?.isKeptOpen)
    Object.assign(entry, { state: 'superseded', supersededBy: successor?.id ?? null });
}

export async function supersede(entries: Entry[], repoOf: RepoOf): Promise<void> {
  const lines = groupBy(entries, ({ handoff, baseline: { branch }, repo, state }) => {
    const isKnown =
      repo &&
      state !== 'superseded' &&
      branch &&
      branch !== DETACHED &&
      !formatOf(handoff).traits?.isNeverSuperseded;
    return isKnown ? `${handoff.format} ${branch} ${repo.key}` : null;
  });
  lines.delete(null);
  for (const line of lines.values()) {
    await pace();
    const [{ repo, baseline }, second] = line.sort(newestFirst) as [Entry, Entry?];
    if (!second || !repo || !baseline.branch) continue;
    const isShared = repoOf(repo).isShared(baseline.branch);
    const successors = isShared ? await onDefaultBranch(line) : onFeatureBranch(line);
    // Newest first, so that each finds the end of its chain in its successor.
    for (const entry of line) {
      const successor = successors.get(entry);
      // The link tells which is the newer, whatever their dates say.
      if (!successor || continues(entry, successor)) continue;
      successors.set(entry, successors.get(successor) ?? successor);
      replace(entry, successors.get(entry));
    }
  }
  followLinks(entries);
  shortenChains(entries);
}
