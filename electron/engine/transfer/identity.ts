// A task keeps its identity from one machine to another.
import { join } from 'node:path';
import { statOf } from '../base/files';
import type { Desk } from '../desk/desk';
import { loadDesk } from '../desk/load';
import type { Origins, Revision } from '../model/task';
import { newestFirst, type Entry } from '../tasks/entry';
import { revisionOf } from '../tasks/read/handoff';
import { joinedMarks, Ledger } from '../tasks/store/ledger';
import type { Plan } from './plan';
import { bytesOf } from './task';

/** Its ids, and the revisions before this one. */
export function originsOf({ tasks }: Desk, { revision, mark }: Entry): Origins {
  const earlier = tasks
    .ofTask(revision.task)
    .flatMap(({ order, digest }) => (order < revision.order ? digest : []));
  const { ids = [], revisions = [] } = mark.origins ?? {};
  return { ids: [...new Set([...ids, revision.task])], revisions: [...new Set([...revisions, ...earlier])] };
}

const digestOf = ({ task, contents }: Pick<Plan, 'task' | 'contents'>): string =>
  revisionOf(task.handoff.files.map((file) => bytesOf(contents, file)));

/** The row of the same task in that repo. A file of an earlier release is known by its text alone. */
function rowOfTask(desk: Desk, plan: Plan): Entry | undefined {
  const entries = desk.catalog.byRepo.get(plan.repo.key) ?? [];
  const known = desk.tasks.knownAs(plan.task.origins?.ids ?? []);
  const hasText = (task: string): boolean =>
    desk.tasks.ofTask(task).some(({ digest }) => digest === digestOf(plan));
  const rows = entries
    .filter(({ supersededBy, handoff }) => !supersededBy && !handoff.guards)
    .sort(newestFirst);
  return (
    rows.find(({ revision }) => known.includes(revision.task)) ??
    rows.find(({ revision }) => hasText(revision.task))
  );
}

/** What this machine has of a task that the file lacks. */
export interface NewerWork {
  title: string;
  hasRevision: boolean;
  hasCommits: boolean;
  hasEdits: boolean;
}

/** Null where the file is as new as what is here. */
export async function newerWorkHere(plan: Plan, signal: AbortSignal): Promise<NewerWork | null> {
  const { task, reader, repo } = plan;
  const desk = await loadDesk({ kind: 'repo', folder: reader.root }, { notices: plan.desk.notices, signal });
  const row = rowOfTask(desk, plan);
  if (!row) return null;
  const { entry, check } = await desk.checkAfresh(row.id);
  const { handoff, folder } = entry;
  const hasRevision =
    handoff.files.length > 0 &&
    ![digestOf(plan), ...(task.origins?.revisions ?? [])].includes(handoff.revision);
  const { now, head, tree, isAway } = check.drift;
  const tip = head === 'ahead' || head === 'rewritten' ? now?.commit : null;
  // The file's own commit may be yet to come, and then what it builds on has to tell.
  const [known] = (await repo.objectsAmong([`${task.commit}^{commit}`])).values();
  const apart = tip && known ? await repo.apart(known, tip) : null;
  const isShared = task.branch !== null && repo.isShared(task.branch);
  const tipAt = (await repo.branches()).get(`refs/heads/${now?.branch}`)?.at ?? 0;
  const seenAt = task.seenAt ?? task.handoff.savedAt;
  const hasCommits = !isShared && Boolean(tip) && (known ? Boolean(apart?.ahead) : tipAt > seenAt + 1000);
  const own =
    tree === 'changed' && !isAway && folder ? await desk.checker.contextFor(entry, folder, signal) : null;
  const isLater = ({ path }: { path: string }): boolean =>
    own !== null && own.isWork(path) && (statOf(join(own.reader.root, path))?.mtimeMs ?? 0) > seenAt;
  const hasEdits = (await own?.reader.uncommitted())?.some(isLater) ?? false;
  return hasRevision || hasCommits || hasEdits
    ? { title: handoff.title, hasRevision, hasCommits, hasEdits }
    : null;
}

/** Makes an imported revision the latest of the task that it came from. `wasHere` says whether its own task is older than the import. */
export function joinOrigins(
  { tasks }: Desk,
  { key }: Revision,
  origins: Origins | undefined,
  wasHere: boolean,
): void {
  tasks.db.write(() => {
    const ledger = new Ledger(tasks.load(null));
    const own = ledger.get(key);
    if (!own) return;
    const [known] = tasks.knownAs(origins?.ids ?? []);
    const task = known ?? (wasHere ? own.task : (origins?.ids[0] ?? own.task));
    ledger.join(task, own.task);
    const last = ledger.ofTask(task).at(-1) ?? own;
    if (last.key !== key) ledger.put(own, { order: last.order + 1 });
    if (origins) ledger.markTask(task, joinedMarks(ledger.markOf(task) ?? {}, { origins }));
    tasks.save([...ledger.changed.values()], ledger.changedMarks);
  });
}
