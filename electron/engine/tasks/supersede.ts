// Which handoff goes on from which, where they lie in different files.
import { DETACHED, hasErrors } from '../../../shared/handoff';
import { groupBy, upsert } from '../../../shared/memo';
import { oneLine } from '../../common/controls';
import { AGENTS } from '../agents';
import { pace } from '../base/pace';
import { formatOf } from '../formats';
import { resumedPathIn } from '../formats/common/prompts';
import { MINUTE_MS } from '../model/baseline';
import { timeOf, wasIdle, type Handoff } from '../model/handoff';
import type { RepoOf } from '../repo/repos';
import { newestFirst, type Entry } from './entry';
import { isPlainlyOther, isSameTask } from './same-task';
import { keyOfCopy } from './store/kept';
import type { Ledger } from './store/ledger';
import { oldRevisionsOf } from './store/old-marks';

/** As much of an entry as its place in a line goes by. */
type Member = Pick<Entry, 'handoff' | 'mark' | 'kept'> & {
  revision: { slot: string };
  baseline: { sawUntil: number };
};

const rulesOut = ({ mark }: Member, { handoff }: Member): boolean =>
  mark.apartFrom?.some((stem) => handoff.path?.startsWith(stem)) ?? false;

const isKeptApart = (a: Member, b: Member): boolean => rulesOut(a, b) || rulesOut(b, a);

const canReplace = ({ handoff }: Member): boolean => !hasErrors(handoff.problems);

/** Both must name the branch, since a folder of notes is seen on any. */
const isOneBranchsWork = ({ handoff: older }: Member, { handoff: newer }: Member): boolean =>
  older.format === newer.format &&
  Boolean(older.recorded.branch && newer.recorded.branch) &&
  !isPlainlyOther(older, newer, 2);

/** A feature branch is one task as a rule. Many share the default branch, so there each pair needs evidence. `line` is newest first. Gives, by the older, the one that takes its place. */
async function successorsIn<M extends Member>(line: M[], isShared: boolean): Promise<Map<M, M>> {
  const successors = new Map<M, M>();
  const newer: M[] = [];
  for (const entry of line) {
    await pace();
    // What was written over a file has been judged already.
    const successor = newer.findLast(
      (other) =>
        other.revision.slot !== entry.revision.slot &&
        !isKeptApart(entry, other) &&
        ((!isShared && isOneBranchsWork(entry, other)) || isSameTask(entry.handoff, other.handoff)),
    );
    if (successor) successors.set(entry, successor);
    if (canReplace(entry)) newer.push(entry);
  }

  // A session that resumed a handoff ends with one of its own: the next that continues no other.
  const taken = new Set([...successors.values(), ...line.filter(({ handoff }) => handoff.continues)]);
  const resumedAt = ({ mark }: Member): number => Date.parse(mark.resumedAt ?? '');
  const resumed = line.filter(
    (entry) => resumedAt(entry) > 0 && !successors.has(entry) && !entry.kept && !entry.mark.doneAt,
  );
  for (const entry of resumed.sort((a, b) => resumedAt(b) - resumedAt(a))) {
    const successor = newer.findLast(
      (other) =>
        !taken.has(other) &&
        !isKeptApart(entry, other) &&
        other.handoff.format === entry.handoff.format &&
        newestFirst(other, entry) < 0 &&
        other.baseline.sawUntil > resumedAt(entry),
    );
    if (!successor) continue;
    successors.set(entry, successor);
    taken.add(successor);
  }
  return successors;
}

const oldRevisions = new WeakMap<Handoff, string[]>();

/** By the link that `new --from` writes or, for a session, by a later handoff that names it. */
function continues({ handoff: newer }: Entry, { handoff: older }: Entry): boolean {
  if (
    newer.continues &&
    [older.revision, ...upsert(oldRevisions, older, () => oldRevisionsOf(older))].includes(newer.continues)
  )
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

/** The task that a session was given by one of our prompts. The file may hold another by now. */
export function givenTo({ handoff: own }: Entry, inRepo: Entry[], ledger: Ledger): Entry | undefined {
  const { session, savedAt } = own;
  const opening = session?.opening;
  if (!opening || wasIdle(own)) return undefined;
  const path = resumedPathIn(opening);
  const handoffs = inRepo.filter(({ handoff }) => !handoff.session && !handoff.guards).sort(newestFirst);
  const hadFile = ({ revision: { task } }: Entry): boolean =>
    ledger
      .ofTask(task)
      .some((each) => (each.path === path && each.savedAt <= savedAt) || each.key === keyOfCopy(path ?? ''));
  const hasPrompt = ({ handoff, folder }: Entry): boolean =>
    AGENTS.some((agent) => {
      const prompt = formatOf(handoff).prompt(handoff, { agent, folder, isLaunch: false, hasMoved: false });
      return prompt && handoff.savedAt <= savedAt && opening.startsWith(oneLine(prompt.text).slice(0, 500));
    });
  return handoffs.find(path ? hadFile : hasPrompt);
}

/** Links hold across formats and branches. */
function linksIn(inRepo: Entry[], ledger: Ledger): [Entry, Entry][] {
  const linking = inRepo.filter(({ handoff }) => handoff.continues);
  return inRepo.flatMap((older) => {
    const [successor] = (older.handoff.session ? inRepo : linking)
      .filter((newer) => newer !== older && continues(newer, older))
      .sort(newestFirst);
    const given = givenTo(older, inRepo, ledger);
    const pairs: [Entry, Entry][] = successor ? [[older, successor]] : [];
    if (given) pairs.unshift(given.handoff.savedAt > older.handoff.savedAt ? [older, given] : [given, older]);
    return pairs;
  });
}

/** The branch among whose handoffs it has its place. */
const lineOf = ({ handoff, baseline, revision }: Entry): string | null =>
  formatOf(handoff).traits?.isNeverSuperseded || handoff.guards ? null : (baseline.branch ?? revision.branch);

/** Those of a repo's entries that a handoff which is not written yet would go on from. */
export async function continuedBy(handoff: Handoff, inRepo: Entry[], isShared: boolean): Promise<Entry[]> {
  const { branch } = handoff.recorded;
  if (branch === DETACHED) return [];
  const line = inRepo.filter((entry) => lineOf(entry) === branch).sort(newestFirst);
  const added = { handoff, mark: {}, kept: null, revision: { slot: '' }, baseline: { sawUntil: Date.now() } };
  const successors = await successorsIn<Member>([added, ...line], isShared);
  return line.filter(
    (entry) => successors.get(entry) === added && !entry.mark.isKeptOpen && !entry.revision.isApart,
  );
}

/** Each pair is an older handoff and one that goes on from it, the oldest pairs first. */
export async function findSuccessors(
  entries: Entry[],
  ledger: Ledger,
  repoOf: RepoOf,
): Promise<[Entry, Entry][]> {
  const pairs: [Entry, Entry][] = [];
  for (const inRepo of groupBy(entries, ({ repo }) => repo?.key).values()) {
    const repo = inRepo[0]?.repo && repoOf(inRepo[0].repo);
    for (const [branch, line] of groupBy(inRepo, lineOf)) {
      if (!repo || !branch || branch === DETACHED || line.length < 2) continue;
      const successors = await successorsIn(line.sort(newestFirst), repo.isShared(branch));
      for (const older of line.reverse()) {
        const newer = successors.get(older);
        // The link tells which is the newer, whatever their dates say.
        if (newer && !continues(older, newer)) pairs.push([older, newer]);
      }
    }
    pairs.push(...linksIn(inRepo, ledger));
  }
  return pairs;
}
