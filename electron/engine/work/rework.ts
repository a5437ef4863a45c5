// Whether a later version of a file carries the work on, though the work's own lines are gone.
import { groupBy, upsert } from '../../../shared/memo';
import type { FileChange, Version } from './file-change';
import { compareLines, countsOf, isHeld, sharedLines, wordLines, wordsOf } from './lines';

/**
 * How far we know that a version followed from the work itself. With `none`, the work may have been wiped first, and
 * only its words count. After a reset, a new file that is still there is the same one, but edits were put back.
 */
export type Lineage = 'none' | 'new-files' | 'all';

/** Of the words, and pairs of words, that the work brought in. */
const REWORDED_SHARE = 1 / 2;
/** For lines that stand in the very place of the work's. */
const IN_PLACE_SHARE = 1 / 4;
const MAX_STUB_LINES = 3;
/** Of the words that the base did not have at all. */
const NEW_WORDS_SHARE = 9 / 10;
const MIN_NEW_WORDS = 8;

/** Each word, and each with the next one. Pairs tell a reworded text from one on the same subject. */
function phrasesOf(lines: string[]): string[] {
  const words = wordsOf(lines);
  return words.concat(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}

export function gainedPhrases(before: string[], after: string[]): Set<string> {
  const had = countsOf(phrasesOf(before));
  return new Set(
    [...countsOf(phrasesOf(after))].flatMap(([phrase, count]) =>
      count > (had.get(phrase) ?? 0) ? phrase : [],
    ),
  );
}

const known = new WeakMap<FileChange, Set<string>>();
export const phrasesBroughtBy = (change: FileChange): Set<string> =>
  upsert(known, change, () => gainedPhrases(change.text?.before ?? [], change.text?.lines ?? []));

/** Formatting changes no word, and rewording leaves most. */
export function isReworded(change: FileChange, gained: Set<string>): boolean {
  const own = phrasesBroughtBy(change);
  return own.size > 0 && [...own].filter((phrase) => gained.has(phrase)).length >= REWORDED_SHARE * own.size;
}

/** Undoing a rename puts many lines back at their base, and takes next to nothing that was new. */
function keepsNewWords({ before, lines }: NonNullable<FileChange['text']>, after: string[]): boolean {
  const [old, now] = [new Set(wordsOf(before)), new Set(wordsOf(after))];
  const own = [...new Set(wordsOf(lines))].filter((word) => !old.has(word));
  return (
    own.length >= MIN_NEW_WORDS && own.filter((word) => now.has(word)).length >= NEW_WORDS_SHARE * own.length
  );
}

/** Whether half of the change is held, or has other lines in its place that take it further. */
function isRewrittenInPlace(
  { view, changed, replaced }: NonNullable<FileChange['text']>,
  before: string[],
  after: string[],
): boolean {
  const [then, now] = [view(before), view(after)];
  const [countsThen, countsNow] = [countsOf(then), countsOf(now)];
  const own = new Set(changed.map(({ text }) => text));
  const others = groupBy(
    compareLines(then, now).changed.filter(({ isAdded, text }) => isAdded && !own.has(text)),
    ({ follows }) => follows,
  );
  const stillReplaced = new Set(
    replaced.flatMap((line) => (isHeld(line, countsNow) && !isHeld(line, countsThen) ? [line.follows] : [])),
  );

  let gone = 0;
  for (const [place, lines] of groupBy(changed, ({ follows }) => follows)) {
    const missing = lines.filter((line) => !isHeld(line, countsNow));
    const [ours = [], theirs = []] = [missing, others.get(place) ?? []].map((side) =>
      wordsOf(side.map(({ text }) => text)),
    );
    const isAlike = sharedLines(countsOf(ours), countsOf(theirs)) >= IN_PLACE_SHARE * ours.length;
    const hasGrown = missing.length <= MAX_STUB_LINES && theirs.length > ours.length;
    if (!stillReplaced.has(place) && !(theirs.length > 0 && (isAlike || hasGrown))) gone += missing.length;
  }
  return gone * 2 <= changed.length && gone < changed.filter((line) => !isHeld(line, countsNow)).length;
}

/** `before` and `after` are the two sides of one later edit of the work's own file. */
export function isReworked(
  change: FileChange,
  before: Version | null,
  after: Version | null,
  lineage: Lineage,
): boolean {
  const { text, file, isModeOnly, isComparable } = change;
  if (!after || after.id === before?.id || isModeOnly || !isComparable) return false;
  // A file that counts as a whole was made anew.
  if (!text || !after.lines) return lineage === 'all' && (file.kind !== 'deleted' || before !== null);
  const isNew = text.before.length === 0 && !before;
  if (isNew && lineage !== 'none' && wordLines(after.lines).length > 0) return true;
  return (
    isReworded(change, gainedPhrases(before?.lines ?? [], after.lines)) ||
    (lineage === 'all' &&
      (keepsNewWords(text, after.lines) || isRewrittenInPlace(text, before?.lines ?? [], after.lines)))
  );
}
