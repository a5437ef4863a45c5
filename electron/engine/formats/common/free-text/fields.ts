// Labelled values, wherever people put them: in front matter, a line, a list or a table, or under a heading.
import { cellsOf, unbold, type Line } from '../../../base/markdown';
import { extentOf } from '../whole-step';
import { beforeHeading, loosePart, type Outline, type Part } from './outline';
import { fold } from './vocabulary';

export interface Field {
  /** Folded. */
  label: string;
  value: string;
  line: number;
  /** The whole line, where it is a labelled one. */
  lineText?: string;
  /** Null in the front matter and the opening. */
  part: Part | null;
  isFrontMatter: boolean;
  isHeading?: boolean;
  /** The lines that may go on with the value, up to the next heading. */
  after: () => Line[];
}

type Pair = [label: string, value: string];

const LABELLED = /^(\p{L}[\p{L}\p{N} _/&()'’+-]{0,40}?)[`*_]? ?[:：](?!\/\/)[*_]?\s*(.*)/u;
/** Such as: branch `rye-orders`. */
const SPANNED = /^(\p{L}[\p{L} ]{1,24}) (`.*)/u;
const MAX_FIELDS_A_LINE = 12;
const MAX_VALUE_LINES = 60;
const NEXT_LABEL = /^\*{0,2}\p{Lu}[\p{L} ]{1,24}\*{0,2}[:：]/u;
const RULE = /^[\s|:-]+$/;
/** Also before a bold label, since several may share a line. */
const DIVIDER = /[·|•｜]|(?<=\s)(?=\*\*[^*]{1,30}(?:[:：]\*\*|\*\*[:：]))/;

function pairsInText(text: string, isCell = false): Pair[] {
  if (!/[:：`]/.test(text)) return [];
  return text.split(DIVIDER, MAX_FIELDS_A_LINE).flatMap((piece, _, pieces): Pair[] => {
    const bare = unbold(piece).replace(/^(?:[^\p{L}\p{N}[`]|\d{1,3}[.)] )+/u, '');
    const [, label, value = ''] =
      LABELLED.exec(bare) ??
      (!isCell && (pieces.length > 1 || /`$|` ?@ ?[0-9a-f]{7}/.test(bare)) ? SPANNED.exec(bare) : null) ??
      [];
    return label ? [[label, value.trim()]] : [];
  });
}

function pairsInRow(cells: string[], lines: Line[], index: number): Pair[] {
  const [label = '', value = ''] = cells.map(unbold);
  const inCells = cells
    .slice(0, MAX_FIELDS_A_LINE)
    .flatMap((cell) => pairsInText(cell, true))
    .filter(([, text]) => text !== '');
  const isHeader = RULE.test(lines[index + 1]?.text ?? '');
  if (!isHeader || value.startsWith('`')) return [[label.replace(/[:：]$/, ''), value], ...inCells];
  // A header labels its columns, which says something only if there is a single row.
  const row = cellsOf(lines[index + 2]?.text ?? '');
  const isOnlyRow = row && !cellsOf(lines[index + 3]?.text ?? '');
  return isOnlyRow && cells.some((cell) => fold(cell) === 'branch')
    ? cells.map((cell, column) => [cell, unbold(row[column] ?? '')])
    : [];
}

/** A value that stands alone below its label. */
function valueBelow(lines: Line[]): string {
  const text = lines.find((line) => !/^\s*(```\w*)?$/.test(line.text))?.text ?? '';
  return /^(?:[-*] )?(`.*|\S+|\d{4}-\d\d-\d\d.{0,20})$/.exec(unbold(text))?.[1] ?? '';
}

function fieldsIn(lines: Line[], part: Part | null): Field[] {
  return lines.flatMap(({ text, number, isCode }, index) => {
    if (isCode) return [];
    const cells = cellsOf(text);
    const after = (): Line[] => (cells ? [] : beforeHeading(lines.slice(index + 1, index + MAX_VALUE_LINES)));
    return (cells ? pairsInRow(cells, lines, index) : pairsInText(text)).map(([label, value]) => ({
      label: fold(label),
      value: value.replace(/^(["'“‘])(.*)["'”’]$/, '$2'),
      line: number,
      lineText: text,
      part,
      isFrontMatter: false,
      after,
    }));
  });
}

/** What it says on its own line, or else alone on the next. */
export const valueOf = ({ value, after }: Field): string => value || valueBelow(after());

/** A label's value and the lines that go on with it, as a part. */
export function partAfter({ label, value, line, lineText, part, after }: Field): Part {
  const source = { number: line, text: lineText ?? value, isCode: false };
  // A bare label introduces what follows, whatever its line ends in.
  const [, ...extent] = extentOf([{ ...source, text: value ? source.text : `${source.text}:` }, ...after()]);
  const start = extent.findIndex(({ text }) => text !== '');
  const end = extent.findIndex(
    ({ text, isCode }, index) => !isCode && (value !== '' || index > start) && NEXT_LABEL.test(text),
  );
  return loosePart(
    label,
    [{ number: line, text: value, isCode: false }, ...extent.slice(0, end < 0 ? undefined : end)],
    part,
  );
}

export function readFields({ entries, title, opening, parts }: Outline): Field[] {
  const keys = entries.flatMap(({ key, line, items: [value], isList }): Field[] =>
    isList || !value
      ? []
      : [{ label: fold(key), value, line, part: null, isFrontMatter: true, after: () => [] }],
  );
  const inParts = parts.flatMap((part) => {
    if (part === title) return [];
    const line = (part.own[0]?.number ?? 1) - 1;
    const [label, value] = pairsInText(part.heading)[0] ?? [part.name, ''];
    const heading = {
      label: fold(label),
      value,
      line,
      part: part.parent,
      isFrontMatter: false,
      after: () => part.own,
    };
    return [{ ...heading, isHeading: true }, ...fieldsIn(part.own, part)];
  });
  return [...keys, ...fieldsIn(opening, null), ...inParts];
}
