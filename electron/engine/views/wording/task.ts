// How a task stands, beyond its verdict. None of these has a full stop.
import { count } from '../../../../shared/wording';
import { asItIs } from '../../../common/quoting';
import type { Absence, Finish } from '../../model/task';

export function finishSummary(finish: Finish, name = asItIs): string {
  switch (finish.kind) {
    case 'merged':
      return `${finish.branch ? name(finish.branch) : 'Its work'} was merged into ${name(finish.into)}`;
    case 'pushed':
      return `Its work continued in ${count(finish.commits, 'commit')} after the handoff, and everything is pushed to ${name(finish.upstream)}`;
    case 'says-so':
      return 'The handoff says that the task is done, and lists no open steps';
  }
}

const ABSENCES: Record<Exclude<Absence['kind'], 'stashed'>, string> = {
  deleted: 'was deleted',
  overwritten: 'was overwritten by another task',
  'worktree-removed': 'was removed with its worktree',
  'temp-cleared': 'was cleared from the temp folder',
  'other-branch': 'is not on this branch',
  missing: 'is no longer there',
};

export const absenceSummary = (absence: Absence): string =>
  `Its handoff file ${absence.kind === 'stashed' ? `is in ${absence.stash}` : ABSENCES[absence.kind]}`;
