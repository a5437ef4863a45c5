import { shortenHome } from '../../../common/paths';
import type { Whereabouts, Restoration } from '../../model/whereabouts';

function restorationSentence({ isImported, branches }: Restoration): string {
  const how = isImported ? 'imported into a new worktree' : 'restored in a new worktree';
  return `The task was ${how}${branches ? `, and continues on ${branches.own} instead of ${branches.recorded}` : ''}.`;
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
  if (!relocation || !checkedIn) return chosen && `${chosen}, but that is no longer a repo.`;
  const [from, root] = [shortenHome(relocation.from), shortenHome(checkedIn)];
  switch (relocation.kind) {
    case 'by-branch':
      return `${branch} is now checked out in ${root}, so the task is checked there and not in ${from}.`;
    case 'moved':
      return `${from} was moved, so the task is checked at ${root}.`;
    case 'by-commit':
      return `${from} is not a repo here. Of the known clones, only ${root} contains the recorded commit, so the task is checked there.`;
    case 'chosen':
      return `${chosen}${choice?.to === checkedIn ? '' : `, so the task is checked at ${root}`}.`;
    case 'removed':
      return `Its worktree, ${from}, was removed.${isWithoutWorktree ? '' : ` ${branch} is now checked out in ${root}.`}`;
  }
}
