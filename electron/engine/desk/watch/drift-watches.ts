import { isOpen, type Fate, type Verdict } from '../../../../shared/handoff';
import { repoRelative } from '../../../common/paths';
import { untilSettledOr } from '../../../common/timing';
import { isFolder } from '../../base/files';
import { isGuarded } from '../../check/stages';
import { branchOf } from '../../repo/worktrees';
import type { Entry } from '../../tasks/entry';
import { mayBeHandoffPath } from '../../tasks/find/locations';
import type { Urgency } from '../check-queue';
import type { CheckRequest } from '../checker';
import type { Desk } from '../desk';
import { ChangePacer, type Changed } from './change-pacer';
import { WorktreeWatch } from './worktree-watch';

/** How long a file that never stops changing may wait for a check. An "In sync" must not outlive a change for long. */
const LONGEST_WAIT_MS = 30_000;
const IN_SYNC_WAIT_MS = 800;
const MAX_POLL_WAIT_MS = 1000;

/** Keeps a watch on each worktree whose verdict is on show, and checks it again when it changes. */
export class DriftWatches {
  private readonly watches = new Map<string, WorktreeWatch>();
  /** By what a removed worktree left behind, the folder that its task is checked in. Work may lie there. */
  private readonly leftovers = new Map<string, string>();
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

  isIgnored = (folder: string, path: string): boolean => this.watches.get(folder)?.isIgnored(path) ?? false;

  show(visibleIds: string[], selectedId: string | null): void {
    const { catalog, checker } = this.desk;
    this.visibleFolders = new Set(visibleIds.flatMap((id) => catalog.entries.get(id)?.folder ?? []));
    checker.hurry(this.visibleFolders);
    if (this.selectedId === selectedId) return;
    this.selectedId = selectedId;
    if (!catalog.hasScanned) return;
    const entry = selectedId ? catalog.entries.get(selectedId) : undefined;
    this.sync(entry && !checker.resultFor(entry)?.work ? [entry.id] : []);
  }

  /** What every check of a folder must do while it is watched. */
  readonly requestFor = (folder: string): CheckRequest => ({
    inFull: this.selectedId ? [this.selectedId] : [],
    snapshots: (this.desk.catalog.byFolder.get(folder) ?? []).flatMap(({ id, state }) =>
      state !== 'done' || id === this.selectedId ? id : [],
    ),
    prepare: () => this.prepare(folder),
  });

  check(folder: string, urgency: Urgency = 'background', onCurrent?: () => void): Promise<void> {
    const request = {
      ...this.requestFor(folder),
      onCurrent,
      urgency: this.visibleFolders.has(folder) ? 'visible' : urgency,
    };
    return this.desk.checker.check(folder, request);
  }

  /** Follows the list, and checks the worktrees that are newly watched or hold one of `changedIds`. */
  sync(changedIds: string[]): void {
    const { catalog, checker, snapshots } = this.desk;
    const isShown = (entry: Entry): boolean => isOpen(entry.state) || entry.id === this.selectedId;
    const due = new Set(changedIds.map((id) => catalog.entries.get(id)?.folder));
    const wanted = new Set<string>();
    for (const [folder, entries] of catalog.byFolder) {
      if (folder && (entries.some(isShown) || entries.some((entry) => isGuarded(entry, snapshots))))
        wanted.add(folder);
    }
    for (const [folder, watch] of this.watches) {
      if (wanted.has(folder)) continue;
      watch.close();
      this.watches.delete(folder);
      // With no watch, these could turn false unnoticed.
      checker.forget(catalog.byFolder.get(folder)?.map(({ id }) => id) ?? []);
    }
    for (const folder of wanted) {
      const isNew = !this.watches.has(folder);
      if (isNew) this.watches.set(folder, this.watch(folder));
      if (isNew || due.has(folder)) this.check(folder).catch(this.onError);
    }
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
    const checks = [...due].map((folder) => this.check(folder).catch(this.onError));
    // The next round waits while checks keep ending, and so not for a repo that hangs.
    for (const check of checks) await untilSettledOr(MAX_POLL_WAIT_MS, check);
  }

  close(): void {
    for (const watch of this.watches.values()) watch.close();
    this.watches.clear();
  }

  /** Puts the folder's watch in place, and moves its handoffs to wherever their branches are now. */
  private async prepare(folder: string): Promise<boolean> {
    const { catalog } = this.desk;
    const entries = catalog.byFolder.get(folder) ?? [];
    const { checkout, repo } = entries[0] ?? {};
    const here = checkout && branchOf(checkout);
    const hasParked = entries.some(({ baseline: { branch } }) => branch !== null && branch !== here);
    const isRenewed = (await this.watches.get(folder)?.plan(hasParked)) ?? true;
    if (repo) await catalog.followLayout(repo);
    for (const { placement } of catalog.byFolder.get(folder) ?? [])
      if (placement.formerWorktree && isFolder(placement.formerWorktree))
        this.leftovers.set(placement.formerWorktree, folder);
    return isRenewed;
  }

  /** What the folder's checks have found, to tell whether another brings news. */
  private findingsIn(folder: string): { verdict?: Verdict; fate?: Fate }[] {
    const { catalog, checker } = this.desk;
    return (catalog.byFolder.get(folder) ?? []).map((entry) => {
      const check = checker.resultFor(entry);
      return { verdict: check?.drift.verdict, reasons: check?.drift.reasons, fate: check?.work?.fate };
    });
  }

  /** Returns whether the check brought news. */
  private async onChanges(watch: WorktreeWatch, paths: Changed[]): Promise<boolean> {
    const { folder } = watch;
    const onCurrent = this.desk.checker.noteChange(folder);
    const before = JSON.stringify(this.findingsIn(folder));
    try {
      if (await watch.areAllIgnored(paths)) return false;
      if (this.watches.has(folder)) await this.check(folder, 'changed', onCurrent);
    } catch (error) {
      this.onError(error);
    } finally {
      onCurrent();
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
      if (path && mayBeHandoffPath(repoRelative(root, path))) this.onHandoffFile(root);
      pacer.add(path);
    });
    return watch;
  }
}
