// Deleting a branch and its worktree deletes their reflogs, and with them all trace of where the branch ended.
import { coalesce } from '../../common/timing';
import { shortDigest } from '../base/digest';
import type { Branches, Sighting } from '../base/store/branches';
import type { JsonFile, TryUpdate } from '../base/store/json-file';
import type { Baseline } from '../model/baseline';
import type { BranchTrace } from '../model/branch';

type Task = Pick<Baseline, 'branch' | 'commit' | 'sawUntil'>;

const MAX_SIGHTINGS = 10_000;

const keyOf = ({ branch, commit, sawUntil }: Task): string => shortDigest(branch, commit ?? `${sawUntil}`);

export class TipMemory {
  private readonly unsaved = new Map<string, Sighting>();

  /** `file` is opened on first use. */
  constructor(
    private readonly file: () => JsonFile<Branches>,
    private readonly tryUpdate: TryUpdate,
  ) {}

  recall(task: Task): Sighting | null {
    const key = keyOf(task);
    return this.unsaved.get(key) ?? this.file().value.seen[key] ?? null;
  }

  note(task: Task, trace: BranchTrace): void {
    const known = this.recall(task);
    if (known?.tip !== trace.tip) this.unsaved.set(keyOf(task), { ...trace, at: Date.now() });
  }

  readonly save = coalesce(async () => {
    const saving = [...this.unsaved];
    if (saving.length === 0) return;
    const isSaved = await this.tryUpdate(this.file(), (stored) => {
      const all = Object.entries({ ...stored.seen, ...Object.fromEntries(saving) });
      return {
        ...stored,
        seen: Object.fromEntries(all.sort(([, a], [, b]) => b.at - a.at).slice(0, MAX_SIGHTINGS)),
      };
    });
    for (const [key, sighting] of isSaved ? saving : [])
      if (this.unsaved.get(key) === sighting) this.unsaved.delete(key);
  });
}
