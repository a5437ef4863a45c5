// How much a task asks of the user, which decides where the morning's list puts it.
import { DORMANT_MS, isWaiting } from './handoff';
import type { Row } from './rows';

/** These stand on top, in this order. */
const URGENT_TIERS = ['lost', 'interrupted', 'question', 'decision'] as const;
/** Each of these is one line at the end. */
export const FOLDED_TIERS = ['dormant', 'deleted', 'finished'] as const;
/** The most urgent first. `touched` is for drift in the task's own files. */
export const TIERS = [...URGENT_TIERS, 'touched', 'calm', ...FOLDED_TIERS] as const;

export type Tier = (typeof TIERS)[number];
export type FoldedTier = (typeof FOLDED_TIERS)[number];

export const isUrgent = (tier: Tier): boolean => (URGENT_TIERS as readonly Tier[]).includes(tier);
export const isFolded = (tier: Tier): tier is FoldedTier => (FOLDED_TIERS as readonly Tier[]).includes(tier);

export function tierOf(row: Row, now: number): Tier {
  const { badge, ending, state } = row;
  // A row does not move while it is checked again.
  const last = badge === 'checking' ? row.lastTier : undefined;
  if (row.isLost || last === 'lost') return 'lost';
  if (badge === 'finished' || badge === 'deleted') return badge;
  if (last === 'finished' || last === 'deleted') return last;
  if (!row.isPinned && now - row.touchedAt > DORMANT_MS) return 'dormant';
  if (ending && state === 'pending') return 'interrupted';
  if (row.questions > 0) return 'question';
  if (badge === 'needs-decision' || last === 'decision') return 'decision';
  return row.isTouched || last === 'touched' ? 'touched' : 'calm';
}

export const isAwake = (row: Row): boolean => isWaiting(row) && !row.snoozedUntil;

/** Whether it has a row of its own in the morning's list. Every count of open tasks is of these. */
export const isLive = (row: Row, now: number): boolean => isAwake(row) && !isFolded(tierOf(row, now));
