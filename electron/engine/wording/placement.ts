import { shortSha } from '../../../shared/wording';
import type { Placement } from '../model/placement';

export const lackingCommit = (root: string, commit: string): string =>
  `${root} does not have the recorded commit, ${shortSha(commit)}. Fetch it there, or locate another clone.`;

/** Why the task is checked in `root`, and not in the folder that its handoff names. */
export function placementSentence(
  placement: Placement,
  root: string | null,
  branch: string | null,
): string | null {
  const { relocation, choice, isWithoutWorktree } = placement;
  if (!relocation || !root)
    return choice && `You chose ${choice.to} for ${choice.from}, and that is no repo now.`;
  const { kind, from } = relocation;
  switch (kind) {
    case 'by-branch':
      return `${branch} is now checked out in ${root}, so it is checked there and not in ${from}.`;
    case 'moved':
      return `${from} was moved, so it is checked in ${root}.`;
    case 'by-commit':
      return `${from} is not a repo here. One known clone holds the recorded commit, so it is checked in ${root}.`;
    case 'chosen':
      return `You chose ${choice?.to} for ${choice?.from}${choice?.to === root ? '' : `, so it is checked in ${root}`}.`;
    case 'removed':
      return `Its worktree, ${from}, was removed.${isWithoutWorktree ? '' : ` ${branch} is now checked out in ${root}.`}`;
  }
}
