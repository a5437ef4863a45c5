// The one fact that a row states beside its verdict. Each fits the narrowest list.
import { count, grouped } from '../../../../shared/wording';
import type { Check } from '../../check/check';
import { badgeOf, finishOf, staleOf } from '../../check/standing';
import type { RemoteNews } from '../../model/branch';
import { isOrdinary, type Drift, type Reason } from '../../model/drift';
import type { Obstacle } from '../../model/obstacle';
import type { Staleness } from '../../model/stale';
import type { Absence, Finish } from '../../model/task';
import { stashesOf, type FileFate } from '../../model/work';
import { NONE_IN_ITS_FILES, staleClauses } from './stale';
import { linesIn, namesOf } from './work';

const MAX_NAME_CHARS = 14;

const OBSTACLES: Record<Obstacle['kind'], string> = {
  'no-git': 'Git was not found',
  'old-git': 'Git is too old',
  'refused-folder': 'Access was refused',
  'no-folder': 'Its folder is missing',
  'not-a-repo': 'Not a git repo',
  bare: 'A bare repo',
  'dubious-ownership': 'Dubious ownership',
  untrusted: 'Repo not trusted yet',
  timeout: 'Git timed out',
  shallow: 'A shallow clone',
  'missing-program': 'A program is missing',
  'filter-failed': 'A git filter failed',
  'git-failed': 'Git failed',
  invalid: 'The file is not valid',
  'no-status': 'No valid status',
  legacy: 'Legacy hyperflow package',
  'no-clue': 'It names no repo',
  'lies-in-no-repo': 'It names no repo',
  project: 'Repo not found',
  key: 'Repo not found',
  remote: 'Repo not found',
  'unreadable-file': 'The file is unreadable',
  'several-clones': 'Which clone is it?',
  'which-worktree': 'Which worktree is it?',
  'worktree-removed': 'Its worktree is gone',
  'no-handoff': 'No handoff',
  'no-commit': 'No commit yet',
  'branch-missing': 'Branch not in this clone',
  'check-failed': 'The check failed',
};

const ABSENCES: Record<Exclude<Absence['kind'], 'other-branch'>, string> = {
  stashed: 'Stashed',
  deleted: 'Handoff file deleted',
  overwritten: 'Handoff file overwritten',
  'worktree-removed': 'Worktree removed',
  'temp-cleared': 'Temp folder cleared',
  missing: 'Handoff file is gone',
};

const finishFact = (finish: Finish): string =>
  finish.kind === 'merged'
    ? `Merged into ${finish.into}`
    : finish.kind === 'pushed'
      ? `Pushed to ${finish.upstream}`
      : 'Handoff says it is done';

function reasonFact(reason: Reason): string {
  switch (reason.kind) {
    case 'operation':
      return `Mid-${reason.name}`;
    case 'unmerged':
      return count(reason.paths.length, 'conflict');
    case 'other-branch':
      return 'On another branch';
    case 'parked':
      return 'Not checked out';
    case 'branch-gone':
      return 'Branch is gone';
    case 'worktree-removed':
      return 'Worktree is gone';
    case 'ahead':
      return reason.isCapped
        ? `${grouped(reason.commits)}+ new commits`
        : count(reason.commits, 'new commit');
    case 'behind':
      return `${count(reason.commits, 'commit')} behind`;
    case 'rewritten':
      return 'History diverged';
    case 'rebased':
      return reason.isAmend ? 'Amended' : 'Rebased';
    case 'commit-missing':
    case 'ref-missing':
      return 'Commit not in this clone';
    case 'listed-absent':
      return 'Listed changes not found';
    case 'tree-changed':
      return 'Working tree changed';
  }
}

function driftFact(
  { obstacle, reasons, observedAt }: Drift,
  stale: Staleness,
  remote: RemoteNews | null,
): string {
  if (obstacle) return OBSTACLES[obstacle.kind];
  // That it is parked is the verdict, so what has happened to its branch says more.
  const reason = reasons.find(({ kind }) => kind !== 'parked') ?? reasons[0];
  const [ofFiles] = staleClauses(stale.files);
  if (ofFiles && (!reason || reason.kind === 'parked' || isOrdinary(reason))) return ofFiles;
  if (reason)
    return reasonFact(reason) + (reason.kind === 'ahead' && stale.isUntouched ? NONE_IN_ITS_FILES : '');
  return remote && remote.behind > 0 && !observedAt ? `Remote is ${grouped(remote.behind)} ahead` : '';
}

/** Empty where the verdict says all. */
export function rowFact(check: Check): string {
  const { absence, drift, remote } = check;
  const finish = finishOf(check);
  if (finish) return finishFact(finish);
  const badge = badgeOf(check);
  if (badge === 'deleted') return 'We found no merge';
  if (absence && absence.kind !== 'other-branch' && badge === 'parked') return ABSENCES[absence.kind];
  if ((badge === 'parked' || badge === 'drifted') && stashesOf(check.work).length > 0)
    return 'Its changes are stashed';
  const fact = driftFact(drift, staleOf(check), remote);
  // That is all that Parked means.
  return badge === 'parked' && drift.reasons.length === 1 && staleOf(check).files.length === 0 ? '' : fact;
}

/** In its place, after "Work lost". */
export function lossFact(files: FileFate[]): string {
  const { found, total } = linesIn(files);
  const isCounted = total > found && files.every((file) => file.lines);
  const name = namesOf(files);
  const where = files.length === 1 && name.length <= MAX_NAME_CHARS ? name : count(files.length, 'file');
  return `${isCounted ? count(total - found, 'line') : 'Changes'} in ${where}`;
}
