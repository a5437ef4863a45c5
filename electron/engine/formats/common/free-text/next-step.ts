// Which part of a plain handoff gives its next step. Several may seem to, so they are ranked.
import { itemsOf, unbold, type Line } from '../../../base/markdown';
import { DAY_MS } from '../../../base/time';
import { asSentence } from '../parts';
import { dateIn, isPassed } from './dates';
import { partAfter, type Field } from './fields';
import { loosePart, subjectOf, trailOf, type Outline, type Part } from './outline';
import { HINT_RANK, isSetAside, KINDS, rankOf, rankOfLabel, RANKS } from './ranks';
import { asksForWork, isNone, stepIn } from './steps';
import { fold, hasLetters, isAbout, mentions, opensWith, without } from './vocabulary';

interface Candidate {
  part: Part;
  rank: number;
  isLabel?: boolean;
}

const MAX_CANDIDATES = 30;
/** Such as "Next task: the scan job". */
const TAIL = /(?:[:：]| [—–-]+ )\s*(.+)/;

/** The heading of a log's entry. */
const ENTRY = /^\W*(session\b|20\d\d\D)/i;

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
      const kind = isLabel && KINDS.find((each) => isAbout(field.label, each, 'priority', ...KINDS));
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
  const hinted = parts
    .filter((part) => part !== title && !part.parent && mentions(subjectOf(part), 'hint'))
    .filter(({ name }) => !mentions(name, 'advice'))
    .map((part) => ({ part, rank: HINT_RANK }));
  return [...keyed, ...headed, ...labelled, ...announced(opening, parts), ...hinted].filter(
    ({ part, rank }) => rank > 0 && !isSetAside(part),
  );
}

/** In a log of dated entries, only the latest one's plans still hold. */
function ofLatestEntry(candidates: Candidate[], parts: Part[]): Candidate[] {
  const times = candidates.map(({ part }) =>
    trailOf(part)
      .map(({ heading }) => dateIn(heading)?.time)
      .find(Boolean),
  );
  const last = Math.max(...times.map((time) => time ?? 0));
  const entries = new Map(
    parts.flatMap((part) => {
      const date = ENTRY.test(part.heading) ? dateIn(part.heading) : null;
      return date && isPassed(date) ? [[part, date.time]] : [];
    }),
  );
  // The latest entry may have no plans at all.
  const latest = Math.max(...entries.values());
  const isOutdated = (part: Part): boolean => (entries.get(part) ?? Infinity) <= latest - DAY_MS;
  return candidates.filter(
    ({ part }, index) => (times[index] ?? last) === last && !trailOf(part.parent).some(isOutdated),
  );
}

function stepOf({ part, rank, isLabel }: Candidate): string | null {
  if (rank === HINT_RANK) {
    const step = stepIn(part, { takesProse: true });
    return step && asksForWork(step) ? step : null;
  }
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
  const candidates = ofLatestEntry(candidatesOf(outline, fields), outline.parts).sort(
    (a, b) => b.rank - a.rank,
  );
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
