// From what left each checkpoint to removals: one for each wipe, however many steps that took.
import type { Settlement } from '../../../../shared/handoff';
import { seenUntil } from '../../model/checkpoint';
import type { Departure, Removal, Settled } from '../../model/work';
import type { CheckpointStore } from '../checkpoints/store';
import type { Followed } from './sequels';

const lostIn = ({ sequel }: Followed): Departure[] =>
  sequel.departures.filter(({ found }) => found?.fate === 'lost');

/** It goes by path, so a file that is lost later stands out again. */
function settlementOf({ rescued = [], dismissed = [] }: Settled, lost: Departure[]): Settlement | null {
  const [saved, either] = [new Set(rescued), new Set([...rescued, ...dismissed])];
  if (lost.every(({ path }) => saved.has(path))) return 'rescued';
  return lost.every(({ path }) => either.has(path)) ? 'dismissed' : null;
}

function removalOf(steps: [Followed, ...Followed[]], store: CheckpointStore): Removal {
  const [first] = steps;
  const { before: last, sequel } = steps.at(-1) ?? first;
  const lost = [
    ...new Map(
      steps
        .flatMap(lostIn)
        .reverse()
        .map((each) => [each.path, each]),
    ).values(),
  ].reverse();
  const { turn, isAdvanced, idleSince } = sequel;
  const weight = lost.reduce(
    (sum, each) => sum + (each.isScratch && (isAdvanced || turn) ? 0 : (each.weight ?? 0)),
    0,
  );
  const isFormatting = lost.every((each) => each.isFormatting);
  const isDropped = lost.some(({ wasStashed }) => wasStashed);
  return {
    before: first.before,
    steps: steps.map(({ before }) => before.id),
    files: lost.flatMap(({ found }) => found ?? []),
    // When a stash was dropped, we cannot tell.
    ...(isDropped
      ? { since: sequel.next?.at ?? seenUntil(last), until: null, turn: null }
      : { since: seenUntil(last), until: sequel.next?.at ?? null, turn }),
    canBeRescued: lost.some(({ isKept }) => isKept),
    how: sequel.isWorktreeRemoved ? 'worktree-removed' : isDropped ? 'stash-dropped' : 'put-back',
    weight,
    isAdvanced,
    idleSince,
    share: isFormatting && first.sequel.weight === 0 ? 1 : weight / Math.max(first.sequel.weight, 1),
    isFormatting,
    isDebug: lost.every(({ isDebug, isScratch }) => isDebug || isScratch),
    isRewind: steps.every((step) => step.sequel.isRewind),
    settled: settlementOf(store.sequels.settledOf(first.before.id), lost),
  };
}

/** Newest first. A reset and then a clean are one wipe, whose last good state is the one before both. */
export function removalsIn(followed: Followed[], store: CheckpointStore): Removal[] {
  const wipes: [Followed, ...Followed[]][] = [];
  for (const step of followed.filter((each) => lostIn(each).length > 0)) {
    const wipe = wipes.at(-1);
    const { sequel } = wipe?.at(-1) ?? {};
    const goesOn = wipe && sequel?.next?.id === step.before.id && !sequel.isAdvanced;
    const isSettledWithout =
      goesOn && removalOf(wipe, store).settled && !removalOf([...wipe, step], store).settled;
    if (goesOn && !isSettledWithout) wipe.push(step);
    else wipes.push([step]);
  }
  return wipes.map((steps) => removalOf(steps, store)).reverse();
}
