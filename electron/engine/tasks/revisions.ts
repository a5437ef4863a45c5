// The revision that a handoff's file is: a stored one, or a new one that may continue what lay there before.
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DETACHED, hasErrors, type RepoId } from '../../../shared/handoff';
import { isInside, repoRelative } from '../../common/paths';
import { shortDigest } from '../base/digest';
import { linkStatOf, realPathOfAny } from '../base/files';
import { fileFormatOf, formatOf } from '../formats';
import { observedKey, sawUntil } from '../model/baseline';
import { timeOf, type Handoff } from '../model/handoff';
import type { Revision } from '../model/task';
import type { Repo } from '../repo/repo';
import type { RepoOf } from '../repo/repos';
import type { CheckpointStore } from '../work/checkpoints/store';
import type { RepoMemory } from './locate/repo-memory';
import type { Found, TaskFolder, TaskFolders } from './locate/task-folder';
import { continuesFile, isSameTask, topicWords } from './same-task';
import type { KeptHandoffs } from './store/kept';
import type { Ledger } from './store/ledger';
import { oldRevisionOf, type Claim, type OldMarks } from './store/old-marks';
import { byOrder } from './store/task-store';

const MAX_PREDECESSORS = 10;

export interface Records {
  ledger: Ledger;
  oldMarks: OldMarks;
  keptHandoffs: KeptHandoffs;
  store: CheckpointStore;
  memory: RepoMemory;
  repoOf: RepoOf;
}

/** A handoff with the slot that it lies in. */
export interface Slotted extends Found, Pick<Revision, 'key' | 'slot' | 'repoPath'> {
  /** The repo that holds its file. */
  holder: RepoId | null;
  root: string | null;
}

export function slotted(found: Found, taskFolders: TaskFolders, memory: RepoMemory): Slotted {
  const { handoff, kept, revision, copy } = found;
  const { foundIn, slotPath = handoff.path } = handoff;
  const around =
    slotPath && (foundIn ?? 'repo') === 'repo'
      ? taskFolders.at(kept && copy ? copy.folder : dirname(handoff.path ?? ''))
      : null;
  const root = around?.worktree?.root ?? around?.removedWorktree ?? null;
  const holder = (root && around?.repo) || null;
  if (revision)
    return { ...found, key: revision.key, slot: revision.slot, repoPath: revision.repoPath, holder, root };
  const inside = slotPath && root && [slotPath, realPathOfAny(slotPath)].find((path) => isInside(path, root));
  const repoPath = holder && root && inside ? repoRelative(root, inside) : null;
  const twins = fileFormatOf(handoff)?.twins?.(handoff, null);
  // A clone keeps its tasks through a rename, so it goes by its first key.
  const slot =
    holder && repoPath
      ? shortDigest(memory.oldKeysOf(holder)[0] ?? holder.key, repoPath)
      : twins
        ? shortDigest(twins.key)
        : handoff.id;
  return { ...found, slot, repoPath, holder, root, key: shortDigest(slot, handoff.revision) };
}

/** An editor or an agent may be half way through it. */
export const isHalfWritten = ({ isUnreadable, problems, nextStep }: Handoff): boolean =>
  isUnreadable || (hasErrors(problems) && !nextStep);

/** The branch that it was written on, where the worktree shows that. */
function branchOf(
  { handoff, findings, kept }: Slotted,
  { worktree }: TaskFolder,
  repo: Repo | null,
): string | null {
  if (handoff.recorded.branch || !worktree || !repo || kept) return handoff.recorded.branch;
  if (findings?.isInherited) return repo.defaultBranch();
  const here = repo.branchAt(worktree);
  return here && repo.logs.wasOn(worktree, here, handoff.savedAt) ? here : null;
}

/** Under the name that it has now. */
export function branchNow(
  { mark, movedTo, branch, recorded, sawUntil }: Revision,
  repo: Repo | null,
): string | null {
  const name = mark.accepted?.branch ?? mark.restored?.branch ?? movedTo ?? branch;
  return name && name !== DETACHED && repo ? repo.logs.nameNow(name, recorded.commit, sawUntil) : name;
}

function isContinued(
  older: Revision,
  draft: Revision,
  handoff: Handoff,
  repo: Repo | null,
  { keptHandoffs }: Records,
): boolean {
  const { identity, isPassing, gist } = draft;
  if (
    gist === older.gist ||
    (identity && identity === older.identity) ||
    formatOf(handoff).traits?.isNeverSuperseded
  )
    return true;
  if (isPassing) return isHalfWritten(handoff);
  const [then, now] = [branchNow(older, repo), branchNow(draft, repo)];
  const isSameBranch = !then || !now || then === now || older.branch === draft.branch;
  if (!isSameBranch && older.recorded.branch && draft.recorded.branch && !repo?.isShared(then)) return false;
  const name = now ?? then;
  return continuesFile(keptHandoffs.of(older).handoff, handoff, {
    branch: !isSameBranch
      ? 'other'
      : name && name !== DETACHED && repo && !repo.isShared(name)
        ? 'own'
        : 'shared',
    hasEnded: Boolean(older.mark.doneAt) || (older.gone !== undefined && older.gone.how !== 'parked'),
    wasResumed: older.mark.resumedAt !== undefined,
  });
}

const stepOf = ({ nextStep }: Revision): string => topicWords(nextStep ?? '').join(' ');

/** What still holds of the revision before. */
function inherited(older: Revision, draft: Revision, handoff: Handoff): Partial<Revision> {
  const { doneAt, restored, worktree, accepted } = older.mark;
  const common = { task: older.task, order: Math.max(draft.order, older.order + 1) };
  if (draft.gist === older.gist || (draft.identity && draft.identity === older.identity)) {
    const { subject, sawUntil, branch, movedTo, mergedInto } = older;
    return {
      ...common,
      subject,
      sawUntil,
      branch,
      movedTo,
      mergedInto,
      order: older.order + 1,
      mark: older.mark,
    };
  }
  // A checkout has brought back a text from before the one that we know.
  if ((handoff.committedAt ?? Infinity) + 1000 <= older.savedAt)
    return { task: older.task, order: Math.min(draft.order, older.order - 1) };
  const hasNewStep = handoff.session || (draft.nextStep !== null && stepOf(draft) !== stepOf(older));
  const hasSameBaseline = draft.recorded.commit !== null && isDeepStrictEqual(draft.recorded, older.recorded);
  return {
    ...common,
    mark: {
      ...(doneAt && !hasNewStep && { doneAt }),
      ...(hasSameBaseline && { restored, worktree, accepted }),
    },
  };
}

/** The last that lay in its slot, or else the one that it was moved from. */
function predecessorOf(
  draft: Revision,
  handoff: Handoff,
  taskFolder: TaskFolder,
  taskFolders: TaskFolders,
  records: Records,
): Revision | undefined {
  const { ledger, repoOf } = records;
  const repo = taskFolder.repo && repoOf(taskFolder.repo);
  const isInRepo = ({ checkedIn, named }: Revision): boolean =>
    named === draft.named || !checkedIn || !repo || (taskFolders.at(checkedIn).repo ?? repo).key === repo.key;
  const inSlot = ledger
    .inSlot(draft.slot)
    .filter(({ isPassing, isApart }) => !isApart && (!isPassing || draft.isPassing));
  // One file serves many branches, so each task that has used it is asked, the latest first.
  const lastOfEach = [...new Map(inSlot.map((each) => [each.task, each])).values()].sort(byOrder).reverse();
  const [here, elsewhere] = [true, false].map((isHere) =>
    lastOfEach.filter((each) => (branchNow(each, repo) === branchNow(draft, repo)) === isHere),
  );
  const candidates = [...(here ?? []), ...(elsewhere ?? [])].slice(0, MAX_PREDECESSORS);
  const isTelling = (older: Revision): boolean =>
    older === candidates[0] || isSameTask(records.keptHandoffs.of(older).handoff, handoff);
  const sameTitle = candidates.filter(({ title }) => title === draft.title);
  return (
    [...sameTitle, ...candidates].find(
      (older) => isInRepo(older) && isTelling(older) && isContinued(older, draft, handoff, repo, records),
    ) ??
    (draft.isPassing
      ? undefined
      : ledger.withGist(draft.gist).findLast((older) => isInRepo(older) && !linkStatOf(older.path ?? '')))
  );
}

/** For a text that we have not seen in this slot. `id` is its row's. */
export function firstSighting(
  found: Slotted,
  id: string,
  taskFolder: TaskFolder,
  taskFolders: TaskFolders,
  records: Records,
): { revision: Revision; claim: Claim | null } {
  const { handoff, key, slot, repoPath, holder, root, named, findings, copy } = found;
  const { format, path, foundIn, title, nextStep, writtenAt, recorded, identity } = handoff;
  const savedAt = handoff.committedAt ?? handoff.savedAt;
  const { memory, oldMarks, store, repoOf } = records;
  const old = found.kept && copy?.old;
  const [oldRevision = '', ...oldFolder] = old?.subject.split(' ') ?? [];
  const folder = named && memory.firstPathOf(named);
  const draft: Revision = {
    ...{
      key,
      slot,
      repoPath,
      format,
      path,
      foundIn,
      title,
      nextStep,
      writtenAt,
      savedAt,
      recorded,
      identity,
      named,
    },
    digest: handoff.revision,
    gist: shortDigest(handoff.document.replace(/\s+/g, '')),
    task: shortDigest('task', key),
    order: Math.min(timeOf(handoff), Date.now()),
    file: handoff.id,
    checkedIn: null,
    snapshot: null,
    branch: branchOf(found, taskFolder, taskFolder.repo && repoOf(taskFolder.repo)) ?? copy?.branch ?? null,
    sawUntil: sawUntil(handoff),
    subject: old
      ? { revision: oldRevision, folder: oldFolder.join(' ') }
      : { revision: handoff.revision, folder },
    isPassing:
      (!found.kept && handoff.files.length === 0) ||
      isHalfWritten(handoff) ||
      findings?.isRewritten ||
      undefined,
    isApart: old ? true : undefined,
    mark: {},
  };
  const paths = [repoPath ?? [], root && path && isInside(path, root) ? repoRelative(root, path) : []].flat();
  const inRepo = holder && { keys: [holder.key, ...memory.oldKeysOf(holder)], paths };
  const claim = oldMarks.claim(handoff, id, inRepo, copy?.old?.markKey);
  const chosen = claim?.mark.worktree;
  const wasObserved = (revision: string): boolean =>
    store.pointers.has(observedKey(`${revision} ${chosen ? memory.firstPathOf(chosen) : folder}`));
  if (!old && wasObserved(oldRevisionOf(handoff))) draft.subject.revision = oldRevisionOf(handoff);
  const older =
    old || handoff.guards ? undefined : predecessorOf(draft, handoff, taskFolder, taskFolders, records);
  const revision = older ? { ...draft, ...inherited(older, draft, handoff) } : draft;
  return { revision: { ...revision, mark: { ...revision.mark, ...claim?.mark } }, claim };
}
