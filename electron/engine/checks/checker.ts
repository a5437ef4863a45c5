import { isOpen } from '../../../shared/handoff';
import { upsert } from '../../../shared/memo';
import type { Entry } from '../catalog/entries';
import { Look, type LookContext } from '../drift/look';
import { coalesce } from '../system/coalesce';
import { pace } from '../system/pace';
import { checkEntry, checkWithoutRepo, deepen, failedCheck, type Check } from './check';
import { Turns } from './turns';

const PARALLEL_WORKTREES = 4;

export interface CheckerOwner extends LookContext {
  entriesIn(folder: string): Entry[];
  /** Runs before each look at a folder, so that a watch is in place before its state is read. */
  prepare(folder: string): Promise<void>;
  onChecked(ids: string[]): void;
  onMatch(entry: Entry, look: Look): Promise<void>;
}

/** Checks each worktree once for all its handoffs, and holds the results. None outlives the process. */
export class Checker {
  readonly turns = new Turns(PARALLEL_WORKTREES);
  /** An entry to treat as open whatever its state, because the user is looking at it. */
  focusId: string | null = null;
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

  checkNow = (folder: string): Promise<void> => this.turns.rush(folder, this.check(folder));

  look = (folder: string): Promise<Look> =>
    Look.at(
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
    let look: Look;
    try {
      look = await this.look(folder);
    } catch (error) {
      this.publish(new Map(entries.map((entry) => [entry, failedCheck(entry, error)])));
      return;
    }

    const checks = new Map<Entry, Check>();
    for (const entry of entries) {
      await pace();
      const check = await checkEntry(entry, look);
      // The verdict goes out before history is searched. Until then the last word on the work stands, unless
      // it was the verdict's own.
      const last = this.resultFor(entry);
      const isAlike =
        last?.drift.tree === check.drift.tree &&
        last.drift.branch === check.drift.branch &&
        this.isWanted(entry);
      checks.set(entry, check);
      this.results.set(
        entry.id,
        isAlike ? { ...check, work: check.work ?? last.work, isMerged: last.isMerged } : check,
      );
    }
    this.owner.onChecked(entries.map(({ id }) => id));

    const deeper = new Map<Entry, Check>();
    for (const [entry, check] of checks) {
      const isWanted = this.isWanted(entry);
      if (check.drift.tree === 'same' && (isWanted || entry.state === 'superseded'))
        await this.owner.onMatch(entry, look);
      if (isWanted) deeper.set(entry, await deepen(check, look));
    }
    this.publish(deeper);
  }

  private isWanted({ id, state }: Entry): boolean {
    return isOpen(state) || id === this.focusId;
  }
}
