// How a task stands, beyond its verdict. None of these has a full stop.
import { count } from '../../../../shared/wording';
import { asItIs } from '../../../common/quoting';
import type { Absence, Finish } from '../../model/task';

export function finishSummary(finish: Finish, name = asItIs): string {
  switch (finish.kind) {
    case 'merged':
      return `${finish.branch ? name(finish.branch) : 'Its work'} was merged into ${name(finish.into)}`;
    case 'pushed':
      return `Its work went on in ${count(finish.commits, 'commit')} after the handoff, and all is pushed to ${name(finish.upstream)}`;
    case 'says-so':
      return 'The handoff says that it is done, and has no step open';
  }
}

export const finishFact = (finish: Finish): string =>
  finish.kind === 'merged'
    ? `Merged into ${finish.into}`
    : finish.kind === 'pushed'
      ? `Pushed to ${finish.upstream}`
      : 'The handoff says so';

const ABSENCES = {
  deleted: ['Its file was deleted', 'File deleted'],
  overwritten: ['Another handoff was written over its file', 'File overwritten'],
  'worktree-removed': ['Its file went with its worktree', 'Worktree removed'],
  'temp-cleared': ['Its file was cleared from the temp folder', 'Temp folder cleared'],
  missing: ['Its file is no longer there', 'File is gone'],
} as const;

export function absenceSummary(absence: Absence): string {
  if (absence.kind === 'stashed') return `Its file is in ${absence.stash}`;
  return absence.kind === 'other-branch' ? `Its file is not on this branch` : ABSENCES[absence.kind][0];
}

export function absenceFact(absence: Absence): string {
  if (absence.kind === 'stashed') return 'Stashed';
  return absence.kind === 'other-branch' ? 'Not checked out' : ABSENCES[absence.kind][1];
}
