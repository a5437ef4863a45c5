// Deleting a branch and its worktree deletes their reflogs, and with them all trace of where the branch ended.
import pLimit from 'p-limit';
import { shortDigest } from '../base/digest';
import type { Branches, Sighting } from '../base/store/branches';
import type { JsonFile } from '../base/store/json-file';
import type { Baseline } from '../model/baseline';
import type { Repo } from '../repo/repo';
import type { Worktree } from '../repo/worktrees';
import { updateUnlessDrift } from './unless-drift';

type RecordedBranch = Pick<Baseline, 'branch' | 'commit' | 'sawUntil'>;

const MAX_SIGHTINGS = 10_000;

const keyOf = ({ branch, commit, sawUntil }: RecordedBranch): string =>
  shortDigest(branch, commit ?? `${sawUntil}`);

export class TipMemory {
  private readonly unsaved = new Map<string, Sighting>();
  private readonly oneAtATime = pLimit(1);

  /** `file` is opened on first use. */
  constructor(private readonly file: () => JsonFile<Branches>) {}

  recall(recorded: RecordedBranch): Sighting | null {
    const key = keyOf(recorded);
    return this.unsaved.get(key) ?? this.file().value.seen[key] ?? null;
  }

  /** Notes where the branch is now, if it is here and is one task's own. */
  note(recorded: RecordedBranch & { branch: string }, repo: Repo): void {
    const tip = repo.tipOf(`refs/heads/${recorded.branch}`);
    if (tip && !repo.isShared(recorded.branch) && this.recall(recorded)?.tip !== tip)
      this.unsaved.set(keyOf(recorded), { ...repo.logs.trace(recorded.branch, tip), at: Date.now() });
  }

  /** `worktrees` are those in which our file must not show as untracked. */
  save = (worktrees: Iterable<Worktree>): Promise<void> =>
    this.oneAtATime(async () => {
      const saving = [...this.unsaved];
      if (saving.length === 0) return;
      const isSaved = await updateUnlessDrift(this.file(), worktrees, (stored) => {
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
