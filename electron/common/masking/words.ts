// Tells what a machine made up from what people write: names, paths, hashes and UUIDs.

const SYLLABLE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** One word, a number, or a short hash such as a UUID's last group. */
const PLAIN_RUN = /^(?:[A-Z]?[a-z]{1,15}|[A-Z]{1,15}|[\da-f]{1,12}|[\dA-F]{1,12})$/;
/** In names, though they do not read as words. */
const TERM =
  /JWT|HTTPS?|[hH]ttps?|[Jj]wt|HTML|JSON|XML|URL|API|CSRF|HMAC|OAuth2?|(?:SHA|[sS]ha)(?:256|512)|[eE]d25519/g;
const SHORT_WORD = /^(?:is|to|Is|Of|To|By|Id|In|On|At|As|Or|If|Up)$/;
const MAX_WORD_CHARS = 15;
const MIN_RANDOM_CHARS = 12;

/** It has a vowel, and no heap of consonants. */
const isWord = (syllable: string): boolean =>
  syllable.length > 2
    ? /[aeiouy]/i.test(syllable) && !/[^aeiouy]{5}|q[^ul]/i.test(syllable)
    : SHORT_WORD.test(syllable);

/** Of a run of letters and digits: it keeps changing between cases and digits, or goes on longer than any word. */
function isRandomRun(run: string): boolean {
  if (run.length < 4 || PLAIN_RUN.test(run)) return false;
  const syllables = run.replace(TERM, (term) => 'Term'.padEnd(term.length, 'e')).match(SYLLABLE) ?? [];
  if (run.length < syllables.length * 2.5 || syllables.some(({ length }) => length > MAX_WORD_CHARS))
    return true;
  const words = syllables.filter((each) => isWord(each) && /[a-z]/.test(each));
  return words.join('').length < run.length * 0.7;
}

/** True of a long hash too. */
export const looksRandom = (text: string, chars = MIN_RANDOM_CHARS): boolean =>
  text.length >= chars && (text.match(/[a-z\d]+/gi) ?? []).filter(isRandomRun).join('').length >= chars;

/** A random key may happen to read like words, but for a few syllables. */
export function hasOddSyllables(text: string): boolean {
  const runs = (text.match(/[a-z\d]+/gi) ?? []).filter((run) => !PLAIN_RUN.test(run));
  const odd = runs.flatMap((run) => run.match(SYLLABLE) ?? []).filter((each) => !isWord(each));
  return odd.length > 1 && runs.some((run) => /[A-Z]/.test(run) || run.length > MAX_WORD_CHARS);
}

/** For what follows a prefix, where less will do. */
export const mayBeKey = (text: string): boolean =>
  /^[a-z\d]{20}/i.test(text) || looksRandom(text) || hasOddSyllables(text);

export interface Span {
  start: number;
  end: number;
}

const LONG_WORD = /(?<![\w.+/=:-])[\w.+/=:-]{20,}/g;
/** One that follows `_` or `-` may be a key after its vendor's prefix. */
const HASH = /(?<![\w-])[\da-f]{13,}(?![\w-])/g;

const AFTER_PREFIX = /(?<![a-zA-Z\d])[a-z]{2,8}[_-]([\w-]{16,})/g;

/** Most long words are paths and names without any of this. */
const IRREGULAR = /\d[a-zA-Z]|[a-zA-Z]\d|[A-Z][a-z]?[A-Z]|[a-z\d]{16}|[_-][a-zA-Z]{20}/;

const holdsKey = (word: string): boolean =>
  IRREGULAR.test(word) &&
  (looksRandom(word.replace(HASH, '')) ||
    [...word.matchAll(AFTER_PREFIX)].some(([, rest = '']) => mayBeKey(rest)));

/** The long words, with their slashes and dots, that could be keys or hold one. Most texts have none. */
export function randomWordsIn(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: word, index } of text.length < 20 ? [] : text.matchAll(LONG_WORD))
    if (holdsKey(word)) spans.push({ start: index, end: index + word.length });
  return spans;
}
