import { shortenHome } from '../../../common/paths';
import type { Whereabouts, Restoration } from '../../model/whereabouts';

function restorationSentence({ isImported, branches }: Restoration): string {
  const how = isImported ? 'imported into a worktree of its own' : 'restored in a worktree of its own';
  return `The task was ${how}${branches ? `, and goes on in ${branches.own} in place of ${branches.recorded}` : ''}.`;
}

/** Why the task is checked there, and not in the folder that its handoff names. */
export function whereaboutsSentence(
  whereabouts: Whereabouts,
  checkedIn: string | null,
  branch: string | null,
): string | null {
  const { restoration } = whereabouts;
  const sentences = [
    restoration && restorationSentence(restoration),
    relocationSentence(whereabouts, checkedIn, branch),
  ];
  return sentences.filter(Boolean).join(' ') || null;
}

function relocationSentence(
  whereabouts: Whereabouts,
  checkedIn: string | null,
  branch: string | null,
): string | null {
  const { relocation, choice, isWithoutWorktree } = whereabouts;
  const chosen = choice && `You chose ${shortenHome(choice.to)} for ${shortenHome(choice.from)}`;
  if (!relocation || !checkedIn) return chosen && `${chosen}, and that is no repo now.`;
  const [from, root] = [shortenHome(relocation.from), shortenHome(checkedIn)];
  switch (relocation.kind) {
    case 'by-branch':
      return `${branch} is now checked out in ${root}, so it is checked there and not in ${from}.`;
    case 'moved':
      return `${from} was moved, so it is checked in ${root}.`;
    case 'by-commit':
      return `${from} is not a repo here. One known clone holds the recorded commit, so it is checked in ${root}.`;
    case 'chosen':
      return `${chosen}${choice?.to === checkedIn ? '' : `, so it is checked in ${root}`}.`;
    case 'removed':
      return `Its worktree, ${from}, was removed.${isWithoutWorktree ? '' : ` ${branch} is now checked out in ${root}.`}`;
  }
}
