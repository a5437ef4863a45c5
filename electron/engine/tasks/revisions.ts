// The revision that a handoff's file is: a stored one, or a new one that may continue what lay there before.
import { dirname } from 'node:path';
import { DETACHED, type RepoId } from '../../../shared/handoff';
import { isInside, repoRelative } from '../../common/paths';
import { shortDigest } from '../base/digest';
import { realPathOfAny } from '../base/files';
import { fileFormatOf } from '../formats';
import { observedKey, sawUntil } from '../model/baseline';
import { isHalfWritten, timeOf, wasIdle } from '../model/handoff';
import type { Revision } from '../model/task';
import type { Repo } from '../repo/repo';
import type { RepoOf } from '../repo/repos';
import type { CheckpointStore } from '../work/checkpoints/store';
import type { RepoMemory } from './locate/repo-memory';
import type { Found, TaskFolder, TaskFolders } from './locate/task-folder';
import { inherited, predecessorOf } from './overwrites';
import type { KeptHandoffs } from './store/kept';
import type { Ledger } from './store/ledger';
import { oldRevisionsOf, type Claim, type OldMarks } from './store/old-marks';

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

/** The branch that it was written on, where the worktree shows that. */
function branchOf(
  { handoff, findings, kept }: Slotted,
  { worktree }: TaskFolder,
  repo: Repo | null,
): string | null {
  if (handoff.recorded.branch || !worktree || !repo || kept) return handoff.recorded.branch;
  if (findings?.isInherited) return repo.defaultBranch();
  const here = repo.branchAt(worktree);
  const then = repo.logs.branchAt(worktree, handoff.savedAt, here ?? DETACHED);
  // A switch may have brought a file along, and changed its time.
  return handoff.session ? then : then === here ? here : null;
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
  const observed = !old && oldRevisionsOf(handoff).find(wasObserved);
  if (observed) draft.subject.revision = observed;
  const older =
    old || handoff.guards || wasIdle(handoff)
      ? undefined
      : predecessorOf(draft, handoff, taskFolder, taskFolders, records);
  const revision = older ? { ...draft, ...inherited(older, draft, handoff) } : draft;
  return { revision: { ...revision, mark: { ...revision.mark, ...claim?.mark } }, claim };
}
