// How surely a heading or a label promises the next step. 0 is not at all.
import { itemsOf, type Line } from '../../../base/markdown';
import type { Field } from './fields';
import { subjectOf, trailOf, type Part } from './outline';
import { isOver } from './steps';
import { mentions, opensWith, piecesOf, type Kind } from './vocabulary';

export const RANKS = { firstStep: 8, nextSteps: 6, resume: 4, remaining: 2 };
export const KINDS = Object.keys(RANKS) as (keyof typeof RANKS)[];
/** For a heading that only hints at steps. */
export const HINT_RANK = 0.5;
const MAX_SUBJECT_WORDS = 6;

const isNumbered = ({ text, isCode }: Line): boolean => !isCode && /^\d\. /.test(text);

export function rankOf(part: Part): number {
  const { name } = part;
  const pieces = piecesOf(name);
  // "Notes for the next session" and "Next commands" promise no step. "Notes and next steps" does.
  const promises = (kind: Kind): boolean =>
    pieces.some((piece) => mentions(piece, kind) && !mentions(piece, 'advice'));
  // Where a heading starts with what is no work, only a box to tick shows which items are.
  const hasBoxes = (): boolean => part.lines.some(({ text }) => text.includes('[ ]'));
  const [lead = ''] = pieces;
  if (/^next[ .]?(js|auth|intl)\b/.test(name)) return 0;
  if (mentions(lead, 'limits') && !mentions(lead, ...KINDS) && !hasBoxes()) return 0;
  if (promises('firstStep'))
    return /(steps|actions|tasks)\b/.test(name) ? RANKS.nextSteps + 0.5 : RANKS.firstStep;
  if (promises('nextSteps')) return RANKS.nextSteps;
  if (promises('resume') && !mentions(subjectOf(part), 'advice')) return RANKS.resume;
  // A prompt for the next session is advice, unless it counts off steps.
  if (mentions(name, 'resume') && name.includes('prompt') && part.own.some(isNumbered))
    return RANKS.resume - 1;
  const isLeft = (piece: string): boolean =>
    mentions(piece, 'remaining') &&
    !mentions(piece, 'trouble', 'advice') &&
    piece.split(' ').length <= MAX_SUBJECT_WORDS;
  const isMixed = mentions(name, 'trouble') && !isLeft(lead) && !hasBoxes();
  if (pieces.some(isLeft)) return isMixed ? 0 : RANKS.remaining;
  return /\bnext steps\b|^(priority 1|p0)\b/.test(name) ? RANKS.remaining - 0.5 : 0;
}

export function rankOfLabel({ line, part }: Field, kind: keyof typeof RANKS): number {
  const around = part ? rankOf(part) : 0;
  // It marks the step in a part that rambles.
  if (around > RANKS.remaining && RANKS[kind] > Math.max(around, RANKS.resume)) return RANKS[kind] - 1;
  if (
    around > RANKS.remaining &&
    RANKS[kind] >= RANKS.nextSteps &&
    !itemsOf(part?.own ?? []).some((item) => item.isListed && item.number < line)
  )
    return around + 0.5;
  if (!part || mentions(subjectOf(part), 'state')) return RANKS[kind] - 1;
  // Deep in the text, it may be about one topic alone.
  return kind === 'remaining' ? 0 : RANKS.resume - 1;
}

/** "Next steps (later)" is put off whole. Of "Next steps and future work", only the end is. */
function isPutOff(part: Part): boolean {
  if (!mentions(part.name, 'notNow')) return false;
  const subject = subjectOf(part);
  const isForNow = (piece: string): boolean =>
    mentions(piece, 'firstStep', 'nextSteps', 'resume') && !mentions(piece, 'notNow');
  return mentions(part.name.slice(subject.length), 'notNow') || !piecesOf(subject).some(isForNow);
}

/** Work to leave alone, and the plans of earlier sessions. */
export function isSetAside(part: Part): boolean {
  const isAside = (each: Part): boolean => isPutOff(each) || opensWith(each.name, 'past');
  return (
    isAside(part) ||
    isOver(part) ||
    trailOf(part.parent).some((outer) => isAside(outer) && rankOf(outer) === 0)
  );
}
