// Puts the entries together into tasks, each with one that is its row.
import type { State } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import { isInside } from '../../common/paths';
import { isSameOnceMasked } from '../../common/secrets';
import { pace } from '../base/pace';
import { snapshotKey } from '../model/baseline';
import type { Handoff } from '../model/handoff';
import { splitMark, type Revision } from '../model/task';
import type { Arrangement, Candidate } from './entries';
import { isClosedByDeletion, type Entry } from './entry';
import { joinTasks, splitOff } from './joins';
import { absenceOutsideRepo, latestOf } from './out-of-sight';
import { textsOnDisk } from './read/handoff';
import type { Ledger } from './store/ledger';
import { byOrder } from './store/task-store';
import { findSuccessors, givenTo } from './supersede';

const taskOf = ({ revision }: Entry, ledger: Ledger): string => (ledger.get(revision.key) ?? revision).task;

const isAsRead = (handoff: Handoff): boolean =>
  textsOnDisk(handoff) !== null || handoff.readFrom !== undefined;

/** Notes where its file is now. */
function noteSeen({ entry, found }: Candidate, { ledger }: Arrangement): void {
  const { revision, handoff, kept, baseline, folder } = entry;
  const isInRoot =
    found.root &&
    found.repoPath &&
    baseline.tree.kind === 'unknown' &&
    isInside(found.named ?? '', found.root);
  const seen = {
    path: handoff.path,
    file: handoff.id,
    foundIn: handoff.foundIn,
    // Another process may have seen it go since we read it.
    ...(revision.gone && isAsRead(handoff) && { gone: undefined }),
    // A switch may take the file's own folder away.
    named: isInRoot ? found.root : found.named,
  };
  ledger.put(revision, { checkedIn: folder, snapshot: snapshotKey(baseline), ...(!kept && seen) });
}

function stateOf(entry: Entry): State {
  const {
    handoff: { ownState, guards },
    mark: { doneAt, resumedAt },
  } = entry;
  // It waits only while it has lost work.
  if (guards) return 'superseded';
  if (doneAt === undefined ? ownState === 'done' || isClosedByDeletion(entry) : doneAt !== null)
    return 'done';
  return resumedAt || ownState === 'resumed' ? 'resumed' : 'pending';
}

/** A new latest revision brings the task its marks from format 1, and ends the answers to questions that it no longer asks. */
function takeOver({ revision, handoff }: Entry, ledger: Ledger): void {
  const { task, mark, isPassing } = ledger.get(revision.key) ?? revision;
  const { ofTask, own } = splitMark(mark);
  ledger.put(revision, { mark: own });
  ledger.markTask(task, ofTask);
  const stands = ({ question }: { question: string }): boolean =>
    handoff.openQuestions.some(({ text }) => isSameOnceMasked(question, text));
  const answers = ledger.markOf(task)?.answers;
  if (answers && !isPassing) ledger.markTask(task, { answers: answers.filter(stands) });
}

/** Gives those of one task's entries that are listed, the latest last. */
function formTask(task: string, own: Entry[], { ledger, store }: Arrangement): Entry[] {
  const byKey = new Map(own.map((entry) => [entry.revision.key, entry]));
  const isInSight = ({ key }: Revision): boolean => byKey.has(key) && !byKey.get(key)?.kept;
  const all = ledger.ofTask(task);
  const latest = latestOf(all, isInSight);
  const last = all.findLast(({ isPassing }) => !isPassing);
  if (latest && last && latest.order < last.order && !latest.isPassing)
    ledger.put(latest, { order: last.order + 1 });
  const entries = ledger.ofTask(task).flatMap(({ key }) => {
    const entry = byKey.get(key);
    return entry && (!entry.kept || key === latest?.key || entry.handoff.session) ? entry : [];
  });
  const head = entries.at(-1);
  if (!head) return [];
  if (ledger.isNew(head.revision)) takeOver(head, ledger);
  for (const entry of entries) {
    const { kept, revision, worktree } = entry;
    // No check will come to say so, and no work is at stake.
    if (
      kept &&
      !worktree &&
      !revision.gone &&
      !revision.repoPath &&
      absenceOutsideRepo(entry).kind === 'deleted' &&
      !store.pointers.has(revision.snapshot)
    )
      ledger.put(revision, { gone: { how: 'deleted', at: Date.now() } });
    // A pin from format 1 may sit on an older revision.
    const { isPinned, ...rest } = (ledger.get(revision.key) ?? revision).mark;
    if (isPinned) ledger.markTask(ledger.put(revision, { mark: rest }).task, { isPinned });
  }
  for (const entry of entries) {
    entry.revision = ledger.get(entry.revision.key) ?? entry.revision;
    entry.mark = { ...ledger.markOf(task), ...entry.revision.mark };
    entry.state = stateOf(entry);
  }
  head.earlierSnapshots = all
    .toReversed()
    .flatMap(({ key, snapshot }) => (key !== head.revision.key && snapshot) || []);
  if (givenTo(head, entries, ledger))
    head.begunFrom = entries.findLast(({ handoff }) => !handoff.session) ?? null;
  return entries;
}

/** A kept one goes on under its file's id for as long as no other has a better claim to that. */
function nameKept(entries: Entry[], candidates: Candidate[]): void {
  const paths = new Set(candidates.flatMap(({ entry }) => (entry.kept ? [] : entry.handoff.path)));
  const ids = new Set(entries.flatMap(({ id, kept }) => (kept ? [] : id)));
  for (const entry of entries.filter(({ kept }) => kept).sort((a, b) => byOrder(b.revision, a.revision))) {
    if (ids.has(entry.id)) entry.id = entry.revision.task;
    ids.add(entry.id);
    if (entry.kept) entry.kept.isOverwritten = paths.has(entry.handoff.path);
  }
}

function supersede(entry: Entry, successor: Entry | undefined): void {
  if (entry.state !== 'done' || successor?.begunFrom === entry)
    Object.assign(entry, { state: 'superseded', supersededBy: successor?.id ?? null });
}

/** A copy that a branch inherited is outdated once its own branch has rewritten it, unless another task only took its file. */
function supersedeOutdated(candidates: Candidate[], byId: Map<string, Entry>): void {
  const listed = candidates.filter(({ entry }) => byId.get(entry.id) === entry);
  for (const { entry, found } of listed) {
    if (!found.findings?.isRewritten || entry.supersededBy || entry.mark.isKeptOpen) continue;
    const versions = listed.filter(
      (other) => other.found.slot === found.slot && !other.found.findings?.isRewritten,
    );
    const onItsBranch = versions.find((other) => other.entry.baseline.branch === entry.baseline.branch);
    const version = (onItsBranch ?? versions.sort((a, b) => b.rank - a.rank)[0])?.entry;
    if (entry.revision.isPassing || !version)
      supersede(entry, byId.get(version?.supersededBy ?? '') ?? version);
  }
}

/** By id. What it has learned is in the ledger afterwards. */
export async function formTasks(
  candidates: Candidate[],
  arrangement: Arrangement,
): Promise<Map<string, Entry>> {
  const { ledger, repoOf } = arrangement;
  for (const candidate of candidates) noteSeen(candidate, arrangement);
  const all = candidates.map(({ entry }) => entry);
  for (const entry of all) {
    splitOff(entry, ledger);
    const apartFrom = ledger.markOf(taskOf(entry, ledger))?.apartFrom;
    if (apartFrom) entry.mark = { ...entry.mark, apartFrom };
  }
  const current = candidates.flatMap(({ entry, found }) => (found.findings?.isRewritten ? [] : entry));
  joinTasks(await findSuccessors(current, ledger, repoOf), ledger);

  const tasks: Entry[][] = [];
  for (const [task, own] of groupBy(all, (entry) => taskOf(entry, ledger))) {
    await pace();
    tasks.push(formTask(task, own, arrangement));
  }
  nameKept(tasks.flat(), candidates);
  for (const entries of tasks) for (const older of entries.slice(0, -1)) supersede(older, entries.at(-1));
  const byId = new Map(tasks.flat().map((entry) => [entry.id, entry]));
  supersedeOutdated(candidates, byId);
  return byId;
}
