import { dirname } from 'node:path';
import type { Repo } from '../../../shared/handoff';
import { upsert } from '../../../shared/memo';
import { branchIn, questionOf } from '../check/branch/check';
import { BranchSurvey, type SurveyOptions } from '../check/branch/survey';
import type { BranchQuestion } from '../check/branch/tips';
import { checkWithoutRepo, type Check } from '../check/check';
import { checkWorktree, type Pass } from '../check/stages';
import { WorktreeReader, type ReaderOptions } from '../repo/reader';
import type { Worktree } from '../repo/worktree';
import { checkoutAround } from '../repo/worktrees';
import type { Entry } from '../tasks/entry';
import { isHandoffPath } from '../tasks/find/locations';
import type { TipMemory } from '../tasks/tip-memory';
import { CheckQueue, type Urgency } from './check-queue';

const PARALLEL_WORKTREES = 4;
/** Most checks are done well within this, so a verdict does not flicker with each save. */
const OUTDATED_AFTER_MS = 700;

export interface CheckRequest {
  urgency?: Urgency;
  /** The ids for which history is searched in any case. For the rest it is searched only if a row needs that. */
  inFull?: string[];
  /** Leaves the folder's other handoffs unchecked, but for former ones, which only a check lets go. */
  only?: string;
  /** Whether a merge is sought for done handoffs too. The window's rows do not show theirs. */
  showsDone?: boolean;
  /** The ids whose uncommitted work is kept, if the tree still matches. */
  snapshots?: string[];
  /** Runs before the folder is read, so that a watch can be in place first. Returns whether it made a new one. */
  prepare?: () => Promise<boolean>;
  /** Gives the reader that the results come from. */
  onRead?: (reader: WorktreeReader) => void;
  /** Called once the results show the folder as it was after this request. */
  onCurrent?: () => void;
}

/** When a folder's last check began, and the files outside its repo that git went by. */
interface Reading {
  at: number;
  configFiles: string[];
}

type Queued = CheckRequest & { askedAt: number };

export interface CheckerOptions
  extends Pick<ReaderOptions, 'isTrusted' | 'signal'>, Pick<Pass, 'snapshots' | 'keep'> {
  surveys: Surveys;
  entriesIn: (folder: string) => Entry[];
  onChecked: (ids: string[]) => void;
}

/** Checks each worktree once for all its handoffs, and holds the results. None outlives the process. */
export class Checker {
  private readonly queue = new CheckQueue<Queued>(PARALLEL_WORKTREES, (folder, requests) =>
    this.run(folder, requests),
  );
  private readonly results = new Map<string, Check>();
  private readonly histories = new Map<string, Map<string, unknown>>();
  private readonly readings = new Map<string, Reading>();
  /** By folder, how many seen changes have waited too long for a check. */
  private readonly overdue = new Map<string | null, number>();

  constructor(private readonly options: CheckerOptions) {}

  /** Null while there is no result for this version of the handoff in this folder. */
  resultFor(entry: Entry): Check | null {
    const result = this.results.get(entry.id);
    if (result?.handoff !== entry.handoff || result.folder !== entry.folder) return checkWithoutRepo(entry);
    return this.overdue.get(entry.folder) ? { ...result, isOutdated: true } : result;
  }

  lastReadingOf = (folder: string): Reading | undefined => this.readings.get(folder);

  /** Settles once a check that began after this call is complete. */
  check(folder: string, request: CheckRequest = {}): Promise<void> {
    return this.queue.add(folder, request.urgency ?? 'background', {
      ...request,
      askedAt: performance.now(),
    });
  }

  /** Tells of a change in the folder. Its results soon count as outdated, until the returned function is called. */
  noteChange(folder: string): () => void {
    let isOverdue = false;
    const count = (step: number): void => {
      isOverdue = step > 0;
      this.overdue.set(folder, (this.overdue.get(folder) ?? 0) + step);
      this.options.onChecked(this.options.entriesIn(folder).map(({ id }) => id));
    };
    const timer = setTimeout(() => count(1), OUTDATED_AFTER_MS).unref();
    return () => {
      clearTimeout(timer);
      if (isOverdue) count(-1);
    };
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
    this.options.surveys.forget();
  }

  private async run(folder: string, requests: Queued[]): Promise<void> {
    const { signal, snapshots, surveys, keep, entriesIn, onChecked } = this.options;
    signal?.throwIfAborted();
    let since = requests.at(-1)?.askedAt ?? 0;
    // What was read before a watch was in place may have changed unnoticed.
    for (const { prepare } of requests) if (await prepare?.()) since = performance.now();
    const all = entriesIn(folder).filter((entry) => !checkWithoutRepo(entry));
    const entries = all.filter(
      ({ id, handoff }) => handoff.former || requests.some(({ only }) => (only ?? id) === id),
    );
    if (entries.length === 0) return;
    await checkWorktree({
      ...{ entries, signal, snapshots, keep },
      handoffFiles: all.flatMap(({ baseline }) => baseline.file ?? []),
      inFull: new Set(requests.flatMap((request) => request.inFull ?? [])),
      showsDone: requests.some(({ showsDone }) => showsDone),
      toKeep: new Set(requests.flatMap((request) => request.snapshots ?? [])),
      open: async () => {
        const reading: Reading = { at: Date.now(), configFiles: [] };
        this.readings.set(folder, reading);
        const reader = await this.reader(folder);
        reading.configFiles = reader.worktree.config.files;
        for (const { onRead } of requests) onRead?.(reader);
        return reader;
      },
      survey: (worktree) => surveys.of(worktree, since, { answersAhead: requests.some(({ only }) => !only) }),
      lastResult: (entry) => this.resultFor(entry),
      publish: (checks, isCurrent) => {
        for (const [entry, check] of checks) this.results.set(entry.id, check);
        for (const { onCurrent } of isCurrent ? requests : []) onCurrent?.();
        if (checks.size > 0) onChecked([...checks.keys()].map(({ id }) => id));
      },
    });
    // One write serves a whole round of checks.
    if (!this.queue.isAnyWaiting) await surveys.saveTips();
  }
}

// Lets all worktrees of a repo share one survey of its branches.

export class Surveys {
  private readonly last = new Map<string, BranchSurvey>();

  constructor(
    private readonly memory: TipMemory,
    private readonly entriesOf: (repo: Repo) => Entry[],
  ) {}

  /** One that reads the refs after the time `since`. */
  of(worktree: Worktree, since: number, { answersAhead }: Pick<SurveyOptions, 'answersAhead'>): BranchSurvey {
    const { root, commonDir } = worktree;
    const repo = checkoutAround(root)?.repo ?? { key: commonDir, path: dirname(commonDir), name: '' };
    const last = this.last.get(repo.key);
    if (last && last.beganAt >= since) return last;
    const expected = (): BranchQuestion[] => this.questionsOf(repo);
    const survey = new BranchSurvey(
      { at: worktree, repo, memory: this.memory, isHandoffPath, expected, answersAhead },
      last,
    );
    this.last.set(repo.key, survey);
    return survey;
  }

  /** Stores where the surveys have seen each task's branch. */
  saveTips = (): Promise<void> => this.memory.save();

  forget(): void {
    this.last.clear();
  }

  private questionsOf(repo: Repo): BranchQuestion[] {
    const branches = new Map<string, string>();
    return this.entriesOf(repo).flatMap(({ baseline, placement, checkout }) =>
      checkout
        ? questionOf(
            baseline,
            placement,
            upsert(branches, checkout.root, () => branchIn(checkout)),
          )
        : [],
    );
  }
}
