// What a restore, an import or an export makes, and what it leaves out.
import { count, shortSha, someOf } from '../../../../shared/wording';
import { shortenHome } from '../../../common/paths';
import { shellWord } from '../../../common/shell';
import type { BranchObstacle, Start } from '../../model/restore';
import type { NewerWork } from '../../transfer/identity';

const MAX_NAMED = 10;

export const NO_SNAPSHOT =
  'There is no snapshot of its uncommitted files, so any that it had do not come along.';
export const NO_SUBMODULES =
  'Submodules are not checked out. To get them, run there: git submodule update --init';
export const NO_LARGE_FILES = 'The files of Git LFS are only pointers. To get them, run there: git lfs pull';
export const LARGE_FILES_STAY =
  'Its commits add files to Git LFS, and only their pointers go in. Push the branch, so that the other machine can get them.';

function obstacleClause(obstacle: BranchObstacle, recorded: string): string {
  switch (obstacle.kind) {
    case 'none-recorded':
      return 'the task had none';
    case 'bad-name':
      return 'git takes no branch of the recorded name';
    case 'barred-name':
      return `this system cannot hold a branch named ${recorded}`;
    case 'checked-out':
      return `${recorded} is checked out in ${shortenHome(obstacle.root)}`;
    case 'name-clash':
      return `the branch ${obstacle.other} rules out the name ${recorded}`;
    case 'moved':
      return `${recorded} has moved on`;
    case 'behind':
      return `${recorded} does not have that commit here`;
  }
}

export function branchText({ branch, isNewBranch, obstacle }: Start, recorded: string | null): string {
  if (!isNewBranch) return branch;
  return obstacle
    ? `${branch} (new, since ${obstacleClause(obstacle, recorded ?? '')})`
    : `${branch} (new in this clone)`;
}

export function commitText({ commit, tip }: Start, added: number): string {
  const sha = shortSha(commit);
  if (tip)
    return `${sha}, ${tip.behind > 0 ? 'since history was rewritten' : `${count(tip.ahead, 'commit')} after the handoff`}`;
  return added > 0 ? `${sha}; the clone gains ${count(added, 'commit')}` : sha;
}

export const choiceLabel = ({ tip, branch }: Start, isCheckpoint: boolean): string =>
  tip ? `At the tip of ${branch}` : isCheckpoint ? 'As it was then' : 'As the handoff left it';

export const laterLossSentence = (checkpoint: string): string =>
  `Work that was written after the handoff is lost, and does not come along. To get that, restore the checkpoint ${checkpoint} instead.`;

export function filesText(files: { kind: string }[]): string {
  const deletions = files.filter(({ kind }) => kind === 'deleted').length;
  const parts = [
    files.length > deletions && count(files.length - deletions, 'file'),
    deletions > 0 && count(deletions, 'deletion'),
  ];
  return parts.filter(Boolean).join(' and ') || 'None';
}

export function leftOutSentences(missing: string[], omitted: number): string[] {
  return [
    missing.length > 0 &&
      `${someOf(missing, MAX_NAMED)} cannot come along: over a size cap, a submodule or nested repo, or damaged in our store.`,
    omitted > 0 && `${count(omitted, 'more file')} did not fit in the snapshot, and cannot come along.`,
  ].filter((sentence) => sentence !== false);
}

export const passedOverSentence = (paths: string[]): string =>
  `The newer commits changed ${someOf(paths, MAX_NAMED)}, so the handoff's uncommitted version is not laid over that. The snapshot keeps it.`;

export const outwardLinksSentence = (paths: string[]): string =>
  `${someOf(paths, MAX_NAMED)} ${paths.length === 1 ? 'is a link that points' : 'are links that point'} out of the worktree.`;

export const barredFiltersSentence = (filters: string[], root: string): string =>
  `This repo is not trusted, so its own filters (${someOf(filters)}) do not run, and the files that they convert stay as git stores them. If you trust it, first run: handoff-desk add --trust ${shellWord(root)}`;

export const laterWorkSentence = (summary: string): string =>
  `The repo has changed since the handoff (${summary}). That does not come along.`;

export function secretsSentence(places: string[], isPartial: boolean): string | null {
  const sentences = [
    places.length > 0 &&
      `Something looks like a secret in ${someOf(places, MAX_NAMED)}. It goes in exactly as it is, so mind who gets the file.`,
    isPartial && 'There is too much to search all of it for secrets.',
  ];
  return sentences.filter(Boolean).join(' ') || null;
}

export const laterText = ({ commits, files }: { commits: number; files: number }): string =>
  [commits > 0 && count(commits, 'commit'), files > 0 && count(files, 'uncommitted file')]
    .filter(Boolean)
    .join(' and ');

export const LOSS_STAYS = 'Work that is lost here is not put back on the other machine. Rescue it first.';

export const stashesStaySentence = (names: string[]): string =>
  `${someOf(names)} ${names.length === 1 ? 'was made on its branch, and does' : 'were made on its branch, and do'} not come along.`;

export function newerWorkSentence({ title, hasRevision, hasCommits, hasEdits }: NewerWork): string {
  const parts = [hasRevision && 'a later handoff', hasCommits && 'later commits', hasEdits && 'later edits'];
  return `"${title}" has newer work here than the file has: ${parts.filter(Boolean).join(' and ')}. That stays where it is, but the task's row would follow the older state.`;
}
