// A title that tells one handoff from another in a list. Most are headed "Handoff", or with the project's name.
import { basename, dirname } from 'node:path';
import { capitalize, clip } from '../../../../../shared/wording';
import { cellsOf, itemsOf, unbold } from '../../../base/markdown';
import { asSentence, titleOfStep } from '../parts';
import { partAfter, type Field } from './fields';
import type { Plan } from './next-step';
import { subjectOf, trailOf, undecorated, type Outline, type Part } from './outline';
import { fold, hasLetters, isAbout, mentions, STEP_KINDS, without, type Kind } from './vocabulary';

const MAX_BORROWED_CHARS = 100;
const MAX_NAME_WORDS = 4;
const MAX_NAME_CHARS = 30;
const MAX_TRIED_PARTS = 10;
const REMARK = /[(（][^()（）]*[)）]/g;
const DIVIDER = /[:：·|]| [—–-]+ /;
/** A long sentence ends at its first aside. */
const SENTENCE_END = /(?<=[\p{L}\p{N}`)]{3})\. |\.$|。|(?<=.{30})(?: — |; |；| \(|（)/u;
const DATE =
  /\d{4}[-_]?\d\d[-_]?\d\d(?:[T_ -]\d\d[:-]?\d\d(?:[:-]?\d\d)?)?|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?= \d)/gi;

/** What is left of a text without its dates and the words that every handoff shares. */
export const substanceOf = (text: string): string =>
  (
    without(fold(text.replace(DATE, ' ')), 'handoff', 'generic').match(/[\p{L}\p{N}]*\p{L}[\p{L}\p{N}]*/gu) ??
    []
  ).join(' ');

function isFolderName(text: string, path: string): boolean {
  const squashed = (name: string): string => substanceOf(name).replaceAll(' ', '');
  return dirname(path)
    .split(/[\\/]/)
    .some((name) => squashed(name) === squashed(text));
}

/** The words of a heading such as "Tide Table Project Handoff" that are a name, if that is all it has. */
function nameIn(heading: string): string | null {
  const words = heading.split(/[\s:：·|—–()（）]+/).filter((word) => substanceOf(word) !== '');
  const isName =
    words.length === 1 || (words.length <= MAX_NAME_WORDS && words.every((word) => !/^\p{Ll}+$/u.test(word)));
  const isLabelled =
    mentions(fold(heading), 'handoff') || heading.split(DIVIDER).some((piece) => substanceOf(piece) === '');
  return isName &&
    isLabelled &&
    (words.join('').length <= MAX_NAME_CHARS || /^[\w.-]+$/.test(words.join(' ')))
    ? words.join(' ')
    : null;
}

function firstSentence(text: string | null | undefined): string | null {
  const [sentence = ''] = undecorated(
    unbold(text ?? '')
      .replace(/^(> ?|\[.\] )+/, '')
      .replace(/\[([^\]]+)\]\([^)]*\)/g, '$1'),
  ).split(SENTENCE_END);
  const isAboutTheFile = mentions(fold(sentence), 'thisFile') || /hand-?o(ff|ver)/i.test(sentence);
  return hasLetters(substanceOf(sentence)) && !isAboutTheFile
    ? clip(asSentence(sentence.replace(/[:：]$/, '')), MAX_BORROWED_CHARS)
    : null;
}

const firstSentenceIn = ({ lines }: Part): string | null =>
  firstSentence(itemsOf(lines.filter(({ text }) => !cellsOf(text)))[0]?.text);

function saidUnder(kind: Kind, { keys, parts }: Outline, fields: Field[]): string | undefined {
  const labelled = fields
    .filter(
      ({ label, value, part, isHeading }) =>
        value && (!part || isHeading || mentions(part.name, 'state')) && isAbout(label, kind),
    )
    .map(partAfter);
  const headed = [...keys, ...parts].filter((part) => !part.parent?.parent && isAbout(subjectOf(part), kind));
  return (
    [...labelled, ...headed]
      .map(firstSentenceIn)
      .find((text) => text && /\S \S|[^ -~]|[\w-]{8}/.test(text)) ?? undefined
  );
}

export function readTitle(path: string, outline: Outline, fields: Field[], plan: Plan): string {
  const heading =
    outline.title?.level === 1 || mentions(outline.title?.name ?? '', 'handoff')
      ? (outline.title?.heading ?? '')
      : '';
  // A remark about the file, such as "(read this first)", says nothing of the work.
  const bare = heading.replace(REMARK, (remark) =>
    mentions(fold(remark), 'read', 'thisFile', 'handoff') ? '' : remark,
  );
  const stem = basename(path).replace(/\.\w+$/, '');
  const isOwn = substanceOf(bare) !== '' && !isFolderName(bare, path);
  // A file that is only called HANDOFF.md is, as a rule, headed with the project's name.
  const name = isOwn && substanceOf(stem) === '' && !/\d/.test(stem) ? nameIn(bare) : null;
  if (isOwn && !name) return heading;

  const key = (label: string): string | undefined =>
    fields.find((field) => field.isFrontMatter && field.label === label && substanceOf(field.value) !== '')
      ?.value;
  const inName =
    substanceOf(stem) &&
    capitalize(
      stem
        .replace(DATE, '')
        .replace(/hand-?o(ff|ver)/i, '')
        .replace(/[\s_-]+/g, ' ')
        .trim(),
    );
  const steps = fold(plan.guess ?? '');
  const unlessOfAStep = (text: string | null | undefined): string | undefined =>
    text && !steps.includes(fold(text.replace(/…$/, ''))) ? text : undefined;
  const subject =
    key('topic') ??
    key('title') ??
    saidUnder('topic', outline, fields) ??
    saidUnder('goal', outline, fields) ??
    key('phase') ??
    (inName || titleOfStep(plan.step)) ??
    unlessOfAStep(saidUnder('state', outline, fields)) ??
    unlessOfAStep(
      firstSentence(
        itemsOf(outline.opening).find(({ text, isListed }) => !isListed && /^\p{L}[^:：]{20}/u.test(text))
          ?.text,
      ),
    ) ??
    outline.parts
      .filter(
        (part) => part !== outline.title && !trailOf(part).some(({ name }) => mentions(name, ...STEP_KINDS)),
      )
      .slice(0, MAX_TRIED_PARTS)
      .map(firstSentenceIn)
      // "Path: /srv" says nothing of the work.
      .find((text) => unlessOfAStep(text) && !/^[\p{L} ]{1,16}: /u.test(text ?? ''));
  if (!subject) return heading || basename(path);
  return name && !fold(subject).includes(fold(name)) ? `${name} — ${subject}` : subject;
}
