import type { DriftView } from '../../../../shared/detail';
import { DETACHED, type Basis, type Gate } from '../../../../shared/handoff';
import { capitalize, count, shortRef, shortSha, someOf } from '../../../../shared/wording';
import { asItIs } from '../../../common/quoting';
import {
  isOrdinary,
  type BlindSpot,
  type Caveat,
  type ChangesLimit,
  type Drift,
  type Reason,
} from '../../model/drift';
import { NOTHING_STALE, type Staleness } from '../../model/stale';
import { isInPlace, stashesOf, type Work } from '../../model/work';
import { wordObstacle } from './obstacle';
import { NONE_IN_ITS_FILES, staleClauses, staleFileView } from './stale';

const UNCHANGED: Record<Basis, string> = {
  fingerprint: 'Nothing has changed since the handoff',
  commit: 'HEAD has not moved; uncommitted changes cannot be compared',
  time: 'Compared by date only, since we found no commit hash in the handoff',
};
const BLIND_SPOTS: Record<BlindSpot['cause'], string> = {
  'nested-repo': 'a nested repo',
  'dirty-submodule': 'a dirty submodule',
  'diff-program': 'has a diff driver',
  unreadable: 'unreadable',
};
const DISAGREES = "so mstack's own checker will report a changed tree";

export function reasonClause(reason: Reason, name = asItIs): string {
  switch (reason.kind) {
    case 'operation':
      return `a ${reason.name} is in progress`;
    case 'unmerged':
      return `${count(reason.paths.length, 'file has', 'files have')} unresolved conflicts`;
    case 'other-branch':
      return `now on ${reason.now === DETACHED ? 'a detached HEAD' : name(reason.now)}, not ${name(reason.then)}`;
    case 'parked':
      return `${name(reason.branch)} is not checked out`;
    case 'branch-gone':
      return `there is no branch ${name(reason.branch)} in this clone`;
    case 'worktree-removed':
      return 'its worktree is gone, and it had no branch';
    case 'ahead':
      return `${reason.isCapped ? 'at least ' : ''}${count(reason.commits, 'new commit')}`;
    case 'behind':
      return `${reason.isAway ? 'its tip' : 'HEAD'} is ${count(reason.commits, 'commit')} behind`;
    case 'rewritten':
      return `history diverged (${count(reason.gone, 'commit')} gone, ${reason.added} new)`;
    case 'rebased':
      return reason.isAmend
        ? `its last commit was amended, ${reason.addsFiles ? 'and now has other files too' : 'with the same patch'}`
        : `rebased${reason.added > 0 ? `, gaining ${count(reason.added, 'commit')}` : ''}, with every patch kept`;
    case 'commit-missing':
      return 'the recorded commit is not in this clone';
    case 'ref-missing':
      return `${reason.field} ${name(shortRef(reason.ref))} is not in this clone`;
    case 'listed-absent':
      return `no uncommitted changes are left in ${someOf(reason.paths.map(name))}`;
    case 'tree-changed':
      return 'working tree changed';
  }
}

/** The task's own files come first, but for what stops the work altogether. */
export function driftClauses(reasons: Reason[], { files, isUntouched }: Staleness): string[] {
  const isClear = isUntouched && files.every(({ on }) => on !== null);
  const clauseOf = (reason: Reason): string =>
    reasonClause(reason) + (reason.kind === 'ahead' && isClear ? NONE_IN_ITS_FILES : '');
  return [
    ...reasons.filter((reason) => !isOrdinary(reason)).map(clauseOf),
    ...staleClauses(files),
    ...reasons.filter(isOrdinary).map(clauseOf),
  ];
}

/** The one line that the row, the card and the command line lead with. It has no full stop. */
export function driftSummary(drift: Drift, stale = NOTHING_STALE): string {
  const { obstacle, reasons, branchWork, basis, observedAt, now, head } = drift;
  if (obstacle) return wordObstacle(obstacle).summary;
  const all = driftClauses(reasons, stale);
  const clauses = all.join('; ');
  if (!clauses && observedAt) return 'Nothing has changed since we found it';
  // A branch's name keeps its case.
  if (reasons[0]?.kind === 'parked')
    return all.length > 1 || head !== 'same' ? clauses : `${clauses}, and has not moved`;
  if (stale.files.length > 0 && reasons.every(isOrdinary)) return clauses;
  if (!branchWork) return capitalize(clauses) || UNCHANGED[basis];
  if (!clauses)
    return branchWork.isFinished ? 'Reviewed; nothing is left to do' : `${branchWork.branch} has not moved`;
  return now ? `${clauses} on ${branchWork.branch}` : clauses;
}

function caveatSentence(caveat: Caveat): string {
  switch (caveat.kind) {
    case 'file-commit':
      return `Changes count from ${shortSha(caveat.commit)}, where the handoff was committed${caveat.named ? `, and not from ${shortSha(caveat.named)}, which it names` : ''}.`;
    case 'renamed':
      return `The branch ${caveat.from} was renamed to ${caveat.to}.`;
    case 'old-operation':
      return `A ${caveat.name} was already in progress when the handoff was saved, and still is.`;
    case 'accepted':
      return `You accepted the repo as it was at ${shortSha(caveat.commit)}, so commits count from there.`;
    case 'observed':
      return 'No fingerprint was recorded, so changes count from when we found it.';
    case 'equals-snapshot':
      return `Every file matches the handoff's checkpoint. Staging or diff settings changed the fingerprint, ${DISAGREES}.`;
    case 'longer-hashes':
      return `No file changed, but git's abbreviated hashes grew longer, ${DISAGREES}.`;
    case 'blind-spots': {
      const spots = caveat.spots.map(({ path, cause }) => `${path} (${BLIND_SPOTS[cause]})`);
      return `The files match, but we cannot see every edit to ${someOf(spots)}.`;
    }
  }
}

function advice({ verdict }: Drift, work: Work | null, { files }: Staleness, gates: Gate[]): string | null {
  if (verdict !== 'drifted') return null;
  const due = gates.filter(({ status }) => status === 'due').length;
  const isSafe = isInPlace(work) && files.every(({ change }) => change === 'changed');
  const clauses = [
    stashesOf(work).length > 0 ? 'Apply the stash before you resume' : isSafe && 'Safe to resume',
    due > 0 && `${count(due, 'gate needs', 'gates need')} to be run`,
  ];
  return clauses.some(Boolean) ? `${clauses.filter(Boolean).join('; ')}.` : null;
}

export function wordDrift(
  drift: Drift,
  work: Work | null,
  stale: Staleness,
  gates: Gate[],
): Omit<DriftView, 'badge'> {
  const { verdict, basis, observedAt, branch, head, tree, now, range, obstacle } = drift;
  return {
    verdict,
    basis,
    observedAt,
    branch,
    head,
    tree,
    now,
    range,
    isAway: drift.isAway ?? false,
    staleFiles: stale.files.map(staleFileView),
    summary: driftSummary(drift, stale),
    advice: advice(drift, work, stale, gates),
    notes: drift.caveats.map(caveatSentence),
    fix: obstacle && wordObstacle(obstacle).fix,
  };
}

export const omittedNote = (files: number): string =>
  `${count(files, 'file is', 'files are')} missing from the checkpoint, and so shown here as changed.`;

export function changesNote(limit: ChangesLimit | null, drift: Drift): string | null {
  if (!limit) return null;
  switch (limit.kind) {
    case 'not-compared':
      return `${driftSummary(drift)}.`;
    case 'merged':
      return "These are the branch's own commits, as they were merged.";
    case 'commits-only':
      return 'Only committed changes are shown. This handoff does not record the contents of its uncommitted files.';
    case 'branch-only':
      return "The task is not checked out, so only the changes in its branch's new commits are shown.";
    case 'no-base':
      return "The recorded commit is not in this clone, so only the checkpoint's files are compared.";
    case 'partial-snapshot':
      return omittedNote(limit.omitted);
    case 'no-snapshot':
      return 'This handoff has no checkpoint, so we can only tell whether the files that it lists are still uncommitted. Other files are compared with the recorded commit.';
  }
}
