// Lines are compared as bytes, read as Latin-1, so no encoding has to be known.
import { groupBy } from '../../../shared/memo';

/** How often each line stands in a file. */
type Counts = Map<string, number>;

/** Turns a file's lines into those that are compared. */
export type View = (lines: string[]) => string[];

/** One line that the work added or deleted. It is held by a file in which the line stands `count` times. */
export interface ChangedLine {
  text: string;
  isAdded: boolean;
  /** At least that often for an added line, and at most for a deleted one. */
  count: number;
  /** The last line before it that the work left alone. */
  follows: string | null;
}

const BINARY_PROBE_BYTES = 8000;
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;
/** A character of three or four bytes is a word by itself, since Chinese and Japanese put no spaces between theirs. */
const WORD = /[\xe0-\xf4][\x80-\xbf]{2,3}|(?:[\w\x80-\xdf]|[\xe0-\xff](?![\x80-\xbf]))+/g;
const CONFLICT_MARKER = /^([<|>])\1{6} /;

export const HAS_WORD = /[\w\x80-\xff]/;

/** Indentation, blank lines and lone brackets tell nothing about whose work a file holds. */
export const wordLines: View = (lines) =>
  lines.map((line) => line.trim()).filter((line) => HAS_WORD.test(line) && !CONFLICT_MARKER.test(line));

/** The later ones are for work that only changes spacing, or only the order of lines. */
export const VIEWS: View[] = [
  wordLines,
  (lines) => lines,
  (lines) => lines.map((line, index) => `${lines[index - 1] ?? ''}\n${line}`),
];

/** Null for a binary file. */
export function linesOf(bytes: Buffer): string[] | null {
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return null;
  const lines = bytes.toString('latin1').replace(BYTE_ORDER_MARK, '').split(/\r?\n/);
  return lines.at(-1) ? lines : lines.slice(0, -1);
}

export function countsOf(lines: string[]): Counts {
  const counts: Counts = new Map();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

export function sharedLines(a: Counts, b: Counts): number {
  let shared = 0;
  for (const [line, count] of a) shared += Math.min(count, b.get(line) ?? 0);
  return shared;
}

export const isHeld = ({ text, isAdded, count }: ChangedLine, counts: Counts): boolean =>
  isAdded ? (counts.get(text) ?? 0) >= count : (counts.get(text) ?? 0) <= count;

/** The lines of `side` that `other` lacks, each with its number among its like and the shared line before it. */
function surplus(side: string[], other: Counts): { text: string; nth: number; follows: string | null }[] {
  const seen: Counts = new Map();
  const extra = [];
  let follows: string | null = null;
  for (const text of side) {
    const nth = (seen.get(text) ?? 0) + 1;
    seen.set(text, nth);
    if (nth > (other.get(text) ?? 0)) extra.push({ text, nth, follows });
    else follows = text;
  }
  return extra;
}

/**
 * `changed` is what the work added and what it deleted outright. Lines that it wrote over are kept apart, since
 * anyone's edit of the same line removes them too.
 */
export function compareLines(
  before: string[],
  after: string[],
): { changed: ChangedLine[]; replaced: ChangedLine[] } {
  const added = surplus(after, countsOf(before));
  const places = new Set(added.map(({ follows }) => follows));
  const removed = groupBy(surplus(before, countsOf(after)), ({ follows }) => places.has(follows));
  const deletions = (isReplaced: boolean): ChangedLine[] =>
    (removed.get(isReplaced) ?? []).map(({ text, nth, follows }) => ({
      text,
      follows,
      isAdded: false,
      count: nth - 1,
    }));
  return {
    changed: [
      ...added.map(({ text, nth, follows }) => ({ text, follows, isAdded: true, count: nth })),
      ...deletions(false),
    ],
    replaced: deletions(true),
  };
}

export const wordsOf = (lines: string[]): string[] =>
  lines.flatMap((line) => line.match(WORD) ?? []).map((word) => word.toLowerCase());
