// What differs between the two doors, so that an action which both offer is written once.
import { resolve } from 'node:path';
import { once } from '../../../shared/memo';
import type { Added } from '../../../shared/results';
import { shortenHome } from '../../common/paths';
import type { Check, Checked } from '../check/check';
import { Desk, type Loaded } from '../desk/desk';
import { loadDesk, type Invocation } from '../desk/load';
import { knownRoot } from '../desk/places';
import { worktreeAround, type Worktree } from '../repo/worktrees';
import { newestFirst } from '../tasks/entry';
import { EVERYTHING, type Rescan } from '../tasks/find/scope';
import { fileId } from '../tasks/read/handoff';
import { listedIdOf, whyUnlisted } from '../views/places';
import type { LiveDesk } from './live-desk';
import { checkAndPrune, existingFolder, loadNewest, loadOnly, loadTarget, type Wanted } from './targets';

export interface Target extends Loaded {
  /** A full result from a check that began just now, which also takes a checkpoint that is due. */
  checkAfresh: () => Promise<Checked>;
}

export interface Door {
  /** The window's lists everything. The command line's has the settings, and has read nothing. */
  desk(): Desk;
  /** One that knows the repos as they are now. */
  deskWithRepos(): Promise<Desk>;
  /** One that has read the tasks of the repos at this folder, or of all. */
  deskWithTasks(folder: string | null): Promise<Desk>;
  /** The page names a handoff by its id. A user also types a path, the start of an id, or a folder, which stands for its newest or its only `wanted` one. */
  find(target: string, wanted?: Wanted | 'newest'): Promise<Target>;
  /** The page names a repo by its id or a handoff's, and a user by a path. */
  folderOf(repo: string): string;
  /** The worktree that the user is in. */
  here(): Worktree | null;
  /** Settles once the rows show a change, for which `rescan` says what must be read again. */
  show(rescan?: Rescan): Promise<void>;
  /** Settles once the rows show a change in the store, for which `checkAfresh` checks one of them again. */
  showStore(checkAfresh?: () => Promise<unknown>): Promise<void>;
  /** Has every verdict that is on show checked again, and does not wait for that. */
  checkAgain(): void;
  /** Takes in a handoff that the user has just written, with its snapshot. */
  takeIn(path: string): Promise<Added>;
}

export function windowDoor(live: () => LiveDesk): Door {
  const show = async (rescan?: Rescan): Promise<void> => {
    const { desk, feed } = live();
    if (rescan) await desk.catalog.scan(rescan);
    await feed.flush();
  };
  return {
    show,
    desk: () => live().desk,
    deskWithRepos: () => show({ places: true }).then(() => live().desk),
    deskWithTasks: () =>
      live()
        .start()
        .then(() => live().desk),
    async showStore(checkAfresh) {
      await checkAfresh?.();
      await show();
    },
    here: () => null,
    checkAgain: () => live().monitor.startRefresh(),
    find(id) {
      const { desk, monitor } = live();
      return new Promise((resolve) =>
        resolve({ desk, entry: desk.entry(id), checkAfresh: () => monitor.checkAfresh(id) }),
      );
    },
    folderOf: (id) => live().desk.catalog.entries.get(id)?.folder ?? knownRoot(live().desk, id),
    async takeIn(path) {
      const { desk, monitor, ownHandoffs } = live();
      ownHandoffs.add(fileId(path));
      await show({ fixedLocations: true });
      const id = listedIdOf(desk, path);
      if (!id)
        return {
          id,
          message: `It is saved as ${shortenHome(path)}, but is not listed: ${whyUnlisted(desk, path)}`,
        };
      await monitor.checkAfresh(id).catch(desk.notices.report);
      return { id, message: 'Handoff written' };
    },
  };
}

export function commandDoor(invocation: Invocation): Door {
  const find: Door['find'] = async (target, wanted) => {
    const loaded = await (wanted === 'newest'
      ? loadNewest(target, invocation)
      : wanted
        ? loadOnly(target, wanted, invocation)
        : loadTarget(target, invocation));
    return { ...loaded, checkAfresh: () => checkAndPrune(loaded) };
  };
  return {
    find,
    desk: once(() => new Desk(invocation)),
    deskWithRepos: () => loadDesk({ kind: 'without-git' }, invocation),
    deskWithTasks: (folder) => loadDesk(folder ? { kind: 'repo', folder } : EVERYTHING, invocation),
    here: () => worktreeAround(resolve()),
    folderOf: existingFolder,
    show: () => Promise.resolve(),
    showStore: () => Promise.resolve(),
    checkAgain: () => undefined,
    async takeIn(path) {
      // The handoff is written, so the caller must get its path whatever becomes of the snapshot.
      const found = await find(path).catch(invocation.notices.report);
      await found?.checkAfresh().catch(invocation.notices.report);
      const earlier = [...(found?.desk.catalog.entries.values() ?? [])]
        .filter(({ supersededBy, handoff }) => supersededBy === found?.entry.id && !handoff.session)
        .sort(newestFirst);
      const superseded = earlier.slice(0, 1).map(({ id, handoff: { title } }) => ({ id, title }));
      return { id: null, message: path, superseded };
    },
  };
}

/** What the user saw is what they act on, so a result that is on show is not checked again. */
export async function shownCheck({ desk, entry, checkAfresh }: Target): Promise<Check> {
  const shown = desk.results.of(entry);
  return shown?.removals ? shown : (await checkAfresh()).check;
}
