// A step with all that belongs to it: the lines that continue it, what is nested in it, and what it introduces.
import { isFence, isHeading, unbold, wholeTextOf, type Line } from '../../base/markdown';
import { asSentence } from './parts';

const MARKER = /^\s*(?:[-*+•]\s+|(\d{1,3})(?:[.)]\s+|[、）]\s*))/;
const RULE = /^\s*([-*_])\1{2,}$/;

const indentOf = ({ text }: Line): number => text.length - text.trimStart().length;

/** Null for a line that is no list item, and NaN for a bullet. */
function numberOf({ text, isCode }: Line): number | null {
  const marker = isCode ? null : MARKER.exec(text);
  return marker && Number(marker[1]);
}

export const isListed = (line: Line): boolean => numberOf(line) !== null;

export const introduces = (text: string): boolean => /[:：][*_]{0,2}$/.test(text);

export const withoutMarker = (text: string): string => text.replace(MARKER, '').trimStart();

export const linesFrom = (lines: Line[], start: { number: number }): Line[] =>
  lines.filter(({ number }) => number >= start.number);

/**
 * The list item or paragraph that opens `lines`. People often leave what belongs to it unindented. Where a section
 * `isOneList`, all up to the next number does.
 */
export function extentOf(lines: Line[], isOneList = false): Line[] {
  const [first] = lines;
  if (!first) return [];
  const [indent, own] = [indentOf(first), numberOf(first)];
  let last = first;
  let end = 1;
  /** The number of the last item in an unindented list of its own. */
  let inner: number | null = null;
  for (const [index, line] of lines.entries()) {
    if (index === 0 || (line.text === '' && !line.isCode)) continue;
    const isAdjacent = index === end;
    const isIntroduced = !last.isCode && introduces(last.text);
    const follows = isIntroduced || (isOneList && Boolean(own));
    const number = numberOf(line);
    if (line.isCode) {
      if (indentOf(line) < indent && !isIntroduced && !last.isCode) break;
    } else if (isHeading(line) || RULE.test(line.text)) break;
    else if (indentOf(line) > indent) {
      // It is nested.
    } else if (number === null) {
      if (!follows && (!isAdjacent || last.isCode)) break;
    } else {
      const goesOn = inner !== null && (Object.is(number, inner) || number === inner + 1);
      const isSibling =
        own !== null &&
        Number.isNaN(own) === Number.isNaN(number) &&
        !(number === 1 && own > 1 && isIntroduced);
      if (indentOf(line) < indent || (!goesOn && (isSibling || !(follows || isAdjacent)))) break;
      inner = number;
    }
    [last, end] = [line, index + 1];
  }
  return lines.slice(0, end);
}

/** Without the indent that they share. */
function dedented(texts: string[]): string[] {
  const shared = texts.reduce(
    (least, text) => (text ? Math.min(least, text.length - text.trimStart().length) : least),
    Infinity,
  );
  return texts.map((text) => text.slice(shared));
}

const MAX_STEP_LINES = 500;

/** Markdown with no bold marks, from lines whose first has lost its bullet or label. */
export function stepText(lines: Line[], source: string): string {
  const kept = lines.slice(0, MAX_STEP_LINES);
  const [first = '', ...rest] = wholeTextOf(kept, source).split('\n');
  const isCode = kept.slice(kept.findIndex(({ text }) => text.trim() !== '')).map((line) => line.isCode);
  const texts = [first, ...dedented(rest)];
  // Bold can span lines, so each stretch of prose loses its marks as one.
  const stretches: { isCode: boolean; texts: string[] }[] = [];
  texts.forEach((text, index) => {
    const open = stretches.at(-1);
    if (open && open.isCode === isCode[index]) open.texts.push(text);
    else stretches.push({ isCode: isCode[index] ?? false, texts: [text] });
  });
  const text = stretches
    .map(({ isCode, texts }) => {
      const joined = texts.join('\n');
      return isCode ? joined : joined.replace(joined.trim(), () => unbold(joined));
    })
    .join('\n');
  const command = /^[`~]{3,}\w*\n\s*([^\n`]+)\n[`~]{3,}$/.exec(text)?.[1];
  if (command && isFence(first)) return `\`${command}\``;
  return asSentence(lines.length > kept.length ? `${text}\n[…]` : text);
}

/** The step that follows `label` in the item or paragraph that opens `lines`. */
export function stepAfter(label: RegExp, lines: Line[], source: string, isOneList = false): string | null {
  const [first, ...rest] = extentOf(lines, isOneList);
  if (!first) return null;
  const text = withoutMarker(first.text);
  const value = unbold(text).replace(label, '').trim();
  if (value) return stepText([{ ...first, text: value }, ...rest], source);
  // A bare label has its step below it.
  const [head, ...tail] = extentOf(rest.slice(rest.findIndex((line) => line.text !== '')));
  return head ? stepText([{ ...head, text: withoutMarker(head.text) }, ...tail], source) : null;
}
