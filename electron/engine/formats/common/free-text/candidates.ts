// The parts of a plain handoff that may hold its next step, and how much each promises.
import { itemsOf, unbold, type Line } from '../../../base/markdown';
import { introduces, linesFrom } from '../whole-step';
import { lineOf } from './blocks';
import { partAfter, type Field } from './fields';
import { outdatedIn } from './log';
import { loosePart, subjectOf, trailOf, type Outline, type Part } from './outline';
import { isOver, type Promised } from './steps';
import {
  fold,
  hasLetters,
  isAbout,
  mentions,
  opensWith,
  piecesOf,
  STEP_KINDS,
  type Kind,
} from './vocabulary';

export interface Candidate {
  part: Part;
  rank: number;
  promised: Promised;
  /** For a label or a sentence, the section that it stands in. */
  section?: Part | null;
}

export const RANKS = { firstStep: 10, nextSteps: 8, nextSession: 6, resume: 5, remaining: 4, loose: 2 };
const MAX_CANDIDATES = 30;

const subjectsOf = (name: string): string[] => piecesOf(name.replace(/[(:—–].*/, '')).filter(hasLetters);

function promiseOf(name: string): Omit<Candidate, 'part'> | null {
  if (/^next[ .]?(js|auth|intl)\b/.test(name) || !mentions(name, ...STEP_KINDS)) return null;
  const pieces = piecesOf(name);
  const says = (kind: Kind): boolean => pieces.some((piece) => mentions(piece, kind));
  const saysOnly = (kind: Kind): boolean =>
    pieces.some((piece) => isAbout(piece, kind, ...STEP_KINDS, 'priority'));
  // In "Limitations and next steps", the first item may be either.
  const isMixed =
    !mentions(pieces[0] ?? '', ...STEP_KINDS) && mentions(pieces[0] ?? '', 'gotchas', 'questions', 'trouble');
  const isSecond = subjectsOf(name).findIndex((piece) => mentions(piece, ...STEP_KINDS)) > 0;
  const steps = isMixed ? 'hint' : isSecond ? 'work' : 'steps';
  if (says('firstStep'))
    return /(steps|actions|tasks|priorities|todos)\b/.test(name) || isMixed || isSecond
      ? { rank: RANKS.nextSteps + 1, promised: steps }
      : { rank: RANKS.firstStep, promised: 'step' };
  if (says('nextSteps')) return { rank: RANKS.nextSteps, promised: steps };
  const work = isMixed ? 'hint' : 'work';
  if (saysOnly('nextSession')) return { rank: RANKS.nextSession, promised: steps };
  if (saysOnly('resume')) return { rank: RANKS.resume, promised: saysOnly('remaining') ? work : 'hint' };
  if (saysOnly('remaining')) return { rank: RANKS.remaining, promised: work };
  return { rank: 0, promised: 'hint' };
}

/** What stands near the top, or where the file tells its state or its plans, speaks for all of it. */
const isCentral = (part: Part | null): boolean =>
  !part ||
  mentions(subjectOf(part), 'state', 'handoff', ...STEP_KINDS) ||
  /^session\b|20\d\d/.test(part.name);

function ofLabel(field: Field): Candidate[] {
  const { label, value, part: section, isFrontMatter, isHeading } = field;
  const isOfSteps = STEP_KINDS.some((kind) => isAbout(label, kind, ...STEP_KINDS, 'priority'));
  const promise = isOfSteps && !isFrontMatter && !isHeading ? promiseOf(label) : null;
  if (!promise) return [];
  const { rank, promised } = promise;
  const found = { part: partAfter(field), section };
  return isCentral(section)
    ? [{ ...found, rank: rank - 1.5, promised: promised === 'steps' && value ? 'step' : promised }]
    : [{ ...found, rank: rank >= RANKS.nextSteps ? RANKS.remaining - 1 : 0, promised: 'hint' }];
}

/** A sentence such as "The next step is to…", or a line such as "Good next steps, in order of value:". */
function announcedIn(section: Part | null, { opening }: Outline): Candidate[] {
  const lines = section?.own ?? opening;
  const candidate = (own: Line[], promised: Promised): Candidate[] => [
    { part: loosePart('', own, section), rank: RANKS.resume + 0.5, promised, section },
  ];
  for (const item of itemsOf(lines)) {
    const sentences = unbold(item.text).split(/(?<=\.) /);
    const text = sentences.find((sentence) => opensWith(fold(sentence), 'announces'));
    if (text && !introduces(text)) return candidate([{ ...lineOf(text), number: item.number }], 'step');
    if (!item.isListed && /^.{10,70}:$/.test(item.text) && mentions(fold(item.text), 'nextSteps'))
      return candidate(linesFrom(lines, item), 'steps');
  }
  return [];
}

function everyCandidate(outline: Outline, fields: Field[]): Candidate[] {
  const { keys, parts, title } = outline;
  const headed = [...keys, ...parts].flatMap((part): Candidate[] => {
    const isKey = keys.includes(part);
    const promise = /^\W*(priority 1|p0)\b/i.test(part.heading)
      ? { rank: RANKS.loose, promised: 'hint' as const }
      : promiseOf(isKey && part.name === 'now' ? 'next step' : part.name);
    if (!promise) return [];
    // A title such as "Next session" heads the whole file, and speaks only for what is right below it.
    if (part === title && part.children.length > 0)
      return [
        { part: { ...part, children: [] }, rank: Math.min(promise.rank, 1), promised: 'hint', section: null },
      ];
    // Within one topic, it may be about that alone.
    if (promise.rank <= RANKS.remaining)
      return [{ part, ...promise, promised: isCentral(part.parent) ? promise.promised : 'hint' }];
    const rank = promise.rank + (isKey ? 0.5 : isCentral(part.parent) ? 0 : -3.5);
    return [{ part, ...promise, rank: Math.max(rank, RANKS.loose) }];
  });
  const states = parts
    .filter((part) => mentions(subjectOf(part), 'state', ...STEP_KINDS))
    .slice(0, MAX_CANDIDATES);
  return [
    ...headed,
    ...fields
      .filter(({ label }) => mentions(label, ...STEP_KINDS))
      .slice(0, MAX_CANDIDATES)
      .flatMap(ofLabel),
    ...[null, ...states].flatMap((section) => announcedIn(section, outline)),
  ];
}

/** "Next steps (later)" is put off whole. Of "Next steps and future work", only the end is. */
function isPutOff(part: Part): boolean {
  if (!mentions(part.name, 'notNow')) return false;
  const subject = subjectOf(part);
  const isForNow = (piece: string): boolean =>
    mentions(piece, 'firstStep', 'nextSteps', 'nextSession') && !mentions(piece, 'notNow');
  return mentions(part.name.slice(subject.length), 'notNow') || !piecesOf(subject).some(isForNow);
}

/** Work to leave alone, and work that is over. */
export const isSetAside = (part: Part): boolean =>
  isOver(part) ||
  trailOf(part).some(
    (each) => (each === part || !promiseOf(each.name)) && (isPutOff(each) || opensWith(each.name, 'past')),
  );

/** The most telling first. One of rank 0 is only ever shown. */
export function candidatesOf(outline: Outline, fields: Field[]): Candidate[] {
  const isOutdated = outdatedIn(outline);
  return everyCandidate(outline, fields)
    .filter(({ part }) => !isSetAside(part) && !isOutdated(part))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_CANDIDATES);
}
