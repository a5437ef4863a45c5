// The entries of one scope: what was found and what was kept, put together and recorded.
import { groupBy } from '../../../shared/memo';
import type { OnNotice } from '../base/store/json-file';
import { NotSavedError } from '../base/store/write';
import type { Worktree } from '../repo/worktrees';
import { isKeptIn, whyNotTaken } from '../work/checkpoints/not-kept';
import type { CheckpointStore } from '../work/checkpoints/store';
import { candidatesOf, type Arrangement, type Candidate } from './entries';
import type { Entry } from './entry';
import type { Found } from './locate/task-folder';
import { withCopies } from './store/from-copies';
import { KeptHandoffs, writeCopy } from './store/kept';
import { Ledger } from './store/ledger';
import { OldMarks } from './store/old-marks';
import { recordingOf } from './store/record';
import type { Selection, TaskStore } from './store/task-store';
import { formTasks } from './tasks';
import { wouldBeUntracked } from './unless-drift';

/** Another process may record the same files at the same time. */
const MAX_ATTEMPTS = 5;

interface Pass {
  found: Found[];
  /** Null for all tasks. */
  selection: Selection | null;
  knowledge: Pick<Arrangement, 'settings' | 'memory' | 'repoOf' | 'tips' | 'lists' | 'requestedId'>;
  /** Whether git has told all that it can of an entry, so that its task may be stored. */
  isSettled: (entry: Entry) => boolean;
  /** Those in which our store must not show as untracked. */
  worktrees: Worktree[];
}

export class TaskList {
  /** Of the store, when the entries were last arranged. */
  private arranged = '';
  private readonly keptHandoffs: KeptHandoffs;

  constructor(
    private readonly tasks: TaskStore,
    private readonly store: CheckpointStore,
    private readonly onNotice: OnNotice,
  ) {
    this.keptHandoffs = new KeptHandoffs(tasks);
  }

  /** Whether the store has changed since the last arrangement. */
  get isOutdated(): boolean {
    return this.arranged !== this.stamp();
  }

  /** The revisions with the keys `asked` are stored in any case, since the user is about to mark them. */
  async arrange(pass: Pass, asked: string[] = []): Promise<Map<string, Entry>> {
    for (let attempt = 1; ; attempt++) {
      const { store, tasks, keptHandoffs } = this;
      this.arranged = this.stamp();
      const ledger = new Ledger(tasks.load(pass.selection));
      const arrangement = {
        ...pass.knowledge,
        ledger,
        store,
        keptHandoffs,
        oldMarks: new OldMarks(store.db),
      };
      const candidates = await candidatesOf(withCopies(pass.found, store.handoffs.all()), arrangement);
      const entries = await formTasks(candidates, arrangement);
      if (!(await this.record(ledger, candidates, pass, asked)) && attempt < MAX_ATTEMPTS) continue;
      const kept = [...entries.values()].flatMap(({ kept, revision }) =>
        kept ? { kept, key: revision.key } : [],
      );
      for (const each of kept) each.kept.copy = writeCopy(each.key, each.kept);
      keptHandoffs.keepOnly(new Set(kept.map(({ key }) => key)));
      return entries;
    }
  }

  forgetTexts = (): void => this.keptHandoffs.keepOnly(new Set());

  private stamp = (): string => `${this.tasks.edition} ${this.store.handoffs.keys().join()}`;

  /** Returns false where it is worth another attempt. */
  private async record(
    ledger: Ledger,
    all: Candidate[],
    { isSettled, knowledge, worktrees }: Pass,
    asked: string[],
  ): Promise<boolean> {
    const { store, tasks } = this;
    const byTask = groupBy(all, ({ entry }) => ledger.get(entry.revision.key)?.task);
    const isAsked = ({ entry }: Candidate): boolean => asked.includes(entry.revision.key);
    const isReady = ({ entry }: Candidate): boolean => !entry.handoff.guards && isSettled(entry);
    const candidates = [...byTask.values()].filter((own) => own.some(isAsked) || own.every(isReady)).flat();
    const keepsText = ({ repo }: Entry): boolean => isKeptIn(knowledge.settings, { path: repo?.path ?? '' });
    const write = recordingOf({ ledger, candidates, keepsText }, tasks, store);
    if (!write) return true;
    try {
      if (asked.length === 0 && (await wouldBeUntracked(store.db.path, worktrees))) return true;
      const isSaved = write();
      if (isSaved) this.arranged = this.stamp();
      return isSaved;
    } catch (error) {
      if (asked.length > 0) throw error;
      const holds = error instanceof NotSavedError ? error.holds : undefined;
      this.onNotice(
        `Tasks are not being saved, so a task will leave the list if its handoff file disappears: ${whyNotTaken(error)}.`,
        holds,
      );
      return true;
    }
  }
}
