// What a restore, an import or an export makes, and what it leaves out.
import { count, shortSha, someOf } from '../../../../shared/wording';
import { shortenHome } from '../../../common/paths';
import { shellWord } from '../../../common/shell';
import type { BranchObstacle, Start } from '../../model/restore';
import type { NewerWork } from '../../transfer/identity';

const MAX_NAMED = 10;

export const NO_SNAPSHOT =
  'This handoff has no checkpoint, so any uncommitted changes that it had are not included.';
export const NO_SUBMODULES =
  'Submodules are not checked out. To get them, run this in the new worktree: git submodule update --init';
export const NO_LARGE_FILES =
  'Git LFS files are only pointers. To get their contents, run this in the new worktree: git lfs pull';
export const LARGE_FILES_STAY =
  'Its commits add files to Git LFS, and only their pointers are included. Push the branch, so that the other machine can get them.';

function obstacleClause(obstacle: BranchObstacle, recorded: string): string {
  switch (obstacle.kind) {
    case 'none-recorded':
      return 'the task had no branch';
    case 'bad-name':
      return 'the recorded name is not a valid branch name';
    case 'barred-name':
      return `this system does not allow a branch named ${recorded}`;
    case 'checked-out':
      return `${recorded} is checked out in ${shortenHome(obstacle.root)}`;
    case 'name-clash':
      return `the name ${recorded} conflicts with the branch ${obstacle.other}`;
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
  return added > 0 ? `${sha}; adds ${count(added, 'commit')} to the clone` : sha;
}

export const choiceLabel = ({ tip, branch }: Start, isCheckpoint: boolean): string =>
  tip ? `At the tip of ${branch}` : isCheckpoint ? 'As it was at the checkpoint' : 'As the handoff left it';

export const laterLossSentence = (checkpoint: string): string =>
  `Changes made after the handoff were lost, and are not included. To get them back, restore checkpoint ${checkpoint} instead.`;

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
      `${someOf(missing, MAX_NAMED)} cannot be included: over a size limit, a submodule or nested repo, or damaged in the checkpoint.`,
    omitted > 0 && `${count(omitted, 'more file')} did not fit in the checkpoint, and cannot be included.`,
  ].filter((sentence) => sentence !== false);
}

export const passedOverSentence = (paths: string[]): string =>
  `The newer commits changed ${someOf(paths, MAX_NAMED)}, so the handoff's uncommitted changes there are not applied. They stay in its checkpoint.`;

export const outwardLinksSentence = (paths: string[]): string =>
  `${someOf(paths, MAX_NAMED)} ${paths.length === 1 ? 'is a symlink that points' : 'are symlinks that point'} outside the worktree.`;

export const barredFiltersSentence = (filters: string[], root: string): string =>
  `This repo is not trusted, so its own filters (${someOf(filters)}) do not run, and the files that they convert stay as git stores them. If you trust it, first run: handoff-desk add --trust ${shellWord(root)}`;

export const laterWorkSentence = (summary: string): string =>
  `The repo has changed since the handoff (${summary}). Those changes are not included.`;

export function secretsSentence(places: string[], isPartial: boolean): string | null {
  const sentences = [
    places.length > 0 &&
      `Something looks like a secret in ${someOf(places, MAX_NAMED)}. It is exported unmasked, so be careful who gets the file.`,
    isPartial && 'The task is too large to search all of it for secrets.',
  ];
  return sentences.filter(Boolean).join(' ') || null;
}

export const laterText = ({ commits, files }: { commits: number; files: number }): string =>
  [commits > 0 && count(commits, 'commit'), files > 0 && count(files, 'uncommitted file')]
    .filter(Boolean)
    .join(' and ');

export const laterWorkStaysSentence = (later: string): string =>
  `The work since the handoff (${later}) is not included.`;

export const LOSS_STAYS = 'The lost work is not included in the export. Rescue it first.';

export const stashesStaySentence = (names: string[]): string =>
  `${someOf(names)} ${names.length === 1 ? 'was made on its branch, but is' : 'were made on its branch, but are'} not included.`;

export function newerWorkSentence({ title, hasRevision, hasCommits, hasEdits }: NewerWork): string {
  const parts = [hasRevision && 'a later handoff', hasCommits && 'later commits', hasEdits && 'later edits'];
  return `"${title}" has newer work here than in the exported file: ${parts.filter(Boolean).join(' and ')}. That work is not touched, but the list would show the older, imported state.`;
}
