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

export const finishFact = (finish: Finish): string =>
  finish.kind === 'merged'
    ? `Merged into ${finish.into}`
    : finish.kind === 'pushed'
      ? `Pushed to ${finish.upstream}`
      : 'Handoff says it is done';

const ABSENCES = {
  deleted: ['Its handoff file was deleted', 'Handoff file deleted'],
  overwritten: ['Its handoff file was overwritten by another task', 'Handoff file overwritten'],
  'worktree-removed': ['Its handoff file was removed with its worktree', 'Worktree removed'],
  'temp-cleared': ['Its handoff file was cleared from the temp folder', 'Temp folder cleared'],
  missing: ['Its handoff file is no longer there', 'Handoff file is gone'],
} as const;

export function absenceSummary(absence: Absence): string {
  if (absence.kind === 'stashed') return `Its handoff file is in ${absence.stash}`;
  return absence.kind === 'other-branch'
    ? 'Its handoff file is not on this branch'
    : ABSENCES[absence.kind][0];
}

export function absenceFact(absence: Absence): string {
  if (absence.kind === 'stashed') return 'Stashed';
  return absence.kind === 'other-branch' ? 'Not checked out' : ABSENCES[absence.kind][1];
}
