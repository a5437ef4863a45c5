// The first thing to do, out of one part of a plain handoff.
import { once } from '../../../../../shared/memo';
import { cellsOf, childrenOf, itemsOf, saysNone, unbold, type Item, type Line } from '../../../base/markdown';
import { NUMBERING, subjectOf, undecorated, type Part } from './outline';
import { fold, hasLetters, isAbout, mentions, opensWith, without, wordsOf } from './vocabulary';

const DONE =
  /^(\[[xX✓]\]|~~|[✅✔✓☑]|\(?(DONE|Done|done)\b[):])|[—–:-] ?✅ ?(DONE|[Dd]one)\b|(✅|✔\ufe0f?|[(—–-] ?(DONE|[Dd]one|COMPLETED?)\)?\.?)$/u;
const DOCUMENT = /\.md\b|\bdocs\//;
/** Finding one's feet in the repo is no step of the task. */
const BEARINGS =
  /^((run|check|do|use) )?(cd|pwd|git (status|log|pull|fetch|branch|diff|rev parse))\b(?!.*(&&|then|;) (?!git|cd))/;
const MAX_ITEMS = 50;
/** A longer subheading, such as "Tests for the lint rules", names work. */
const MAX_ADVICE_WORDS = 4;
const MIN_LEAD_CHARS = 30;
const MAX_LEAD_CHARS = 160;

const opener = once(() => {
  const { spaced, unspaced } = wordsOf('opener');
  return new RegExp(`^(${spaced}|${unspaced}),? ?`, 'u');
});

const aside = once(() => {
  const { spaced, unspaced } = wordsOf('aside');
  return new RegExp(`^(${spaced}|${unspaced}):`, 'i');
});

const sentenceEnd = once(() => {
  const { spaced, unspaced } = wordsOf('sequel');
  return new RegExp(`(?<=[.!。]) +(?=\\p{Lu})|(?<=。)|,? (${spaced}),? |${unspaced}`, 'u');
});

export const isDone = (text: string): boolean => DONE.test(text);

export const isNone = (text: string): boolean => {
  const folded = fold(text).replace(/^[(\s]+/, '');
  return (
    saysNone(text) ||
    (opensWith(folded, 'none') && /^\s*($|[.,;:()。，（—–-])/.test(without(folded, 'none', 'current')))
  );
};

export const asksForWork = (text: string): boolean => opensWith(fold(text), 'action');

const goesOn = (text: string): boolean => /[:：]$/.test(text);

const cleaned = (text: string): string => undecorated(unbold(text).replace(/^(> ?)+|^\[[ ~-]?\]\s*/, ''));

function isPreamble(sentence: string): boolean {
  const folded = fold(sentence).replace(opener(), '');
  const isAboutReading = mentions(folded, 'thisFile') || DOCUMENT.test(folded);
  // In some languages the verb comes last.
  const reads = opensWith(folded, 'read') || mentions(folded.slice(-8), 'read');
  const isOnlyDocuments =
    DOCUMENT.test(folded) && !hasLetters(folded.replace(/\S*\.md\b|\b(then|and)\b/g, ''));
  return (isAboutReading && reads) || isOnlyDocuments || BEARINGS.test(folded) || opensWith(folded, 'forbid');
}

function isEmptyGroup(text: string): boolean {
  const [name = '', value = ''] = text.split(/[:：] */, 2);
  return hasLetters(value) && isGroup(fold(name)) && isNone(value);
}

/** The text from its first sentence that asks for work. Null if none does. */
function workIn(text: string): string | null {
  if (isDone(unbold(text))) return null;
  let rest = cleaned(text);
  if (aside().test(rest) || isEmptyGroup(rest)) return null;
  for (
    let end = sentenceEnd().exec(rest);
    isPreamble(rest.slice(0, end?.index));
    end = sentenceEnd().exec(rest)
  ) {
    // What follows a ban explains it.
    if (!end || opensWith(fold(rest), 'forbid')) return null;
    rest = rest.slice(end.index + end[0].length).replace(/^Then,? /, '');
  }
  return hasLetters(rest) ? rest : null;
}

const joined = (lead: string, step: string | null | undefined): string =>
  step
    ? `${lead.replace(/\s*[:：]$/, '')}${/[.。]$/.test(lead) ? '' : ':'} ${step}`
    : lead.replace(/\s*[:：]$/, '');

function commandIn(lines: Line[]): string | null {
  const texts = lines.flatMap(({ text, isCode }) =>
    isCode && !/^\s*(#|```|~~~|$)/.test(text) ? text.trim() : [],
  );
  const step = texts
    .slice(0, MAX_ITEMS)
    .map((text) => workIn(text.replace(/^([-*$]|\d+\.) /, '')))
    .find(Boolean);
  return step && /^[a-z./][^`]*$/.test(step) ? `\`${step}\`` : (step ?? null);
}

function rowIn(lines: Line[]): string | null {
  const rows = lines.flatMap(({ text, isCode }) =>
    isCode ? [] : [cellsOf(text) ?? []].filter(({ length }) => length > 1),
  );
  const open = rows
    .slice(2)
    .find((cells) => !cells.some((cell) => isDone(unbold(cell)) || /^(done|completed?)$/i.test(cell)));
  const telling = open
    ?.map(cleaned)
    .filter((cell) => hasLetters(without(fold(cell), 'priority')) && cell.length > 3);
  return telling?.slice(0, 2).join(': ') || null;
}

function stepInList(items: Item[], lines: Line[]): string | null {
  const top = items[0]?.indent ?? 0;
  for (const [index, item] of items.slice(0, MAX_ITEMS).entries()) {
    const step = item.indent <= top ? workIn(item.text) : null;
    if (!step) continue;
    if (!goesOn(step)) return step;
    const below = lines.filter(
      ({ number }) => number > item.number && number < (items[index + 1]?.number ?? Infinity),
    );
    const children = childrenOf(items, index);
    const detail = stepInList(children, lines) ?? commandIn(below);
    if (detail || (children.length === 0 && !below.some(({ isCode }) => isCode)))
      return isGroup(fold(step)) ? detail : joined(step, detail);
  }
  return null;
}

const isGroup = (name: string): boolean =>
  !hasLetters(without(name, 'priority', 'nextSteps', 'firstStep', 'remaining', 'filler'));

/** Such as "Done: the importer", "The importer ✅" or "The importer (merged)". */
export function isOver(part: Part): boolean {
  const subject = subjectOf(part);
  return (
    opensWith(part.name, 'past') ||
    isAbout(part.name.slice(subject.length), 'past') ||
    isDone(part.heading) ||
    /[—–:-] ?✅/.test(part.heading)
  );
}

function stepInChildren({ children }: Part): string | null {
  for (const child of children.slice(0, MAX_ITEMS)) {
    const heading = workIn(child.heading.replace(NUMBERING, ''));
    const subject = subjectOf(child);
    const isAdvice =
      !NUMBERING.test(child.heading) &&
      mentions(subject, 'advice') &&
      subject.split(' ').length <= MAX_ADVICE_WORDS;
    const isSkipped = isAdvice || mentions(child.name, 'notNow') || isOver(child);
    if (isSkipped || (!heading && hasLetters(child.name))) continue;
    const inside = stepIn(child, { takesProse: true });
    if (!heading || isGroup(child.name)) {
      if (inside) return inside;
    } else if (NUMBERING.test(child.heading) && heading.length > 20) return heading;
    else if (inside || !child.own.some(({ text }) => /\[x\]/i.test(text))) return joined(heading, inside);
  }
  return null;
}

interface PartKind {
  /** The part states one step, so a paragraph or a command is that step, and a list below it only the details. */
  isSingle?: boolean;
  /** Under a heading that promises no step, a paragraph seldom is one. */
  takesProse: boolean;
}

/** It is introduced as reading, or starts with a document and what that holds. */
function isReadingList(intro: string, first: Item): boolean {
  const [, about] = /^\S+\.md\S* [—–-] (.+)/.exec(unbold(first.text)) ?? [];
  const isDescribed = about !== undefined && mentions(fold(about), 'read') && !asksForWork(about);
  return isDescribed || (goesOn(intro) && /^read\b.{0,30}$/i.test(unbold(intro)));
}

/** A paragraph that says more than "do these" belongs to the step below it. */
function withLead(lead: string, step: string, isSingle: boolean, isNumbered: boolean): string {
  const isTelling =
    (isSingle && lead.length > MIN_LEAD_CHARS) ||
    (goesOn(lead) && (asksForWork(lead) || (lead.includes('. ') && !isNumbered)));
  if (!isTelling) return step;
  return goesOn(lead) || lead.length < MAX_LEAD_CHARS ? joined(lead, step) : lead;
}

export function stepIn(part: Part, { isSingle = false, takesProse }: PartKind): string | null {
  const lines = part.own.map((line) =>
    line.isCode ? line : { ...line, text: line.text.replace(/^> ?/, '') },
  );
  const items = itemsOf(lines.filter(({ text }) => !cellsOf(text) && !text.startsWith('<!--')));
  const list = items.filter(({ isListed }) => isListed);
  const [first] = list;
  const isAbove = ({ number }: { number: number }): boolean => number < (first?.number ?? Infinity);
  const paragraphs = items.filter(isAbove).map(({ text }) => text);
  const intro = first ? (paragraphs.at(-1) ?? '') : '';
  if (first && isReadingList(intro, first)) return stepInChildren(part);
  // A list of bare names says nothing without the sentence that introduces it.
  const purpose = goesOn(intro) && /^`[^`\s]+`$/.test(first?.text ?? '') ? workIn(intro) : null;
  if (purpose) return joined(purpose, first?.text);

  const step = rowIn(lines.filter(isAbove)) ?? stepInList(list, lines) ?? stepInChildren(part);
  const lead = takesProse ? paragraphs.map(workIn).find(Boolean) : null;
  if (!lead) return step ?? (isSingle && !first ? commandIn(lines) : null);
  const isNumbered = /^\s*\d/.test(lines.find(({ number }) => number === first?.number)?.text ?? '1');
  if (step) return withLead(lead, step, isSingle, isNumbered);
  if (!goesOn(lead)) return lead;
  const command = first ? null : commandIn(lines);
  return command && joined(lead, command);
}
