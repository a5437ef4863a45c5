import { isOpen } from '../../../shared/handoff';
import type { Desk } from '../desk/desk';
import { checkoutAround } from '../git/layout';
import { isHandoffPath } from '../catalog/locations';
import type { Urgency } from '../checks/check-queue';
import type { CheckRequest } from '../checks/checker';
import { batched } from '../../common/timing';
import { WorktreeWatch } from './worktree-watch';

/** Long enough for a save or a commit to finish, short enough to feel instant. */
const SETTLE_MS = 50;

/** Keeps a watch on each worktree whose verdict is on show, and checks it again when it changes. */
export class DriftWatches {
  private readonly watches = new Map<string, WorktreeWatch>();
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
    prepare: async () => this.watches.get(folder)?.plan(),
  });

  check(folder: string, urgency: Urgency = 'background'): Promise<void> {
    const request = {
      ...this.requestFor(folder),
      urgency: this.visibleFolders.has(folder) ? 'visible' : urgency,
    };
    return this.desk.checker.check(folder, request);
  }

  /** Follows the list, and checks the worktrees that are newly watched or hold one of `changedIds`. */
  sync(changedIds: string[]): void {
    const { catalog, checker } = this.desk;
    const due = new Set(changedIds.map((id) => catalog.entries.get(id)?.folder));
    const wanted = new Set<string>();
    for (const [folder, entries] of catalog.byFolder) {
      if (folder && entries.some(({ id, state }) => isOpen(state) || id === this.selectedId))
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
    const returned = watches.filter(({ isMissing, folder }) => isMissing && checkoutAround(folder));
    if (returned.length > 0) await this.desk.catalog.scan({});
    await Promise.all(
      [...returned, ...watches.filter(({ needsPolling }) => needsPolling)].map(({ folder }) =>
        this.check(folder),
      ),
    );
  }

  close(): void {
    for (const watch of this.watches.values()) watch.close();
    this.watches.clear();
  }

  private watch(folder: string): WorktreeWatch {
    const checkSoon = batched(() => {
      if (this.watches.has(folder)) this.check(folder, 'changed').catch(this.onError);
    }, SETTLE_MS);
    return new WorktreeWatch(folder, this.desk.signal, (root, repoPath) => {
      if (repoPath && isHandoffPath(repoPath)) this.onHandoffFile(root);
      checkSoon();
    });
  }
}
