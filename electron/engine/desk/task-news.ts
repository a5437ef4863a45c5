// What a check has found that a later one could not, on its way to the store.
import type { Checked } from '../check/check';
import { alarmOf, openAlarms } from '../check/standing';
import type { Revision } from '../model/task';
import type { TaskStore } from '../tasks/store/task-store';
import type { Notices } from './notices';

function newsOfFile({ entry: { revision, kept, handoff }, check }: Checked): Partial<Revision> | null {
  const { absence, removals, work } = check;
  // A session is kept only for its uncommitted work.
  const isSafe = (work?.fate === 'committed' || work?.fate === 'none') && removals && !alarmOf(check);
  if (kept && handoff.session && isSafe) return { gone: { how: 'deleted', at: Date.now() } };
  if (!kept || !absence || absence.kind === 'missing') return null;
  if (absence.kind === 'other-branch' && absence.isNew && revision.movedTo !== absence.branch)
    return { movedTo: absence.branch };
  if (absence.kind !== 'deleted') return revision.gone ? null : { gone: { how: 'parked', at: Date.now() } };
  const closes = removals !== null && openAlarms(check).length === 0 && revision.gone?.how !== 'deleted';
  return closes ? { gone: { how: 'deleted', at: Date.now() } } : null;
}

export class TaskNews {
  /** By revision. No row depends on these today, so one write serves a whole round of checks. */
  private readonly merges = new Map<string, Partial<Revision>>();

  constructor(
    private readonly tasks: TaskStore,
    private readonly notices: Notices,
  ) {}

  /** Stores what has become of their files. Gives the changes, by revision. */
  note(checked: Checked[]): Map<string, Partial<Revision>> {
    const changes = new Map<string, Partial<Revision>>();
    for (const each of checked) {
      const { revision } = each.entry;
      const { branchFacts, merge } = each.check;
      const mergedInto = merge?.hasAllWork ? merge.into : undefined;
      if (branchFacts && mergedInto !== revision.mergedInto) this.merges.set(revision.key, { mergedInto });
      const change = newsOfFile(each);
      if (change) changes.set(revision.key, change);
    }
    return this.store(changes);
  }

  saveMerges(): void {
    this.store(this.merges);
    this.merges.clear();
  }

  /** Gives those that it could. A revision that is not stored yet is left for a later check. */
  private store(all: Map<string, Partial<Revision>>): Map<string, Partial<Revision>> {
    const { tasks } = this;
    const changes = new Map([...all].filter(([key]) => tasks.revision(key)));
    try {
      if (changes.size > 0)
        tasks.db.write(() => {
          for (const [key, change] of changes)
            tasks.change(key, ({ gone }) => (gone?.how === 'trashed' ? {} : change));
        });
      return changes;
    } catch (error) {
      this.notices.report(error);
      return new Map();
    }
  }
}
