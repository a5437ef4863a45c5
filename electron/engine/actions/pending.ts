// What waits in one worktree, for `status` and for the agents' hooks.
import { isOpen } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import type { Check } from '../checks/check';
import type { CheckRequest } from '../checks/checker';
import { hasLostWork } from '../checks/loss';
import { isGuarded } from '../checks/worktree-check';
import type { Desk } from '../desk/desk';
import type { Entry } from '../tasks/entry';
import { reportOf } from '../views/report';
import type { Actions } from './context';
import { loadTarget, loadWorktree, namesFolder } from './targets';

/** A closed one waits too, if its work turns out to be lost. */
const mayWait = ({ snapshots }: Desk, entry: Entry): boolean => isOpen(entry.state) || isGuarded(entry, snapshots);

/** One that does not say which worktree it came from is no more this one's than another's. */
const waitsHere = (entry: Entry, check: Check | null): boolean =>
  (isOpen(entry.state) || hasLostWork(entry, check)) &&
  (check ? check.drift.obstacle?.kind !== 'which-worktree' : entry.placement.isWorktreeKnown);

async function checkEach({ checker }: Desk, entries: Entry[], request: CheckRequest): Promise<void> {
  const folders = [...groupBy(entries, ({ folder }) => folder).keys()];
  await Promise.all(folders.flatMap((folder) => (folder ? checker.check(folder, request) : [])));
}

export const pendingActions = {
  'report.status': async ({ target }, context) => {
    if (!namesFolder(target)) {
      const { desk, entry } = await loadTarget(target, context);
      return [reportOf(desk, await desk.checkAfresh(entry.id))];
    }
    const { desk, entries } = await loadWorktree(target, context);
    const candidates = entries.filter((entry) => mayWait(desk, entry));
    await checkEach(desk, candidates, { inFull: candidates.map(({ id }) => id) });
    return candidates.flatMap((entry) => {
      const check = desk.checker.resultFor(entry);
      return check && waitsHere(entry, check) ? reportOf(desk, { entry, check }) : [];
    });
  },
} satisfies Actions;
