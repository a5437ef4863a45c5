import { EventEmitter } from 'node:events';
import { DeskError } from '../../../shared/api/errors';
import { once } from '../../../shared/memo';
import type { Preferences } from '../../../shared/settings';
import { forgetLastRun } from '../../common/last-run';
import { dataFolder } from '../../common/paths';
import { RunningAgents } from '../agents/running';
import { pruneRecords } from '../agents/sessions/record';
import { orNull } from '../base/files';
import { Cache } from '../base/store/cache';
import type { JsonFile } from '../base/store/json-file';
import { openRepos } from '../base/store/repos';
import { openSettings, preferencesOf, type Settings } from '../base/store/settings';
import { Summaries } from '../base/store/summaries';
import type { Checked } from '../check/check';
import type { CheckContext } from '../check/context';
import { checkWorktree, seekingWork, type Checking } from '../check/stages';
import { snapshotKey } from '../model/baseline';
import type { Snapshot } from '../model/checkpoint';
import type { Mark } from '../model/task';
import { Repos } from '../repo/repos';
import { Catalog } from '../tasks/catalog';
import { worktreeRootOf, type Entry } from '../tasks/entry';
import { EVERYTHING, type Scope } from '../tasks/find/scope';
import { RepoMemory } from '../tasks/locate/repo-memory';
import { migrateMarks } from '../tasks/store/old-marks';
import { TaskStore } from '../tasks/store/task-store';
import { TipMemory } from '../tasks/tip-memory';
import { migrateSnapshots } from '../work/checkpoints/migrate';
import { prune } from '../work/checkpoints/retention';
import { CheckpointStore } from '../work/checkpoints/store';
import { Checker } from './checker';
import { Notices } from './notices';
import { Results } from './results';
import { expireTasks, needOf } from './retention';

interface DeskEvents {
  /** These entries came, went or changed. */
  entries: [ids: string[]];
  checked: [ids: string[]];
  /** An agent has started or ended in their worktree. */
  agents: [ids: string[]];
}

export interface DeskOptions {
  scope?: Scope;
  notices?: Notices;
  /** Stops every git call that the desk makes. */
  signal?: AbortSignal;
}

export interface Loaded {
  desk: Desk;
  entry: Entry;
}

const agentRootOf = (entry: Entry): string | null => worktreeRootOf(entry) ?? entry.folder;

/** The handoffs of one scope, with their checks and the user's stored data. */
export class Desk extends EventEmitter<DeskEvents> {
  readonly dataFolder = dataFolder();
  readonly cache = new Cache(this.dataFolder);
  readonly summaries = new Summaries(this.cache);
  readonly notices: Notices;
  readonly signal: AbortSignal | undefined;
  readonly settings: JsonFile<Settings>;

  readonly store: CheckpointStore;
  readonly tasks: TaskStore;
  readonly catalog: Catalog;
  readonly repos: Repos;
  readonly tips: TipMemory;
  readonly results: Results;
  readonly checker: Checker;
  /** The worktrees in which agents' sessions began, as Left behind last found them. */
  sessionRoots: string[] = [];
  private readonly running = new RunningAgents(this.summaries);
  private readonly scope: Scope;

  constructor({ scope = EVERYTHING, notices = new Notices(), signal }: DeskOptions = {}) {
    super();
    const { dataFolder, cache } = this;
    this.scope = scope;
    this.signal = signal;
    const onNotice = (this.notices = notices).add;
    const settings = (this.settings = openSettings(dataFolder, onNotice));

    const store = (this.store = new CheckpointStore(dataFolder, onNotice));
    const tasks = (this.tasks = new TaskStore(store.db));
    const repos = (this.repos = new Repos(signal, cache));
    const tips = (this.tips = new TipMemory(store.db));
    const catalog = (this.catalog = new Catalog({
      scope,
      cache,
      summaries: this.summaries,
      settings,
      tasks,
      store,
      memory: new RepoMemory(openRepos(dataFolder, onNotice), settings),
      repos,
      tips,
      signal,
      onNotice,
      onEntries: (ids) => this.emit('entries', ids),
    }));
    const results = (this.results = new Results(catalog));
    this.checker = new Checker({
      cache,
      catalog,
      results,
      repos,
      settings,
      tasks,
      store,
      tips,
      notices,
      signal,
    });
    results.on('change', (ids) => this.emit('checked', ids));
  }

  get preferences(): Preferences {
    return preferencesOf(this.settings.value);
  }

  entry(id: string): Entry {
    const entry = this.catalog.entries.get(id);
    if (!entry) throw new DeskError('not-found', 'That handoff is no longer there.');
    return entry;
  }

  snapshotOf({ baseline }: Entry): Snapshot | null {
    return this.store.snapshot(snapshotKey(baseline));
  }

  agentsAt(entry: Entry): string[] {
    return this.running.in(agentRootOf(entry));
  }

  /** With `ifAnyEnded`, it costs next to nothing. */
  lookForAgents({ ifAnyEnded = false } = {}): void {
    if (ifAnyEnded && !this.running.hasAnyEnded) return;
    const roots = new Set<string | null>(this.running.refresh());
    if (roots.size === 0) return;
    const entries = [...this.catalog.entries.values()].filter((entry) => roots.has(agentRootOf(entry)));
    this.emit(
      'agents',
      entries.map(({ id }) => id),
    );
  }

  /** Null if the handoff has no result, as when it was rewritten during its check. */
  lastChecked(id: string): Checked | null {
    const entry = this.entry(id);
    const check = this.results.of(entry);
    return check && { entry, check };
  }

  /** The entry with a full result, from a check that began just now. */
  async checkAfresh(id: string, checking: Checking = checkWorktree): Promise<Checked> {
    const inFull = seekingWork(checking, (entry) => entry.id === id);
    for (;;) {
      const entry = this.entry(id);
      let context: CheckContext | undefined;
      if (entry.folder)
        for await (const { checked } of this.checker.stagesIn(entry.folder, [entry], inFull))
          context = checked.find((each) => each.entry.id === id)?.context;
      await this.checker.save();
      const checked = this.lastChecked(id);
      if (checked) return { ...checked, context };
    }
  }

  async mark(ids: string[], change: Mark | ((mark: Mark, entry: Entry) => Mark)): Promise<void> {
    const { catalog, tasks } = this;
    const entries = ids.flatMap((id) => catalog.entries.get(id) ?? []);
    const unstored = entries.flatMap(({ revision: { key } }) => (tasks.revision(key) ? [] : key));
    if (unstored.length > 0) await catalog.record(unstored);
    tasks.db.write(() => {
      for (const entry of entries)
        tasks.mark(entry.revision.key, (mark) =>
          typeof change === 'function' ? change(mark, entry) : change,
        );
    });
    orNull(forgetLastRun);
    await catalog.rearrange();
  }

  /** Takes in what data format 1 stored. It comes before the first scan. */
  readonly open = once(async () => {
    await migrateSnapshots(this.store, this.notices.add);
    migrateMarks(this.store, this.notices.add);
    this.tips.migrate(this.dataFolder, this.notices.add);
  });

  prune(): void {
    const { store, catalog, scope, notices } = this;
    try {
      const entries = [...catalog.entries.values()];
      const isWhole = scope.kind === 'everything';
      const repos = isWhole ? null : catalog.ownRepos.map(({ key }) => key);
      prune(store, needOf(entries, isWhole, this.tasks), repos);
      if (!isWhole) return;
      expireTasks(entries, this.tasks);
      pruneRecords();
      this.repos.keepOnly(new Set([...catalog.finder.worktrees.values()].map(({ repo }) => repo.key)));
      void this.cache.save();
    } catch (error) {
      notices.report(error);
    }
  }
}
