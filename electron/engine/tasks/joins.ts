// Makes one task of two where a newer file goes on from an older one, and two of one on the user's word.
import { shortDigest } from '../base/digest';
import type { Revision } from '../model/task';
import type { Entry } from './entry';
import type { Ledger } from './store/ledger';

export function joinTasks(pairs: [Entry, Entry][], ledger: Ledger): void {
  const now = ({ revision }: Entry): Revision => ledger.get(revision.key) ?? revision;
  const storedTask = ({ key }: Revision): string => ledger.stored.revisions.get(key)?.task ?? key;
  // Within a task that we know, the order in which we saw its revisions stands.
  const fresh = pairs.filter(([older, newer]) => {
    const [before, after] = [now(older), now(newer)];
    return (
      !before.mark.isKeptOpen &&
      !before.isApart &&
      (before.task !== after.task || storedTask(before) !== storedTask(after))
    );
  });
  const isKnown = (task: string): boolean => ledger.ofTask(task).some((each) => !ledger.isNew(each));
  for (const [older, newer] of fresh) {
    const [{ task }, { task: later }] = [now(older), now(newer)];
    // An old file that comes into sight takes the id of the task that we know.
    if (isKnown(later) && !isKnown(task)) ledger.join(later, task);
    else ledger.join(task, later);
  }
  // Dates can tie or lie, so each pair is put in order. That may upset another, and so it takes several rounds.
  for (let left = fresh.length, isAny = true; isAny && left > 0; left--) {
    isAny = false;
    for (const [before, after] of fresh) {
      const newer = now(after);
      const shift = now(before).order + 1 - newer.order;
      if (shift <= 0) continue;
      isAny = true;
      for (const each of ledger.ofTask(newer.task))
        if (storedTask(each) === storedTask(newer) && each.order >= newer.order)
          ledger.put(each, { order: each.order + shift });
    }
  }
}

/** One that the user keeps open goes on as a task of its own, with what they have told it. */
export function splitOff({ revision }: Entry, ledger: Ledger): void {
  const { key, mark, task } = ledger.get(revision.key) ?? revision;
  if (!mark.isKeptOpen || ledger.ofTask(task).at(-1)?.key === key || ledger.isNew(revision)) return;
  const { answers, note } = ledger.markOf(task) ?? {};
  const own = ledger.put(revision, { task: shortDigest('kept open', key) }).task;
  ledger.markTask(own, { ...(answers && { answers }), ...(note && { note }) });
}
