import { isOpen } from '../../../shared/handoff';
import { upsert } from '../../../shared/memo';
import { isHandoffPath } from '../catalog/locations';
import type { DriftContext } from '../drift/context';
import { WorktreeReader, type ReaderOptions } from '../git/worktree-reader';
import { snapshotKey } from '../model/baseline';
import type { SnapshotStore } from '../snapshots/store';
import { pace } from '../system/pace';
import type { Entry } from '../tasks/entries';
import { checkEntry, checkWithoutRepo, failedCheck, searchHistory, type Check } from './check';
import { CheckQueue, type Urgency } from './check-queue';

const PARALLEL_WORKTREES = 4;

export interface CheckRequest {
  urgency?: Urgency;
  /** The ids for which history is searched in any case. For the rest it is searched only if a row needs that. */
  inFull?: string[];
  /** The ids whose uncommitted work is kept, if the tree still matches. */
  snapshots?: string[];
  /** Runs before the folder is read, so that a watch can be in place first. */
  prepare?: () => Promise<void>;
}

export interface CheckerOptions extends Pick<ReaderOptions, 'isTrusted' | 'signal'> {
  snapshots: SnapshotStore;
  entriesIn: (folder: string) => Entry[];
  takeSnapshot: (entry: Entry, reader: WorktreeReader) => Promise<void>;
  onChecked: (ids: string[]) => void;
}

/** Checks each worktree once for all its handoffs, and holds the results. None outlives the process. */
export class Checker {
  private readonly queue = new CheckQueue<CheckRequest>(PARALLEL_WORKTREES, (folder, requests) =>
    this.run(folder, requests),
  );
  private readonly results = new Map<string, Check>();
  private readonly histories = new Map<string, Map<string, unknown>>();

  constructor(private readonly options: CheckerOptions) {}

  /** Null while there is no result for this version of the handoff in this folder. */
  resultFor(entry: Entry): Check | null {
    const result = this.results.get(entry.id);
    return result?.handoff === entry.handoff && result.folder === entry.folder
      ? result
      : checkWithoutRepo(entry);
  }

  /** Settles once a check that began after this call is complete. */
  check(folder: string, request: CheckRequest = {}): Promise<void> {
    return this.queue.add(folder, request.urgency ?? 'background', request);
  }

  /** Moves the waiting checks of folders that have come into sight to the front. */
  hurry(folders: Iterable<string>): void {
    for (const folder of folders) this.queue.raise(folder, 'visible');
  }

  reader(folder: string, signal = this.options.signal): Promise<WorktreeReader> {
    const history = upsert(this.histories, folder, () => new Map<string, unknown>());
    return WorktreeReader.open(folder, { isTrusted: this.options.isTrusted, signal, history });
  }

  forget(ids: string[]): void {
    const forgotten = ids.filter((id) => this.results.delete(id));
    if (forgotten.length > 0) this.options.onChecked(forgotten);
  }

  forgetHistory(): void {
    this.histories.clear();
  }

  private publish(checks: Map<Entry, Check>): void {
    for (const [entry, check] of checks) this.results.set(entry.id, check);
    if (checks.size > 0) this.options.onChecked([...checks.keys()].map(({ id }) => id));
  }

  private async run(folder: string, requests: CheckRequest[]): Promise<void> {
    const { signal, snapshots, entriesIn, takeSnapshot } = this.options;
    signal?.throwIfAborted();
    for (const { prepare } of requests) await prepare?.();
    const entries = entriesIn(folder).filter((entry) => !checkWithoutRepo(entry));
    if (entries.length === 0) return;
    let reader: WorktreeReader;
    try {
      reader = await this.reader(folder);
    } catch (error) {
      signal?.throwIfAborted();
      this.publish(new Map(entries.map((entry) => [entry, failedCheck(entry, error)])));
      return;
    }
    const contextOf = ({ baseline }: Entry): DriftContext => ({
      reader,
      isHandoffPath,
      snapshot: () => snapshots.read(snapshotKey(baseline)),
    });

    const inFull = new Set(requests.flatMap((request) => request.inFull ?? []));
    const unfinished = new Map<Entry, Check>();
    const verdicts = new Map<Entry, Check>();
    for (const entry of entries) {
      await pace();
      const check = await checkEntry(entry, contextOf(entry));
      const goesOn = isIncomplete(check) && (inFull.has(entry.id) || this.rowNeedsHistory(entry, check));
      if (goesOn) unfinished.set(entry, check);
      verdicts.set(entry, goesOn ? withLastFindings(check, this.resultFor(entry)) : check);
    }
    this.publish(verdicts);

    const toKeep = new Set(requests.flatMap((request) => request.snapshots ?? []));
    for (const [entry, { drift }] of verdicts)
      if (drift.tree === 'same' && toKeep.has(entry.id)) await takeSnapshot(entry, reader);

    const finished = new Map<Entry, Check>();
    for (const [entry, check] of unfinished)
      finished.set(entry, await searchHistory(entry, check, contextOf(entry)));
    this.publish(finished);
  }

  /** A row shows only whether work is lost, which takes a snapshot, and whether its branch was merged. */
  private rowNeedsHistory({ state, baseline }: Entry, { drift }: Check): boolean {
    return isOpen(state) && (drift.branch === 'changed' || this.options.snapshots.has(snapshotKey(baseline)));
  }
}

const isIncomplete = ({ work, drift }: Check): boolean => !work || drift.branch === 'changed';

/** The verdict goes out before history is searched. So that no flag flickers, the last findings stand until then. */
function withLastFindings(check: Check, last: Check | null): Check {
  const isAlike = last?.drift.tree === check.drift.tree && last.drift.branch === check.drift.branch;
  return isAlike ? { ...check, work: check.work ?? last.work, isMerged: last.isMerged } : check;
}
