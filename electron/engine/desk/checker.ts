// Hands a check its input, and takes in what it returns.
import { isOpen } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import type { Cache } from '../base/store/cache';
import type { JsonFile } from '../base/store/json-file';
import type { Settings } from '../base/store/settings';
import { questionsIn } from '../check/branch/survey';
import { checkWithoutRepo, type Checked } from '../check/check';
import { openContexts, type CheckContext, type CheckInput } from '../check/context';
import { checkWorktree, type Checking, type Stage } from '../check/stages';
import { WorktreeReader } from '../repo/reader';
import type { Repos } from '../repo/repos';
import { worktreeAt } from '../repo/worktrees';
import type { Catalog } from '../tasks/catalog';
import type { Entry } from '../tasks/entry';
import type { TaskStore } from '../tasks/store/task-store';
import type { TipMemory } from '../tasks/tip-memory';
import { isKeptIn, keep } from '../work/checkpoints/not-kept';
import type { CheckpointStore } from '../work/checkpoints/store';
import { CheckQueue } from './check-queue';
import type { Notices } from './notices';
import type { Results } from './results';
import { TaskNews } from './task-news';

export const PARALLEL_WORKTREES = 4;

interface CheckerParts {
  cache: Cache;
  catalog: Catalog;
  results: Results;
  repos: Repos;
  settings: JsonFile<Settings>;
  tasks: TaskStore;
  store: CheckpointStore;
  tips: TipMemory;
  notices: Notices;
  signal: AbortSignal | undefined;
}

export class Checker {
  private readonly news: TaskNews;

  constructor(private readonly parts: CheckerParts) {
    this.news = new TaskNews(parts.tasks, parts.notices);
  }

  /** Checks the worktrees of these entries, a few at a time. */
  async check(entries: Entry[], checking: Checking = checkWorktree): Promise<void> {
    const byFolder = groupBy(entries, ({ folder }) => folder);
    const byRepo = groupBy(entries, ({ repo }) => repo?.key);
    const queue = new CheckQueue<Entry[]>(PARALLEL_WORKTREES, async (folder, [own = []]) => {
      const stages = this.stagesIn(folder, byRepo.get(own[0]?.repo?.key) ?? own, checking);
      while (!(await stages.next()).done);
    });
    await Promise.all(
      [...byFolder].flatMap(([folder, own]) => (folder ? queue.add(folder, 'background', own) : [])),
    );
    await this.save();
  }

  /** Checks those of `round` that are in the folder. Each stage is among the results by the time it is passed on. */
  async *stagesIn(folder: string, round: Entry[], checking: Checking): AsyncGenerator<Stage> {
    const { catalog, results, notices, signal } = this.parts;
    signal?.throwIfAborted();
    const beganAt = performance.now();
    const ids = new Set(round.map(({ id }) => id));
    const tasks = new Set(round.map(({ revision }) => revision.task));
    // Only a check tells whether a revision that is out of sight still speaks for its task, so that one comes along.
    const isDue = ({ id, kept, state, revision }: Entry): boolean =>
      ids.has(id) || (kept !== null && isOpen(state) && tasks.has(revision.task));
    const entries = (catalog.byFolder.get(folder) ?? []).filter(
      (entry) => isDue(entry) && !checkWithoutRepo(entry),
    );
    if (entries.length === 0) return;
    const alongside = round.filter((entry) => entry.folder !== folder && !checkWithoutRepo(entry));
    for await (const stage of checking({ ...this.inputFor(folder, signal), entries, alongside })) {
      const moved = stage.kind === 'standings' ? await this.record(stage.checked) : [];
      for (const notice of stage.notices) notices.add(notice);
      const rest = {
        ...stage,
        checked: stage.checked.filter(({ entry }) => !moved.some(({ id }) => id === entry.id)),
      };
      results.add(rest, beganAt);
      yield rest;
      for (const [other, own] of groupBy(moved, (entry) => entry.folder))
        if (other) yield* this.stagesIn(other, own, checking);
    }
  }

  /** Stores what a check has found that a later one could not. Gives the entries that turned out to be on another branch. */
  private async record(checked: Checked[]): Promise<Entry[]> {
    const { catalog } = this.parts;
    this.noteTips(checked);
    const changes = this.news.note(checked);
    if (changes.size === 0) return [];
    await catalog.rearrange();
    return [...catalog.entries.values()].filter(({ revision }) => changes.get(revision.key)?.movedTo);
  }

  /** Stores what the checks have worked out, where they have seen each task's branch, and which were merged. */
  async save(): Promise<void> {
    const { tips, catalog, cache } = this.parts;
    this.news.saveMerges();
    await tips.save(catalog.finder.worktrees.values());
    await cache.save();
  }

  reader(folder: string, signal = this.parts.signal): Promise<WorktreeReader> {
    const { repos, settings } = this.parts;
    return WorktreeReader.open(folder, { repos, signal, trusted: settings.value.trusted });
  }

  /** Takes a checkpoint of the worktree, unless they are turned off there. */
  async checkpoint(root: string, cause: 'edit' | 'restore'): Promise<void> {
    const { settings, store } = this.parts;
    const worktree = worktreeAt(root);
    if (worktree && isKeptIn(settings.value, worktree.repo))
      await keep(await this.reader(root), store, cause);
  }

  /** What a check of the entry in that folder would go by now. */
  async contextFor(entry: Entry, folder: string, signal = this.parts.signal): Promise<CheckContext> {
    return (await openContexts(this.inputFor(folder, signal)))(entry);
  }

  private inputFor(folder: string, signal: AbortSignal | undefined): CheckInput {
    const { catalog, repos, settings, store, tips } = this.parts;
    const own = catalog.byFolder.get(folder) ?? [];
    const handoffFiles = own.flatMap(({ baseline }) => baseline.file ?? []);
    return {
      folder,
      handoffFiles,
      repos,
      store,
      tips,
      signal,
      settings: settings.value,
      neighbours: catalog.byRepo.get(own[0]?.repo?.key) ?? own,
      entries: [],
      alongside: [],
    };
  }

  /** For all the repo's tasks, since any of their branches may be deleted before its own next check. */
  private noteTips(checked: Checked[]): void {
    const { catalog, tips } = this.parts;
    const repo = checked[0]?.context?.reader.repo;
    if (!repo) return;
    // A snapshot can give a task a branch or a commit that its handoff lacks.
    const observed = checked.map(({ entry, check }) => ({ ...entry, baseline: check.baseline }));
    tips.note(questionsIn(repo, [...(catalog.byRepo.get(repo.key) ?? []), ...observed]), repo);
  }
}
