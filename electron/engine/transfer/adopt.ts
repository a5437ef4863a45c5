// Has a task's handoff follow the worktree that was made for it.
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { shortDigest } from '../base/digest';
import { linkStatOf } from '../base/files';
import { missingFolders, writeNewFile } from '../base/new-files';
import { textDigest, textDigestAt } from '../base/text';
import type { Desk, Loaded } from '../desk/desk';
import { loadFile } from '../desk/load';
import { snapshotKey } from '../model/baseline';
import type { KeptFile } from '../model/checkpoint';
import type { Start } from '../model/restore';
import { pack, type Packed } from '../work/checkpoints/contents';
import { readState } from '../work/checkpoints/file-state';
import { isKeptIn } from '../work/checkpoints/not-kept';
import { newCheckpointId } from '../work/checkpoints/take';
import { homeFor } from './handoff-files';
import { joinOrigins, originsOf } from './identity';
import type { Job } from './job';
import { backdate } from './lay';
import { filesFor, type Plan } from './plan';
import { bytesOf, type PackedTask } from './task';

/** Gives the handoff's new path, or null if it stays where it is. */
async function placeHandoff(
  { task: { handoff }, contents, source }: Plan,
  root: string,
  job: Job,
): Promise<string | null> {
  if (handoff.place === 'repo') return join(root, handoff.path);
  if (source) return null;
  const bytes = bytesOf(contents, handoff.files[0] ?? { hash: null });
  const path = homeFor(handoff, bytes);
  if (linkStatOf(path)) return path;
  await job.note({ files: [path], folders: [...missingFolders(dirname(path)), ...job.record.folders] });
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeNewFile(path, bytes, 0o600);
  await backdate(path, handoff);
  return path;
}

/** A fingerprint depends on git's settings and version too, so on another machine only a snapshot proves "In sync". */
async function adoptSnapshot(
  plan: Plan,
  start: Start,
  root: string,
  { desk, entry }: Loaded,
  key: string,
): Promise<void> {
  const { task, repo } = plan;
  const work = task.left === undefined ? task.work : task.left;
  const { store } = desk;
  if (!work || (work.files.length + work.omitted === 0 && !work.observation)) return;

  const laid = new Set(filesFor(task, start).laid);
  const files: KeptFile[] = [];
  const packed: Packed = new Map();
  let budget = isKeptIn(desk.settings.value, repo) ? store.limits.checkpointBytes : -1;
  for (const file of work.files) {
    const { path, kind, mode, permissions, size, hash, isTracked } = file;
    const bytes = plan.contents.get(hash ?? '');
    const isKept = bytes !== undefined && bytes.length <= Math.min(store.limits.fileBytes, budget);
    if (isKept) {
      budget -= bytes.length;
      packed.set(hash ?? '', pack(bytes));
    }
    // As this disk has it, which may know no modes.
    const state = laid.has(file)
      ? await readState(join(root, path))
      : { kind, mode, permissions, size, hash };
    files.push({ path, ...state, isTracked, isKept });
  }
  const { commit, observation, omitted } = work;
  const id = newCheckpointId();
  store.db.write(() => {
    store.put(
      {
        id,
        root,
        commit,
        files,
        omitted,
        order: store.nextOrder(),
        at: Date.now(),
        listed: files.length,
        cause: 'restore',
        event: null,
        lastEvent: null,
        fingerprints: [],
        isApart: true,
        repo: { key: repo.key, path: repo.path },
        branch: start.branch,
      },
      packed,
    );
    store.pointers.set(key, { checkpoint: id, handoffPath: entry.handoff.path, observation });
  });
}

/** False where a branch's newer commits hold another version of the handoff, which the work does not belong to. */
function isSameHandoff({ task: { handoff }, contents }: Plan, path: string | null): boolean {
  const own = handoff.files.find((file) => file.path === handoff.path);
  return !path || !own || textDigestAt(path) === textDigest(bytesOf(contents, own));
}

/** The mark comes last, and with it the task counts as restored. `laid` has its files as they lie here. */
export async function adopt(
  plan: Plan,
  laid: PackedTask,
  start: Start,
  root: string,
  job: Job,
  signal: AbortSignal,
): Promise<{ desk: Desk; id: string }> {
  const { task, source } = plan;
  const known = new Set([...plan.desk.tasks.load(null).revisions.values()].map((each) => each.task));
  const path = await placeHandoff(plan, root, job);
  const loaded =
    source && !path
      ? { desk: plan.desk, entry: source.entry }
      : await loadFile(path ?? '', { notices: plan.desk.notices, signal });
  const { desk, entry } = loaded;
  if (entry.handoff.isUnreadable)
    throw new Error(`its handoff is damaged. ${entry.handoff.problems[0]?.message ?? ''}`);

  const isSame = isSameHandoff(plan, path);
  const subject = !isSame
    ? entry.baseline.subject
    : (source?.entry.baseline.subject ??
      `import ${shortDigest(JSON.stringify([task.handoff, task.left ?? task.work]))}`);
  const key = snapshotKey({ ...entry.baseline, subject });
  if (key && isSame && !desk.store.pointers.has(key))
    await adoptSnapshot({ ...plan, task: laid }, start, root, loaded, key);

  const wasImported = !source || Boolean(source.entry.mark.restored?.importedAs);
  const importedAs = wasImported ? entry.handoff.path : null;
  const restored = {
    at: new Date().toISOString(),
    root,
    folder: join(root, task.subfolder),
    branch: start.branch,
    commit: start.commit,
    subject,
    importedAs,
  };
  await desk.mark([entry.id], ({ answers = [], accepted }) => ({
    restored,
    accepted: task.isAccepted
      ? { at: restored.at, branch: start.branch, commit: task.commit, reasons: accepted?.reasons ?? [] }
      : undefined,
    answers: [
      ...answers.filter(({ question }) => !task.answers.some((each) => each.question === question)),
      ...task.answers,
    ],
    ...(task.note && { note: task.note }),
    ...(entry.mark.snoozedUntil && { snoozedUntil: null }),
    ...(entry.state === 'done' && { doneAt: null }),
  }));
  const { revision } = entry;
  // One whose text had to change to be put back is still the same task.
  const origins = source
    ? source.entry.revision.key !== revision.key && originsOf(desk, source.entry)
    : task.origins;
  if (origins !== false) joinOrigins(desk, revision, origins, known.has(revision.task));
  return { desk, id: entry.id };
}
