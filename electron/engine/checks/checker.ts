import { isOpen } from '../../../shared/handoff';
import { upsert } from '../../../shared/memo';
import type { Entry } from '../tasks/entries';
import { WorktreeReader, type ReaderContext } from '../git/worktree-reader';
import { coalesce } from '../../common/timing';
import { pace } from '../system/pace';
import { checkEntry, checkWithoutRepo, deepen, failedCheck, type Check } from './check';
import { CheckQueue } from './check-queue';

const PARALLEL_WORKTREES = 4;

export interface CheckerOwner extends ReaderContext {
  entriesIn(folder: string): Entry[];
  /** Runs before each look at a folder, so that a watch is in place before its state is read. */
  prepare(folder: string): Promise<void>;
  hasSnapshot(entry: Entry): boolean;
  onChecked(ids: string[]): void;
  onMatch(entry: Entry, reader: WorktreeReader): Promise<void>;
}

/** Checks each worktree once for all its handoffs, and holds the results. None outlives the process. */
export class Checker {
  readonly turns = new CheckQueue(PARALLEL_WORKTREES);
  /** An entry to treat as open whatever its state, because the user is looking at it. */
  focusId: string | null = null;
  /** Whether to search history for every open handoff's work, and not just where a row or the user needs it. */
  isThorough = false;
  private readonly askedFor: string[] = [];
  private readonly results = new Map<string, Check>();
  private readonly runners = new Map<string, () => Promise<void>>();
  private readonly histories = new Map<string, Map<string, unknown>>();

  constructor(private readonly owner: CheckerOwner) {}

  /** Null while there is no result for this version of the handoff in this folder. */
  resultFor(entry: Entry): Check | null {
    const result = this.results.get(entry.id);
    return result?.handoff === entry.handoff && result.folder === entry.folder
      ? result
      : checkWithoutRepo(entry);
  }

  /** Settles once a check that began after this call is complete. */
  check(folder: string): Promise<void> {
    return upsert(this.runners, folder, () =>
      coalesce(() => this.turns.run(folder, () => this.run(folder))),
    )();
  }

  /** For a change that was seen: ahead of a full scan, but within the same bound on parallel checks. */
  checkSoon(folder: string): Promise<void> {
    this.turns.changed.add(folder);
    return this.check(folder).finally(() => this.turns.changed.delete(folder));
  }

  /** For something that the user asked of one handoff: at once, and in full. */
  async checkNow(folder: string, id: string): Promise<void> {
    this.askedFor.push(id);
    await this.turns
      .rush(folder, this.check(folder))
      .finally(() => this.askedFor.splice(this.askedFor.indexOf(id), 1));
  }

  reader = (folder: string): Promise<WorktreeReader> =>
    WorktreeReader.at(
      folder,
      this.owner,
      upsert(this.histories, folder, () => new Map<string, unknown>()),
    );

  forget(ids: string[]): void {
    const forgotten = ids.filter((id) => this.results.delete(id));
    if (forgotten.length > 0) this.owner.onChecked(forgotten);
  }

  forgetHistory(): void {
    this.histories.clear();
  }

  private publish(checks: Map<Entry, Check>): void {
    for (const [entry, check] of checks) this.results.set(entry.id, check);
    if (checks.size > 0) this.owner.onChecked([...checks.keys()].map(({ id }) => id));
  }

  private async run(folder: string): Promise<void> {
    await this.owner.prepare(folder);
    const entries = this.owner.entriesIn(folder).filter((entry) => !checkWithoutRepo(entry));
    if (entries.length === 0) return;
    let reader: WorktreeReader;
    try {
      reader = await this.reader(folder);
    } catch (error) {
      this.publish(new Map(entries.map((entry) => [entry, failedCheck(entry, error)])));
      return;
    }

    const shallow = new Map<Entry, Check>();
    const verdicts = new Map<Entry, Check>();
    for (const entry of entries) {
      await pace();
      const check = await checkEntry(entry, reader);
      const goesDeeper = this.goesDeeper(entry, check);
      if (goesDeeper) shallow.set(entry, check);
      verdicts.set(entry, goesDeeper ? withLastFindings(check, this.resultFor(entry)) : check);
    }
    this.publish(verdicts);

    for (const [entry, { drift }] of verdicts) {
      if (drift.tree === 'same' && (entry.state !== 'done' || this.isAskedFor(entry)))
        await this.owner.onMatch(entry, reader);
    }
    const deep = new Map<Entry, Check>();
    for (const [entry, check] of shallow) deep.set(entry, await deepen(check, reader));
    this.publish(deep);
  }

  private isAskedFor({ id }: Entry): boolean {
    return id === this.focusId || this.askedFor.includes(id);
  }

  /** A row shows only whether work is lost, which takes a snapshot, and whether its branch was merged. */
  private goesDeeper(entry: Entry, { work, drift }: Check): boolean {
    if (work && drift.branch !== 'changed') return false;
    if (this.isAskedFor(entry)) return true;
    return (
      isOpen(entry.state) && (this.isThorough || drift.branch === 'changed' || this.owner.hasSnapshot(entry))
    );
  }
}

/** The verdict goes out before history is searched. So that no flag flickers, the last findings stand until then. */
function withLastFindings(check: Check, last: Check | null): Check {
  const isAlike = last?.drift.tree === check.drift.tree && last.drift.branch === check.drift.branch;
  return isAlike ? { ...check, work: check.work ?? last.work, isMerged: last.isMerged } : check;
}
