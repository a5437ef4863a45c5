// Tests of a text against the words of all languages at once.
import { once, upsert } from '../../../../../shared/memo';
import { LANGUAGES, type Words } from './languages';

export type Kind = Exclude<keyof Words, 'isUnspaced' | 'months'>;

/** The words of a heading or a label that speaks of work to come. */
export const STEP_KINDS = ['firstStep', 'nextSteps', 'nextSession', 'resume', 'remaining'] as const;

const LETTER = '[a-zа-я]';
const MAX_PHRASE_CHARS = 300;

const withoutAccents = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .replaceAll('ı', 'i');

/** As the table's words are matched: in lower case, without accents, full-width forms or markup, and with spaces between words. */
export function fold(text: string): string {
  const lower = text.slice(0, MAX_PHRASE_CHARS).toLowerCase();
  return (/[^ -~]/.test(lower) ? withoutAccents(lower).replaceAll('’', "'") : lower)
    .replace(/[`*]/g, '')
    .replace(/(?:[\s_]|(?<! )-)+/g, ' ')
    .trim();
}

/** As alternatives for a pattern, apart for the languages that put no spaces between words. */
function wordsOf(...kinds: Kind[]): { spaced: string; unspaced: string } {
  const listOf = (isUnspaced: boolean): string =>
    Object.values(LANGUAGES)
      .filter((words) => Boolean(words.isUnspaced) === isUnspaced)
      .flatMap((words) => kinds.flatMap((kind) => words[kind] ?? []))
      .join('|') || '(?!)';
  return { spaced: listOf(false), unspaced: listOf(true) };
}

function sourceOf(kinds: Kind[]): string {
  const { spaced, unspaced } = wordsOf(...kinds);
  return withoutAccents(`(?<!${LETTER})(?:${spaced})(?!${LETTER})|${unspaced}`);
}

const patterns = new Map<string, RegExp>();

const patternOf = (kinds: Kind[]): RegExp =>
  upsert(patterns, kinds.join(), () => new RegExp(sourceOf(kinds), 'gu'));

/** These take folded text. */
export const mentions = (text: string, ...kinds: Kind[]): boolean => text.search(patternOf(kinds)) >= 0;

export const opensWith = (text: string, ...kinds: Kind[]): boolean => text.search(patternOf(kinds)) === 0;

export const without = (text: string, ...kinds: Kind[]): string =>
  kinds.reduce((rest, kind) => rest.replace(patternOf([kind]), ' '), text);

/** The subjects of a heading such as "Blockers / open questions (for Monday)". */
export const piecesOf = (name: string): string[] =>
  name
    .replace(patternOf(['and']), '/')
    .split(/[(（:：—–,/&・、]| - /)
    .map((piece) => piece.trim());

export const hasLetters = (text: string): boolean => /\p{L}/u.test(text);

/** Whether it has such a word, and otherwise only words that do not change what it is about. */
export const isAbout = (text: string, kind: Kind, ...beside: Kind[]): boolean =>
  mentions(text, kind) && !hasLetters(without(text, kind, ...beside, 'current', 'filler'));

const monthPatterns = once(() =>
  Object.values(LANGUAGES).flatMap(({ months }) =>
    months
      ? months
          .split(' ')
          .map((name, index) => ({ pattern: new RegExp(`^${withoutAccents(name)}$`), month: index + 1 }))
      : [],
  ),
);

export function monthOf(name: string): number | undefined {
  const folded = fold(name);
  return monthPatterns().find(({ pattern }) => pattern.test(folded))?.month;
}
