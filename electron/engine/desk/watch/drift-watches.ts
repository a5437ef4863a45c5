import { isOpen, type Fate, type Verdict } from '../../../../shared/handoff';
import { repoRelative } from '../../../common/paths';
import { untilSettledOr } from '../../../common/timing';
import { isFolder } from '../../base/files';
import { rootsOf } from '../../check/courses';
import { checkAndKeep, seekingWork } from '../../check/stages';
import { lossOf } from '../../check/standing';
import { isGuarded, type Entry } from '../../tasks/entry';
import { mayBeHandoffPath } from '../../tasks/find/locations';
import { failureIn } from '../../work/checkpoints/not-kept';
import { isHome } from '../../work/own-work';
import { CheckQueue, type Urgency } from '../check-queue';
import { PARALLEL_WORKTREES } from '../checker';
import type { Desk } from '../desk';
import { ChangePacer, type Changed } from './change-pacer';
import { SettledTrees } from './settled-trees';
import { WorktreeWatch } from './worktree-watch';

/** How long a file that never stops changing may wait for a check. An "In sync" must not outlive a change for long. */
const LONGEST_WAIT_MS = 30_000;
const IN_SYNC_WAIT_MS = 800;
const MAX_POLL_WAIT_MS = 1000;

interface Request {
  /** A handoff that is wanted in full. */
  id?: string;
  /** Ends the time in which the folder's results may count as outdated. */
  catchUp?: () => void;
}

/** When a folder's last check began, and the files outside its repo that git went by. */
interface LastCheck {
  at: number;
  configFiles: string[];
  /** Of its checkpoints. */
  stamp: string;
}

/** Keeps a watch on each worktree whose verdict is on show, and checks it again when it changes. */
export class DriftWatches {
  private readonly watches = new Map<string, WorktreeWatch>();
  /** By what a removed worktree left behind, the folder that its task is checked in. Work may lie there. */
  private readonly leftovers = new Map<string, string>();
  private readonly lastChecks = new Map<string, LastCheck>();
  private readonly queue = new CheckQueue<Request>(PARALLEL_WORKTREES, (folder, requests) =>
    this.run(folder, requests),
  );
  private readonly settled = new SettledTrees((root) =>
    // The worktree's rows say why it failed.
    this.desk.checker.checkpoint(root, 'edit').catch(() => undefined),
  );
  private visibleFolders = new Set<string>();
  /** It counts as open whatever its state, since the user is looking at it. */
  private selectedId: string | null = null;

  constructor(
    private readonly desk: Desk,
    private readonly onHandoffFile: (root: string) => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  get needsPolling(): boolean {
    return [...this.watches.values()].some(({ needsPolling }) => needsPolling);
  }

  folders = (): string[] => [...this.watches.keys()];

  lastCheckOf = (folder: string): LastCheck | undefined => this.lastChecks.get(folder);

  isIgnored = (folder: string, path: string): boolean => this.watches.get(folder)?.isIgnored(path) ?? false;

  show(visibleIds: string[], selectedId: string | null): void {
    const { catalog, results } = this.desk;
    this.visibleFolders = new Set(visibleIds.flatMap((id) => catalog.entries.get(id)?.folder ?? []));
    for (const folder of this.visibleFolders) this.queue.raise(folder, 'visible');
    if (this.selectedId === selectedId) return;
    this.selectedId = selectedId;
    if (!catalog.hasScanned) return;
    const entry = selectedId ? catalog.entries.get(selectedId) : undefined;
    this.sync(entry && !results.of(entry)?.work ? [entry.id] : []);
  }

  /** Settles once a check that began after this call is complete. */
  check(folder: string, urgency: Urgency = 'background', request: Request = {}): Promise<void> {
    return this.queue.add(
      folder,
      urgency !== 'now' && this.visibleFolders.has(folder) ? 'visible' : urgency,
      request,
    );
  }

  /** Follows the list, and checks the worktrees that are newly watched or hold one of `changedIds`. */
  sync(changedIds: string[]): void {
    const { catalog, results, store } = this.desk;
    const isShown = (entry: Entry): boolean => isOpen(entry.state) || entry.id === this.selectedId;
    const due = new Set(changedIds.map((id) => catalog.entries.get(id)?.folder));
    const wanted = new Set<string>();
    for (const [folder, entries] of catalog.byFolder) {
      if (folder && (entries.some(isShown) || entries.some((entry) => isGuarded(entry, store))))
        wanted.add(folder);
    }
    for (const [folder, watch] of this.watches) {
      if (wanted.has(folder)) continue;
      watch.close();
      this.watches.delete(folder);
      // With no watch, these could turn false unnoticed.
      results.forget(catalog.byFolder.get(folder)?.map(({ id }) => id) ?? []);
    }
    for (const folder of wanted) {
      const isNew = !this.watches.has(folder);
      if (isNew) {
        this.watches.set(folder, this.watch(folder));
        // It may have changed while nothing watched it.
        this.awaitRest(folder);
      }
      if (isNew || due.has(folder)) this.check(folder).catch(this.onError);
    }
  }

  /** Checks the worktrees whose checkpoints have changed. */
  followStore(): void {
    const isDue = (folder: string): boolean => this.lastChecks.get(folder)?.stamp !== this.stampOf(folder);
    const due = this.folders().filter((folder) => this.lastChecks.has(folder) && isDue(folder));
    for (const folder of due) this.check(folder, 'changed').catch(this.onError);
    this.sync([]);
  }

  /** With `replan`, also renews the watches, which a sleep or a lost event may have left wrong. */
  async checkAll({ replan }: { replan: boolean }): Promise<void> {
    if (replan) for (const watch of this.watches.values()) watch.invalidate();
    await Promise.all(this.folders().map((folder) => this.check(folder)));
  }

  async checkInSight(): Promise<void> {
    await Promise.all(
      [...this.visibleFolders]
        .filter((folder) => this.watches.has(folder))
        .map((folder) => this.check(folder)),
    );
  }

  async poll(): Promise<void> {
    const watches = [...this.watches.values()];
    const changed = watches.filter(({ hasMissingChanged }) => hasMissingChanged);
    if (changed.length > 0) await this.desk.catalog.scan({});
    const due = new Set(
      [...changed, ...watches.filter(({ needsPolling }) => needsPolling)].map(({ folder }) => folder),
    );
    for (const [leftover, folder] of this.leftovers) {
      if (isFolder(leftover)) continue;
      this.leftovers.delete(leftover);
      if (this.watches.has(folder)) due.add(folder);
    }
    for (const folder of due) this.awaitRest(folder);
    const checks = [...due].map((folder) => this.check(folder).catch(this.onError));
    // The next round waits while checks keep ending, and so not for a repo that hangs.
    for (const check of checks) await untilSettledOr(MAX_POLL_WAIT_MS, check);
  }

  close(): void {
    this.settled.close();
    for (const watch of this.watches.values()) watch.close();
    this.watches.clear();
  }

  private async run(folder: string, requests: Request[]): Promise<void> {
    const { catalog, checker, results, signal } = this.desk;
    signal?.throwIfAborted();
    // What was read before a watch was in place could change unnoticed.
    await this.prepare(folder);
    const shown = new Set([this.selectedId, ...requests.map(({ id }) => id)]);
    // The row of a done handoff shows no verdict.
    const isFollowed = ({ id, state }: Entry): boolean => state !== 'done' || shown.has(id);
    const own = catalog.byFolder.get(folder) ?? [];
    results.forget(own.flatMap((entry) => (isFollowed(entry) ? [] : entry.id)));
    const round = [
      ...own,
      ...(catalog.byRepo.get(own[0]?.repo?.key) ?? []).filter((entry) => entry.folder !== folder),
    ].filter(isFollowed);
    const last: LastCheck = { at: Date.now(), configFiles: [], stamp: this.stampOf(folder) };
    this.lastChecks.set(folder, last);
    const checking = seekingWork(checkAndKeep, ({ id }) => shown.has(id));
    for await (const { checked, isFinal } of checker.stagesIn(folder, round, checking)) {
      last.configFiles = checked[0]?.context?.reader.config.files ?? last.configFiles;
      for (const { catchUp } of isFinal ? requests : []) catchUp?.();
    }
    // One write serves a whole round of checks.
    if (!this.queue.isAnyWaiting) await checker.save();
  }

  private stampOf(folder: string): string {
    const { catalog, store } = this.desk;
    const roots = new Set((catalog.byFolder.get(folder) ?? []).flatMap(rootsOf));
    return [...roots].map((root) => store.stampOf(root) + failureIn(store, root)).join();
  }

  private awaitRest(folder: string): void {
    const root = this.desk.catalog.byFolder.get(folder)?.[0]?.worktree?.root;
    if (root) this.settled.noteChange(root);
  }

  /** Puts the folder's watch in place, and moves its handoffs to wherever their branches are now. */
  private async prepare(folder: string): Promise<void> {
    const { catalog } = this.desk;
    const entries = catalog.byFolder.get(folder) ?? [];
    const { worktree, repo } = entries[0] ?? {};
    const hasParked = (): boolean => {
      const here = worktree && catalog.repoOf(worktree.repo).branchAt(worktree);
      return entries.some(({ baseline: { branch } }) => branch !== null && branch !== here);
    };
    // A home folder is too large to watch for the sake of a few dotfiles.
    const watchesFiles = !entries.every(({ handoff: { guards } }) => guards && isHome(guards));
    // A task may turn out to be parked only now, and the other worktrees must be watched before they are read.
    for (let watched: boolean | null = null; watched !== hasParked();) {
      watched = hasParked();
      await this.watches.get(folder)?.plan(watched, watchesFiles);
      if (repo) await catalog.follow(repo);
    }
    for (const { whereabouts } of catalog.byFolder.get(folder) ?? [])
      if (whereabouts.removedWorktree && isFolder(whereabouts.removedWorktree))
        this.leftovers.set(whereabouts.removedWorktree, folder);
  }

  /** What the folder's checks have found, to tell whether another brings news. */
  private findingsIn(folder: string): { verdict?: Verdict; fate?: Fate }[] {
    const { catalog, results } = this.desk;
    return (catalog.byFolder.get(folder) ?? []).map((entry) => {
      const check = results.of(entry);
      return {
        verdict: check?.drift.verdict,
        reasons: check?.drift.reasons,
        fate: check?.work?.fate,
        loss: lossOf(check),
      };
    });
  }

  /** Returns whether the check brought news. */
  private async onChanges(watch: WorktreeWatch, paths: Changed[]): Promise<boolean> {
    const { folder } = watch;
    const catchUp = this.desk.results.noteChange(folder);
    const before = JSON.stringify(this.findingsIn(folder));
    try {
      if (await watch.areAllIgnored(paths)) return false;
      if (!this.watches.has(folder)) return false;
      this.awaitRest(folder);
      await this.check(folder, 'changed', { catchUp });
    } catch (error) {
      this.onError(error);
    } finally {
      catchUp();
    }
    return JSON.stringify(this.findingsIn(folder)) !== before;
  }

  private watch(folder: string): WorktreeWatch {
    const pacer = new ChangePacer(
      (paths) => this.onChanges(watch, paths),
      () =>
        this.findingsIn(folder).some(({ verdict }) => verdict === 'in-sync')
          ? IN_SYNC_WAIT_MS
          : LONGEST_WAIT_MS,
    );
    const watch = new WorktreeWatch(folder, this.desk.signal, (root, path) => {
      if (path && mayBeHandoffPath(repoRelative(root, path), this.desk.settings.value))
        this.onHandoffFile(root);
      pacer.add(path);
    });
    return watch;
  }
}
