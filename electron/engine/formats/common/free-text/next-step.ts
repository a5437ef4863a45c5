// Which part of a plain handoff gives its next step. A wrong step is far worse than none, so the heading and the
// step's own words must both speak for it, and no other part against it.
import { itemsOf, unbold, type Line } from '../../../base/markdown';
import { introduces, linesFrom, stepText } from '../whole-step';
import { lineOf } from './blocks';
import { partAfter, type Field } from './fields';
import { outdatedIn } from './log';
import { loosePart, subjectOf, trailOf, type Outline, type Part } from './outline';
import { isOver, stepIn, type Found, type Promised } from './steps';
import {
  fold,
  hasLetters,
  isAbout,
  mentions,
  opensWith,
  piecesOf,
  STEP_KINDS,
  without,
  type Kind,
} from './vocabulary';
import { wordingOf } from './wording';

export interface Plan {
  /** Only where the evidence is strong. */
  step: string | null;
  /** What the step would be otherwise. It shows that work is left, and is never handed on. */
  guess: string | null;
  /** The section that holds the step, or is likeliest to. */
  part: Part | null;
}

interface Candidate {
  part: Part;
  rank: number;
  promised: Promised;
  /** For a label or a sentence, the section that it stands in. */
  section?: Part | null;
}

const RANKS = { firstStep: 10, nextSteps: 8, nextSession: 6, resume: 5, remaining: 4, loose: 2 };
const MAX_CANDIDATES = 30;
/** It waits for something other than the next session. */
const AFTER = /^(after|once)\b(?!.*(session|hand ?o|resum|restart|reboot|compact|clear|read))/;
/** Such as "Next task: the scan job". */
const TAIL = /(?:[:：]| [—–-]+ )\s*(\S.*)/;

function promiseOf(name: string): Omit<Candidate, 'part'> | null {
  if (/^next[ .]?(js|auth|intl)\b/.test(name) || !mentions(name, ...STEP_KINDS)) return null;
  const pieces = piecesOf(name);
  const says = (kind: Kind): boolean => pieces.some((piece) => mentions(piece, kind));
  const saysOnly = (kind: Kind): boolean =>
    pieces.some((piece) => isAbout(piece, kind, ...STEP_KINDS, 'priority'));
  // In "Limitations and next steps", the first item may be either.
  const isMixed =
    !mentions(pieces[0] ?? '', ...STEP_KINDS) && mentions(pieces[0] ?? '', 'gotchas', 'questions', 'trouble');
  const steps = isMixed ? 'hint' : 'steps';
  if (says('firstStep'))
    return /(steps|actions|tasks|priorities|todos)\b/.test(name) || isMixed
      ? { rank: RANKS.nextSteps + 1, promised: steps }
      : { rank: RANKS.firstStep, promised: 'step' };
  if (says('nextSteps')) return { rank: RANKS.nextSteps, promised: steps };
  const work = isMixed ? 'hint' : 'work';
  if (saysOnly('nextSession')) return { rank: RANKS.nextSession, promised: work };
  if (saysOnly('resume')) return { rank: RANKS.resume, promised: saysOnly('remaining') ? work : 'hint' };
  if (saysOnly('remaining')) return { rank: RANKS.remaining, promised: work };
  return {
    rank:
      pieces.some((piece) => opensWith(piece, 'nextSession', 'resume') || mentions(piece, 'remaining')) &&
      !isMixed
        ? RANKS.loose
        : 0,
    promised: 'hint',
  };
}

/** A label speaks for the whole file only near its top, or where it tells its state or its plans. */
function ofLabel(field: Field): Candidate[] {
  const { label, part, isFrontMatter, isHeading } = field;
  if (
    isFrontMatter ||
    isHeading ||
    !STEP_KINDS.some((kind) => isAbout(label, kind, ...STEP_KINDS, 'priority'))
  )
    return [];
  const promise = promiseOf(label);
  if (!promise) return [];
  const isCentral = !part || mentions(subjectOf(part), 'state', 'handoff', ...STEP_KINDS);
  const promised = !isCentral
    ? 'hint'
    : promise.promised === 'steps' && field.value
      ? 'step'
      : promise.promised;
  const rank = isCentral ? promise.rank - 1.5 : promise.rank >= RANKS.nextSteps ? RANKS.remaining - 1 : 0;
  return [{ part: partAfter(field), rank, promised, section: part }];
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

function candidatesOf(outline: Outline, fields: Field[]): Candidate[] {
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
    return [{ part, ...promise, rank: promise.rank + (isKey && promise.rank > RANKS.remaining ? 0.5 : 0) }];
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
const isSetAside = (part: Part): boolean =>
  isOver(part) ||
  trailOf(part).some(
    (each) => (each === part || !promiseOf(each.name)) && (isPutOff(each) || opensWith(each.name, 'past')),
  );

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
    (promised === 'step' || wordingOf(tail) === 'order');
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
  const isOutdated = outdatedIn(outline);
  const candidates = candidatesOf(outline, fields)
    .filter(({ part }) => !isSetAside(part))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_CANDIDATES * 10)
    .filter(({ part }) => !isOutdated(part, part.own[0]?.number ?? 0))
    .slice(0, MAX_CANDIDATES);
  for (const [index, best] of candidates.entries()) {
    const found = foundIn(best);
    if (!found || (found.lines.length === 0 && best.rank < RANKS.resume)) continue;
    const text = stepText(found.lines, outline.source) || null;
    // Several topics or sessions each have their own steps, and nothing says whose come first.
    const hasRival = candidates.slice(index + 1).some((other) => {
      const isAlike = other.part.name === best.part.name && other.rank === best.rank;
      const rival = isAlike && !trailOf(other.part).includes(best.part) ? foundIn(other) : null;
      return rival && stepText(rival.lines, outline.source) !== text;
    });
    const part = best.section === undefined ? best.part : best.section;
    return { step: found.isSure && !hasRival ? text : null, guess: text, part };
  }
  return {
    step: null,
    guess: null,
    part: likeliestOf(outline) ?? candidates.find(({ section }) => section === undefined)?.part ?? null,
  };
}
