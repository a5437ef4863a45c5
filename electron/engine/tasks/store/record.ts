// Stores what one arrangement of the list has learned.
import { fileFormatOf } from '../../formats';
import type { Revision } from '../../model/task';
import type { CheckpointStore } from '../../work/checkpoints/store';
import type { Candidate } from '../entries';
import type { Entry } from '../entry';
import { textsOnDisk } from '../read/handoff';
import type { Ledger } from './ledger';
import { spendClaim } from './old-marks';
import type { TaskStore } from './task-store';

interface Recording {
  ledger: Ledger;
  /** Those that may be stored now, with their tasks. */
  candidates: Candidate[];
  /** Whether an entry's text may be kept. */
  keepsText: (entry: Entry) => boolean;
}

/** Gives the write, or null where there is nothing to write. That returns false if another process came first. */
export function recordingOf(
  { ledger, candidates, keepsText }: Recording,
  tasks: TaskStore,
  store: CheckpointStore,
): (() => boolean) | null {
  const revisionOfEntry = ({ revision }: Entry): Revision => ledger.get(revision.key) ?? revision;
  const ids = new Set(candidates.map(({ entry }) => revisionOfEntry(entry).task));
  const revisions = [...ledger.changed.values()].filter(({ task }) => ids.has(task));
  const joined = new Set(revisions.map(({ key }) => ledger.stored.revisions.get(key)?.task));
  const marks = [...ledger.changedMarks].filter(([id, mark]) => (mark ? ids.has(id) : joined.has(id)));
  const lasting = candidates
    .map(({ entry }) => entry)
    .filter(
      (entry) =>
        (!entry.revision.isPassing || entry.handoff.session?.stop) &&
        !entry.handoff.readFrom &&
        entry.kept?.files.size !== 0 &&
        keepsText(entry),
    );
  const stored = lasting.filter(
    ({ revision, kept, supersededBy }) => !ledger.isNew(revision) && !kept && !supersededBy,
  );
  const lacking = new Set(
    stored.length > 0 ? tasks.withoutTexts(stored.map(({ revision }) => revision.key)) : [],
  );
  const due = lasting.filter(({ revision }) => ledger.isNew(revision) || lacking.has(revision.key));
  const copies = candidates.flatMap(({ found }) => found.copy?.key ?? []);
  if (revisions.length + marks.length + due.length + copies.length === 0) return null;

  return () => {
    const texts = due.map((entry) => ({
      revision: revisionOfEntry(entry),
      texts:
        entry.kept?.files ??
        fileFormatOf(entry.handoff)?.keptTexts?.(entry.handoff) ??
        textsOnDisk(entry.handoff),
    }));
    return store.db.write(() => {
      if (tasks.edition !== ledger.stored.edition) return false;
      tasks.save(revisions, marks);
      for (const each of texts) if (each.texts) tasks.addTexts(each.revision, each.texts);
      for (const { claim, entry } of candidates)
        if (claim) spendClaim(claim, revisionOfEntry(entry).snapshot, store);
      for (const key of copies) store.handoffs.remove(key);
      return true;
    });
  };
}
