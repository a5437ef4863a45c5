// Which rows each view holds, and what a row is labelled.
import { DORMANT_DAYS, isCutOff, isOpen, isWaiting } from '../../shared/handoff';
import type { Row } from '../../shared/rows';
import { isAwake, type FoldedTier } from '../../shared/tiers';
import type { Badge } from '../../shared/verdict';
import { grouped } from '../../shared/wording';

/** In the sidebar's order. */
export const VIEWS = { open: 'Open', snoozed: 'Snoozed', done: 'Done' };

export type ViewName = keyof typeof VIEWS;

/** The one view that holds it. A superseded handoff is in none, since its task has a row. */
export function homeOf(row: Row): ViewName | null {
  if (row.state === 'done') return 'done';
  return isAwake(row) ? 'open' : isWaiting(row) ? 'snoozed' : null;
}

/** The evidence says that the work is over, so the thing to do is to mark it done. */
export const isOver = ({ badge }: Row): boolean => badge === 'finished' || badge === 'deleted';

/** Whichever matters most of its loss, its state, what it waits for and its verdict. */
export type Standing = 'lost' | 'done' | 'superseded' | 'interrupted' | 'question' | Badge;

export function standingOf(row: Row): Standing {
  const { isLost, state, badge, ending, questions } = row;
  if (isLost) return 'lost';
  if (state === 'done' || state === 'superseded') return state;
  if (isOver(row)) return badge;
  return ending ? 'interrupted' : questions > 0 ? 'question' : badge;
}

export const canResume = (row: Row): boolean =>
  isAwake(row) && isOpen(row.state) && isCutOff(row.ending) && !isOver(row);

const FOLDS: Record<FoldedTier, (amount: number) => string> = {
  dormant: () => `untouched for ${DORMANT_DAYS} days`,
  deleted: (amount) => (amount === 1 ? 'with a deleted branch' : 'with deleted branches'),
  finished: () => 'finished',
};

export const foldLabel = (tier: FoldedTier, amount: number): string =>
  `${grouped(amount)} ${FOLDS[tier](amount)}`;
