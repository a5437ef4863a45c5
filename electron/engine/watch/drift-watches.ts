import { isOpen } from '../../../shared/handoff';
import type { Desk } from '../desk';
import { checkoutAround } from '../git/layout';
import { isHandoffPath } from '../formats';
import { batched } from '../../common/timing';
import { WorktreeWatch } from './worktree-watch';

/** Long enough for a save or a commit to finish, short enough to feel instant. */
const SETTLE_MS = 50;

/** Keeps a watch on each worktree whose verdict is on show, and checks it again when it changes. */
export class DriftWatches {
  private readonly watches = new Map<string, WorktreeWatch>();

  constructor(
    private readonly desk: Desk,
    private readonly onHandoffFile: (root: string) => void,
    private readonly onError: (error: unknown) => void,
  ) {
    desk.beforeCheck = async (folder) => this.watches.get(folder)?.plan();
  }

  get needsPolling(): boolean {
    return [...this.watches.values()].some(({ needsPolling }) => needsPolling);
  }

  folders = (): string[] => [...this.watches.keys()];

  /** Follows the list, and checks the worktrees that are newly watched or hold one of `changedIds`. */
  sync(changedIds: string[]): void {
    const { catalog, checker } = this.desk;
    const due = new Set(changedIds.map((id) => catalog.entries.get(id)?.folder));
    const wanted = new Set<string>();
    for (const [folder, entries] of catalog.byFolder) {
      if (folder && entries.some(({ id, state }) => isOpen(state) || id === checker.focusId))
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
      if (isNew || due.has(folder)) checker.check(folder).catch(this.onError);
    }
  }

  /** With `replan`, also renews the watches, which a sleep or a lost event may have left wrong. */
  async checkAll({ replan }: { replan: boolean }): Promise<void> {
    if (replan) for (const watch of this.watches.values()) watch.invalidate();
    await Promise.all(this.folders().map((folder) => this.desk.checker.check(folder)));
  }

  async checkInSight(): Promise<void> {
    const { checker } = this.desk;
    await Promise.all(
      [...checker.turns.preferred]
        .filter((folder) => this.watches.has(folder))
        .map((folder) => checker.check(folder)),
    );
  }

  async poll(): Promise<void> {
    const watches = [...this.watches.values()];
    const returned = watches.filter(({ isMissing, folder }) => isMissing && checkoutAround(folder));
    if (returned.length > 0) await this.desk.catalog.scan({});
    await Promise.all(
      [...returned, ...watches.filter(({ needsPolling }) => needsPolling)].map(({ folder }) =>
        this.desk.checker.check(folder),
      ),
    );
  }

  close(): void {
    for (const watch of this.watches.values()) watch.close();
    this.watches.clear();
  }

  private watch(folder: string): WorktreeWatch {
    const checkSoon = batched(() => {
      if (this.watches.has(folder)) this.desk.checker.checkSoon(folder).catch(this.onError);
    }, SETTLE_MS);
    return new WorktreeWatch(folder, (root, repoPath) => {
      if (repoPath && isHandoffPath(repoPath)) this.onHandoffFile(root);
      checkSoon();
    });
  }
}
