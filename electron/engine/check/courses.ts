// Which worktrees' checkpoints tell of a task, and what has become of their work.
import { orNull, realPathOfAny } from '../base/files';
import { hasMoved } from '../model/whereabouts';
import { GitError } from '../repo/git/errors';
import { worktreeRootOf, type Entry } from '../tasks/entry';
import type { Course } from '../work/removals/course';
import { followCourse, type Followed } from '../work/removals/sequels';
import type { CheckContext } from './context';

/** The roots under which its work was kept: its worktree's, and that of one which was removed or moved. */
export function rootsOf(entry: Entry): string[] {
  const { handoff, whereabouts } = entry;
  const { relocation, removedWorktree } = whereabouts;
  if (handoff.guards) return [handoff.guards.root];
  const former =
    relocation && hasMoved(whereabouts)
      ? realPathOfAny(relocation.from)
      : relocation?.kind !== 'by-commit' && removedWorktree;
  return [...new Set([worktreeRootOf(entry), former])].flatMap((root) => root || []);
}

export function courseOf(root: string, { reader, store, isWork, whereabouts }: CheckContext): Course {
  const isRemoved = root === whereabouts.removedWorktree && root !== reader.root;
  return { root, reader, store, isWork, removed: isRemoved ? root : null };
}

/** Once for all the worktree's handoffs. Where git cannot be asked, what was found earlier stands. */
export function followedIn(root: string, context: CheckContext): Promise<Followed[]> {
  const { reader, store, isKept, whereabouts } = context;
  return reader.ask(`course ${root}`, async () => {
    const newest = store.newest(root);
    // A repo whose .git is gone may now be read as part of the one around it.
    if (!newest || (newest.repo.key !== reader.repo.key && root !== reader.root && !hasMoved(whereabouts)))
      return [];
    try {
      const followed = await followCourse(courseOf(root, context), isKept);
      // Work that has come back is news if it goes again.
      for (const { before, sequel } of followed)
        if (!sequel.departures.some(({ found }) => found?.fate === 'lost' || found?.fate === 'unknown'))
          orNull(() => store.sequels.unsettle(before.id));
      return followed;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      return store.sequels.inWorktree(root, 'at-stake');
    }
  });
}
