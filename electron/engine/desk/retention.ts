// Decides how long snapshots, and the texts of tasks that have ended, are kept.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../../shared/memo';
import { entriesOf, linkStatOf, statOf } from '../base/files';
import { DAY_MS } from '../base/time';
import { SESSION_FORMAT } from '../formats';
import { snapshotKey } from '../model/baseline';
import type { Revision } from '../model/task';
import type { Entry } from '../tasks/entry';
import { locationOf } from '../tasks/find/locations';
import { latestOf } from '../tasks/out-of-sight';
import { copiesFolder } from '../tasks/store/kept';
import { byOrder, type TaskStore } from '../tasks/store/task-store';
import { KEEP_DAYS, type Need } from '../work/checkpoints/retention';

/** `isWhole` says that `entries` are all there are. */
export function needOf(entries: Entry[], isWhole: boolean, tasks: TaskStore): Need {
  const needed = new Set(
    entries.flatMap(({ state, baseline }) => (state === 'done' ? [] : snapshotKey(baseline))),
  );
  const read = new Set(
    entries.flatMap(({ handoff }) => (handoff.isUnreadable || handoff.guards ? [] : handoff.path)),
  );
  const recorded = new Set(
    entries.flatMap(({ baseline }) => (baseline.tree.kind === 'recorded' ? baseline.file : [])),
  );
  const listed = new Set(entries.map(({ revision }) => revision.task));
  return (key, { handoffPath: path, observation }) => {
    if (needed.has(key)) return true;
    // It may be that of a parked task, or of a session, that this scope does not list.
    const isParked = ({ task, gone, mark, isPassing, format }: Revision): boolean =>
      !listed.has(task) &&
      (!isPassing || format === SESSION_FORMAT.id) &&
      !mark.doneAt &&
      (gone?.how ?? 'parked') === 'parked';
    if (!isWhole && tasks.withSnapshot(key).some(isParked)) return null;
    // A server that did not answer may still have it.
    if (path === null) return observation && !read.has(null) ? null : false;
    // A file that exists but is not listed, or is damaged for now, is neither done nor gone.
    const isUnlisted = !(observation ? read : recorded).has(path) && linkStatOf(path) !== null;
    // A transcript stays where it is when its session goes on.
    return isUnlisted && !locationOf(path)?.format.traits?.isTranscript && (isWhole || null);
  };
}

/** A task that has ended, and has no file left, loses its row and its texts in the end. `entries` are all there are. */
export function expireTasks(entries: Entry[], tasks: TaskStore, now = Date.now()): void {
  const isOld = (time: number): boolean => now - time > KEEP_DAYS * DAY_MS;
  const inSight = new Set(entries.flatMap(({ kept, revision }) => (kept ? [] : revision.task)));
  const byKey = new Map(entries.map((entry) => [entry.revision.key, entry]));
  for (const [task, revisions] of groupBy(tasks.load(null).revisions.values(), ({ task }) => task)) {
    const [newest] = inSight.has(task) ? [] : revisions.sort(byOrder).slice(-1);
    const last = newest && (latestOf(revisions, () => false) ?? newest);
    if (!last || last.gone?.how === 'expired') continue;
    const { key, gone, mark, format, savedAt } = last;
    const entry = byKey.get(key);
    const isOver = format === SESSION_FORMAT.id && !entry;
    const hasEnded = gone?.how === 'trashed' || entry?.state === 'done' || isOver;
    const endedAt = Math.max(gone?.at ?? 0, Date.parse(mark.doneAt ?? '') || 0, isOver ? savedAt : 0);
    if (!hasEnded || !isOld(endedAt || now)) continue;
    tasks.db.write(() => {
      tasks.change(key, () => ({ gone: { how: 'expired', at: now } }));
      tasks.dropTexts(task);
    });
  }
  for (const { name } of entriesOf(copiesFolder())) {
    const folder = join(copiesFolder(), name);
    if (!byKey.get(name)?.kept && isOld(statOf(folder)?.mtimeMs ?? now))
      rmSync(folder, { recursive: true, force: true });
  }
}
