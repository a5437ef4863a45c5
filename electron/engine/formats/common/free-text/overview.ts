// The Overview of a plain handoff: how it opens, and the parts whose whole heading says that they matter.
import type { Block } from '../../../../../shared/detail';
import { itemsOf, textOf, type Line } from '../../../base/markdown';
import { markdownBlock } from '../parts';
import { readFields } from './fields';
import { readPlan } from './next-step';
import { NUMBERING, subjectOf, topicsOf, trailOf, type Outline, type Part } from './outline';
import { isAbout, mentions, piecesOf, type Kind } from './vocabulary';

/** Not "Summary", which many files have as a section of their own. */
export const OPENING = 'Introduction';

/** `also` names more parts to show, for a format that has its own. */
export function describeOutline(outline: Outline, also?: RegExp): Block[] {
  const { keys, title, opening } = outline;
  const parts = topicsOf(outline).filter((part) => part.heading && textOf(part.lines));
  const about = (kind: Kind): Part | undefined =>
    parts.find(
      (part) =>
        !part.parent &&
        piecesOf(subjectOf(part)).some((piece) => isAbout(piece, kind)) &&
        (kind !== 'state' || !keys.includes(part) || part.name !== 'status'),
    );
  const openingText = title && title.level > 1 ? '' : textOf(opening);
  const [goal, state] = [about('goal'), about('state')];
  // An opening that is only a byline says nothing of the work.
  const hasProse = opening.some(
    ({ text }) => text.length > 40 && !/^\W*[\p{L} ]{1,24}\W{0,2}[:：]/u.test(text),
  );
  const first =
    state && hasProse
      ? undefined
      : parts.find((part) => !keys.includes(part) && !mentions(part.name, 'questions'));
  const plan = readPlan(outline, readFields(outline));
  const [next, likeliest] = plan.step ? [plan.part, null] : [null, plan.part?.heading ? plan.part : null];
  // The step is shown above already.
  const isOnlyTheStep = (part: Part): boolean => part === next && itemsOf(part.lines).length < 2;
  const chosen = new Set([
    first,
    goal,
    state,
    next,
    about('decisions'),
    ...parts.filter(({ name }) => also?.test(name)),
  ]);
  const shown = parts.filter(
    (part) =>
      chosen.has(part) &&
      !isOnlyTheStep(part) &&
      !trailOf(part).some((outer) => outer === likeliest || (outer !== part && chosen.has(outer))),
  );
  const blockOf = ({ heading }: Part, lines: Line[]): Block[] =>
    markdownBlock(heading.replace(NUMBERING, '') || heading, textOf(lines));
  // It stands in for the step, so it comes first, and leaves the section that it lies in.
  const moved = new Set(likeliest?.lines);
  const rest = ({ lines }: Part): Line[] =>
    lines.filter((line, index) => !moved.has(line) && !moved.has(lines[index + 1] ?? line));
  return [
    ...(likeliest ? blockOf(likeliest, likeliest.lines) : []).map((block) => ({
      ...block,
      standsForStep: true,
    })),
    ...markdownBlock(OPENING, likeliest && likeliest === title ? '' : openingText),
    ...shown.flatMap((part) => blockOf(part, rest(part))),
  ];
}
