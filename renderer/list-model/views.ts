// Which rows each view holds. A view is named as its rows are labelled.
import { DORMANT_MS, isCutOff, isOpen, isWaiting } from '../../shared/handoff';
import { LOST_LABEL, verdictLabel, type Badge } from '../../shared/verdict';
import type { Row } from '../../shared/rows';

/** What a row is labelled: whichever matters most of its loss, its state and its verdict. */
export type Standing = 'lost' | 'done' | 'superseded' | 'interrupted' | Badge;

export function standingOf({ isLost, state, badge, ending }: Row): Standing {
  if (isLost) return 'lost';
  // Nothing watches these handoffs' repos, so a verdict could be stale.
  if (state === 'done' || (state === 'superseded' && badge === 'checking')) return state;
  return ending && isOpen(state) && badge !== 'finished' ? 'interrupted' : badge;
}

export const isAwake = (row: Row): boolean => isWaiting(row) && !row.snoozedUntil;

export const isDormant = (row: Row, now: number): boolean =>
  isAwake(row) && !row.isLost && !row.isPinned && now - row.touchedAt > DORMANT_MS;

export const canReopen = (row: Row): boolean =>
  isAwake(row) && isCutOff(row.ending) && row.badge !== 'finished';

const stands = (standing: Standing) => (row: Row) => isAwake(row) && standingOf(row) === standing;

/** The most urgent first. */
export const VIEWS = {
  open: { label: 'Open', holds: isAwake },
  lost: { label: LOST_LABEL, holds: (row) => row.isLost },
  interrupted: { label: 'Interrupted', holds: stands('interrupted') },
  questions: { label: 'Questions', holds: (row) => isAwake(row) && row.questions > 0 },
  decision: { label: verdictLabel('needs-decision'), holds: stands('needs-decision') },
  drifted: { label: verdictLabel('drifted'), holds: stands('drifted') },
  finished: { label: verdictLabel('finished'), holds: stands('finished') },
  snoozed: { label: 'Snoozed', holds: (row) => isOpen(row.state) && row.snoozedUntil !== null },
  done: { label: 'Done', holds: (row) => row.state === 'done' },
} satisfies Record<string, { label: string; holds: (row: Row) => boolean }>;

export type ViewName = keyof typeof VIEWS;

export const VIEW_NAMES = Object.keys(VIEWS) as ViewName[];

/** Whether more rows may join a view when their verdicts are in. */
export const awaitsVerdicts = (view: ViewName, rows: Row[]): boolean =>
  ['lost', 'decision', 'drifted', 'finished'].includes(view) &&
  rows.some((row) => isAwake(row) && row.badge === 'checking');

export const countOf = (view: ViewName, rows: Row[]): number =>
  rows.reduce((sum, row) => sum + Number(VIEWS[view].holds(row)), 0);

/** In the order of the sort by urgency. `open` is for the rest. */
export const TIERS = ['lost', 'interrupted', 'questions', 'decision', 'open', 'finished'] as const;

export type Tier = (typeof TIERS)[number];

export const tierOf = (row: Row): Tier =>
  TIERS.find((tier) => tier !== 'open' && VIEWS[tier].holds(row)) ?? 'open';
