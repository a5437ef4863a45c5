// Which part of a plain handoff gives its next step. Several may seem to, so they are ranked.
import { itemsOf, unbold, type Line } from '../../../text/markdown';
import { asSentence } from '../parts';
import { dateIn } from './dates';
import type { Field } from './fields';
import { loosePart, subjectOf, trailOf, type Outline, type Part } from './outline';
import { isNone, isOver, stepIn } from './steps';
import { fold, hasLetters, isAbout, mentions, opensWith, piecesOf, without, type Kind } from './vocabulary';

interface Candidate {
  part: Part;
  rank: number;
  isLabel?: boolean;
}

const RANKS = { firstStep: 8, nextSteps: 6, resume: 4, remaining: 2 };
const MAX_SUBJECT_WORDS = 6;
const KINDS = Object.keys(RANKS) as (keyof typeof RANKS)[];
const MAX_CANDIDATES = 30;
/** Such as "Next task: the scan job". */
const TAIL = /(?:[:：]| [—–-]+ )\s*(.+)/;

function rankOf(part: Part): number {
  const { name } = part;
  const pieces = piecesOf(name);
  // "Notes for the next session" and "Next commands" promise no step. "Notes and next steps" does.
  const promises = (kind: Kind): boolean =>
    pieces.some((piece) => mentions(piece, kind) && !mentions(piece, 'advice'));
  if (/^next[ .]?(js|auth|intl)\b/.test(name)) return 0;
  if (promises('firstStep'))
    return /(steps|actions|tasks)\b/.test(name) ? RANKS.nextSteps + 0.5 : RANKS.firstStep;
  if (promises('nextSteps')) return RANKS.nextSteps;
  if (promises('resume') && !mentions(subjectOf(part), 'advice')) return RANKS.resume;
  const isLeft = (piece: string): boolean =>
    mentions(piece, 'remaining') &&
    !mentions(piece, 'trouble', 'advice') &&
    piece.split(' ').length <= MAX_SUBJECT_WORDS;
  // Under "Known issues and follow-ups", only a box to tick shows which is which.
  const isMixed =
    mentions(name, 'trouble') &&
    !isLeft(pieces[0] ?? '') &&
    !part.lines.some(({ text }) => text.includes('[ ]'));
  if (pieces.some(isLeft)) return isMixed ? 0 : RANKS.remaining;
  return /\bnext steps\b|^(priority 1|p0)\b/.test(name) ? RANKS.remaining - 0.5 : 0;
}

function rankOfLabel({ line, part }: Field, kind: keyof typeof RANKS): number {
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

/** Work to leave alone, and the plans of earlier sessions. */
function isSetAside(part: Part): boolean {
  const isAside = (each: Part): boolean => mentions(each.name, 'notNow') || opensWith(each.name, 'past');
  return (
    isAside(part) ||
    isOver(part) ||
    trailOf(part.parent).some((outer) => isAside(outer) && rankOf(outer) === 0)
  );
}

/** A label's value and the lines that go on with it, as a part. */
export function partAfter({ label, value, line, part, after }: Field): Part {
  const lines = after();
  const start = value ? 0 : lines.findIndex(({ text }) => text !== '');
  const endsIt = ({ text, isCode }: Line, index: number): boolean =>
    index >= start &&
    !isCode &&
    (/^([-*] )?\*{0,2}\p{Lu}[\p{L} ]{1,24}\*{0,2}[:：]/u.test(text) ||
      text === '' ||
      (value !== '' && !/[:：]$/.test(value) && /^([-*]|\d+\.) /.test(text)));
  const end = lines.findIndex(endsIt);
  return loosePart(
    label,
    [{ number: line, text: value, isCode: false }, ...lines.slice(0, end < 0 ? undefined : end)],
    part,
  );
}

/** Sentences such as "The next step is to…", where the file tells its state. */
function announced(opening: Line[], parts: Part[]): Candidate[] {
  const states = parts.filter((part) => mentions(subjectOf(part), 'state') || rankOf(part) > 0);
  return [loosePart('', opening), ...states.slice(0, MAX_CANDIDATES)].flatMap((part) => {
    const sentences = itemsOf(part.own).flatMap(({ text }) => unbold(text).split(/(?<=\.) /));
    const text = sentences.find((sentence) => opensWith(fold(sentence), 'announces'));
    return text
      ? {
          part: loosePart('', [{ number: 0, text, isCode: false }], part),
          rank: RANKS.resume - 1,
          isLabel: true,
        }
      : [];
  });
}

function candidatesOf({ keys, parts, title, opening }: Outline, fields: Field[]): Candidate[] {
  const labelled = fields
    .flatMap((field) => {
      const isLabel = !field.isFrontMatter && !field.isHeading && mentions(field.label, ...KINDS);
      const kind = isLabel && KINDS.find((each) => isAbout(field.label, each, 'priority', 'resume'));
      return kind ? { field, kind } : [];
    })
    .slice(0, MAX_CANDIDATES)
    .map(({ field, kind }) => ({ part: partAfter(field), rank: rankOfLabel(field, kind), isLabel: true }));
  const keyed = keys.map((part) => ({
    part,
    rank: part.name === 'now' ? RANKS.firstStep : rankOf(part) + (rankOf(part) > RANKS.remaining ? 1 : 0),
  }));
  // A title such as "Next session" heads the whole file, and speaks only for a list right below it.
  const headed = parts.map((part) =>
    part === title && part.children.length > 0
      ? { part: { ...part, children: [] }, rank: Math.min(rankOf(part), RANKS.remaining) }
      : { part, rank: rankOf(part) },
  );
  return [...keyed, ...headed, ...labelled, ...announced(opening, parts)].filter(
    ({ part, rank }) => rank > 0 && !isSetAside(part),
  );
}

/** In a log of dated entries, only the latest one's plans still hold. */
function ofLatestEntry(candidates: Candidate[]): Candidate[] {
  const times = candidates.map(({ part }) =>
    trailOf(part)
      .map(({ heading }) => dateIn(heading)?.time)
      .find(Boolean),
  );
  const last = Math.max(...times.map((time) => time ?? 0));
  return candidates.filter((_, index) => (times[index] ?? last) === last);
}

function stepOf({ part, rank, isLabel }: Candidate): string | null {
  const step = stepIn(part, {
    isSingle: isLabel || rank >= RANKS.firstStep,
    takesProse: isLabel || rank > RANKS.remaining,
  });
  const [whole, tail = ''] = TAIL.exec(unbold(part.heading)) ?? [];
  const isInHeading =
    whole &&
    rank > RANKS.remaining &&
    hasLetters(without(fold(tail), 'priority', 'firstStep', 'nextSteps', 'resume', 'filler')) &&
    rankOf(loosePart(part.heading.slice(0, -whole.length), [])) > 0;
  if (!isInHeading || (step && tail.length < 12)) return step;
  return step ? `${tail}: ${step}` : tail;
}

/** The step, and the part that it stands in. */
export function readNextStep(outline: Outline, fields: Field[]): { step: string; part: Part } | null {
  const candidates = ofLatestEntry(candidatesOf(outline, fields)).sort((a, b) => b.rank - a.rank);
  for (const candidate of candidates.slice(0, MAX_CANDIDATES)) {
    const [first] = itemsOf(candidate.part.own);
    if (first && isNone(first.text)) {
      if (candidate.rank >= RANKS.nextSteps) return null;
      continue;
    }
    const step = stepOf(candidate);
    if (step) return { step: asSentence(step), part: candidate.part };
  }
  return null;
}
