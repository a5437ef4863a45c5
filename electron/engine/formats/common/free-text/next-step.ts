// Which part of a plain handoff gives its next step. A wrong step is far worse than none, so the heading and the
// step's own words must both speak for it, and no other part against it.
import { stepText } from '../whole-step';
import { lineOf } from './blocks';
import { candidatesOf, isSetAside, RANKS, type Candidate } from './candidates';
import type { Field } from './fields';
import { trailOf, type Outline, type Part } from './outline';
import { stepIn, type Found } from './steps';
import { fold, hasLetters, mentions, opensWith, piecesOf, STEP_KINDS, without } from './vocabulary';
import { intentOf } from './intent';

export interface Plan {
  /** Only where the evidence is strong. */
  step: string | null;
  /** What the step would be otherwise. It shows that work is left, and is not handed on unless a format vouches for the section. */
  guess: string | null;
  /** The section that holds the step, or is likeliest to. */
  part: Part | null;
}

/** It waits for something other than the next session. */
const AFTER = /^(after|once)\b(?!.*(session|hand ?o|resum|restart|reboot|compact|clear|read))/;
/** Such as "Next task: the scan job". */
const TAIL = /(?:[:：]| [—–-]+ )\s*(\S.*)/;

/** Such as "Possible next steps", or "Next steps (once it is merged)". */
const isProposed = ({ name }: Part): boolean =>
  mentions(name, 'choice') ||
  piecesOf(name)
    .slice(1)
    .some((piece) => opensWith(piece, 'proposal') || AFTER.test(piece));

function foundIn({ part, rank, promised }: Candidate): Found | null {
  const [whole = '', tail = ''] = TAIL.exec(part.heading) ?? [];
  const isInHeading =
    mentions(fold(part.heading.slice(0, -whole.length)), ...STEP_KINDS) &&
    hasLetters(without(fold(tail), ...STEP_KINDS, 'priority', 'filler')) &&
    (promised === 'step' || intentOf(tail) === 'order');
  const own = [lineOf(tail), lineOf(''), ...part.own];
  const found = isInHeading ? stepIn({ ...part, own }, 'step') : stepIn(part, promised);
  return found && { ...found, isSure: found.isSure && rank > 0 && !trailOf(part).some(isProposed) };
}

/** Where no heading speaks of steps, the first with a box to tick or a word for a plan. */
const likeliestOf = ({ parts, title }: Outline): Part | null =>
  parts.find(
    (part) =>
      part !== title &&
      (mentions(part.name, 'hint') || part.own.some(({ text }) => text.includes('- [ ]'))) &&
      !isSetAside(part),
  ) ?? null;

export function readPlan(outline: Outline, fields: Field[]): Plan {
  const candidates = candidatesOf(outline, fields);
  const textOf = ({ lines }: Found): string | null => stepText(lines, outline.source) || null;
  for (const [index, best] of candidates.entries()) {
    const found = foundIn(best);
    // "None" under a weaker heading says nothing of the others.
    if (!found || (found.lines.length === 0 && best.rank < RANKS.resume)) continue;
    const text = textOf(found);
    // Several topics or sessions each have their own steps, and nothing says whose come first.
    const hasRival = candidates.slice(index + 1).some(({ part, rank, promised }) => {
      const isAlike =
        part.name === best.part.name && rank === best.rank && !trailOf(part).includes(best.part);
      const rival = isAlike ? foundIn({ part, rank, promised }) : null;
      return rival && textOf(rival) !== text;
    });
    // The file's own next steps are all passed over, and a list of leftovers does not replace them.
    const isLeftover = (candidates[0]?.rank ?? 0) >= RANKS.nextSteps && best.rank <= RANKS.remaining;
    const part = best.section === undefined ? best.part : best.section;
    return { step: found.isSure && !hasRival && !isLeftover ? text : null, guess: text, part };
  }
  const headed = candidates.find(({ section }) => section === undefined);
  return { step: null, guess: null, part: headed?.part ?? likeliestOf(outline) };
}
