// From a handoff that was just checked to its task.
import { join } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import { DETACHED } from '../../../shared/handoff';
import { shortSha } from '../../../shared/wording';
import { isInside, repoRelative } from '../../common/paths';
import { sha256 } from '../base/digest';
import { realPathOfAny } from '../base/files';
import { pace } from '../base/pace';
import type { Check, Checked } from '../check/check';
import type { CheckContext } from '../check/context';
import { pointAtNew } from '../check/snapshots';
import type { Desk } from '../desk/desk';
import { snapshotKey } from '../model/baseline';
import type { Snapshot } from '../model/checkpoint';
import { isShipped } from '../model/drift';
import { ObstacleError } from '../model/obstacle';
import { resolveCommit } from '../repo/history';
import type { WorktreeReader } from '../repo/reader';
import { anyWorktreeOf, noteOf, questionsOf, type Entry } from '../tasks/entry';
import { contentNow } from '../work/checkpoints/file-state';
import { notTakenNotice } from '../work/checkpoints/not-kept';
import { isDeletion, modeIn } from '../work/checkpoints/patch';
import { CheckpointStore } from '../work/checkpoints/store';
import { handoffOf } from './handoff-files';
import { originsOf } from './identity';
import { parentsOf } from './paths';
import { MAX_TASK_BYTES, type Contents, type PackedTask, type WorkFile } from './task';

export interface Gathered {
  task: PackedTask;
  contents: Contents;
  /** Of the worktree through which its repo is read. */
  reader: WorktreeReader;
  context: CheckContext;
}

type Work = PackedTask['work'];

/** A file that was too large for the snapshot is taken from the worktree, if it is still the same there. */
export async function readWork(
  snapshot: Snapshot,
  store: CheckpointStore,
  root: string,
  contents: Contents,
): Promise<Work> {
  const { commit, observation, omitted } = snapshot;
  if (!commit) return null;
  const links = new Set(snapshot.files.flatMap(({ kind, path }) => (kind === 'link' ? path : [])));
  const files: WorkFile[] = [];
  let room = MAX_TASK_BYTES;
  for (const seen of snapshot.files) {
    await pace();
    const { path, kind, mode, permissions, size, hash, isTracked } = seen;
    // Where a link has taken a folder's place, what lies behind it is no part of the work.
    if (seen.kind === 'deleted' || parentsOf(path).some((parent) => links.has(parent))) {
      const nothing = { mode: '', permissions: 0, size: 0, hash: null, isKept: false };
      files.push({ path, kind: 'deleted', ...nothing, isTracked, isInIndex: isTracked });
      continue;
    }
    const kept = store.contents.of(seen)?.bytes;
    const bytes = kept ?? contentNow(join(root, path), seen, Math.min(seen.size, room))?.bytes;
    const isKept = bytes !== undefined && hash !== null && (bytes === kept || sha256(bytes) === hash);
    if (isKept) contents.set(hash, bytes);
    room -= isKept ? bytes.length : 0;
    const piece = store.contents.patchOf(seen);
    const [isInIndex, gitMode] = [isTracked && !isDeletion(piece), modeIn(piece)];
    files.push({ path, kind, mode, permissions, size, hash, isTracked, isKept, isInIndex, gitMode });
  }
  return { commit, observation, files, omitted };
}

/** Where snapshots are turned off, one is taken for the occasion. */
async function workOf(
  desk: Desk,
  { entry, check }: Checked,
  context: CheckContext,
  contents: Contents,
): Promise<Work> {
  const { root } = context.reader;
  const stored = desk.snapshotOf(entry);
  if (stored) return readWork(stored, desk.store, root, contents);
  const store = new CheckpointStore(null, desk.notices.add);
  await pointAtNew(entry, check, { ...context, store, snapshot: () => null }).catch((error: unknown) => {
    context.reader.signal?.throwIfAborted();
    desk.notices.add(notTakenNotice(root, error));
  });
  const taken = store.snapshot(snapshotKey(entry.baseline));
  return taken && readWork(taken, store, root, contents);
}

/** Perhaps abbreviated. Later commits that touch only handoff files are included, unless a fingerprint rules that out. */
function recordedCommit({ baseline, drift }: Check, work: Work): string | null {
  const { head, now, range } = drift;
  const isOwnTip = head === 'same' && (drift.isAway === true || drift.branch !== 'changed');
  if (isOwnTip && now?.commit && (baseline.tree.kind !== 'recorded' || isShipped(drift))) return now.commit;
  if (isShipped(drift) && range?.from) return range.from;
  const isBuilt = baseline.branchWork && baseline.branchWork.stage !== 'planned';
  return work?.commit ?? (isBuilt ? range?.to : range?.from) ?? baseline.commit ?? now?.commit ?? null;
}

function subfolderOf({ baseline: { tree }, mark }: Entry, roots: (string | undefined)[]): string {
  const { restored } = mark;
  if (restored) return repoRelative(restored.root, restored.folder);
  const folder = tree.kind === 'recorded' && tree.folder && realPathOfAny(tree.folder);
  const root = folder && roots.find((each) => each && isInside(folder, each));
  return folder && root ? repoRelative(root, folder) : '';
}

/** Without `needsWork`, one whose uncommitted files are not known as they were left will do. */
export async function gatherTask(
  desk: Desk,
  checked: Checked,
  signal: AbortSignal,
  needsWork = true,
): Promise<Gathered> {
  const { entry, check } = checked;
  const { baseline, drift } = check;
  const { whereabouts, handoff } = entry;
  if (handoff.guards)
    throw new DeskError('bad-input', 'This work has no handoff to export. Restore it, and write one there.');
  const worktree = anyWorktreeOf(entry);
  const folder = (entry.worktree && entry.folder) ?? worktree?.root;
  const cannotPlace = !worktree || handoff.isUnreadable || drift.obstacle?.kind === 'which-worktree';
  if (cannotPlace || !folder)
    throw drift.obstacle
      ? new ObstacleError('bad-input', drift.obstacle)
      : new DeskError('bad-input', 'Its repo was not found.');

  const context = await desk.checker.contextFor(entry, folder, signal);
  const { reader } = context;
  const { repo } = reader;
  const contents: Contents = new Map();
  const seen = await workOf(desk, checked, context, contents);
  const spelled = recordedCommit(check, seen);
  const commit = spelled && (await resolveCommit(reader, spelled));
  if (!commit)
    throw new DeskError(
      'bad-input',
      spelled
        ? `The recorded commit, ${shortSha(spelled)}, is not in this clone. Fetch it, or export the task from the clone that has it.`
        : 'The handoff names no commit, and its branch has none.',
    );

  const { tree } = baseline;
  const work = seen ?? (tree.kind === 'recorded' && tree.isClean ? { commit, files: [], omitted: 0 } : null);
  // A task that is checked out would leave its work behind. A parked one still gains by a worktree.
  if (needsWork && !work && tree.kind === 'recorded' && !drift.isAway)
    throw drift.obstacle
      ? new ObstacleError('nothing-to-give', drift.obstacle)
      : new DeskError(
          'nothing-to-give',
          `Its uncommitted files have changed, and there is no checkpoint of how the handoff left them. Export it with the later work, or record them as they are now: handoff-desk new --from ${entry.id}`,
        );

  const named = baseline.branchWork?.branch ?? baseline.branch ?? drift.now?.branch ?? null;
  const branch = named === DETACHED ? null : named;

  const roots = [desk.snapshotOf(entry)?.root, whereabouts.relocation?.from, worktree.root];
  const task: PackedTask = {
    title: handoff.title,
    branch,
    commit,
    work,
    hasOwnCommits:
      branch !== null && !repo.isShared(branch) && repo.logs.trace(branch, commit).start !== commit,
    subfolder: repoRelative(worktree.root, realPathOfAny(folder)) || subfolderOf(entry, roots),
    handoff: handoffOf(checked, contents),
    answers: questionsOf(entry).flatMap(({ text, answer }) =>
      answer === null ? [] : { question: text, answer },
    ),
    note: noteOf(entry) ?? undefined,
    isAccepted: baseline.accepted?.commit === commit || undefined,
    origins: originsOf(desk, entry),
    seenAt: Math.floor(desk.snapshotOf(entry)?.at ?? handoff.savedAt),
  };
  return { task, contents, reader, context };
}
