// Labelled fields, wherever people put them. Front matter is read as labelled lines too: every value must
// stay a string, and files often break YAML's rules.
import { cellsOf, unbold, uncode, type Line } from '../../text/markdown';

export interface Field {
  label: string;
  value: string;
  line: number;
  isFrontMatter: boolean;
}

const LABELLED = /^([a-z][a-z _-]{1,24}?)[`*]? ?[:：]\s*(.*)/i;
const RULE = /^[\s|:-]+$/;

const asLabel = (text: string): string =>
  uncode(unbold(text))
    .toLowerCase()
    .replace(/[:：]$/, '')
    .replace(/[\s_-]+/g, ' ')
    .trim();

/** How many lines the front matter takes, or 0. */
export function frontMatterLength(lines: Line[]): number {
  const start = lines.findIndex(({ text }) => text !== '');
  if (lines[start]?.text !== '---') return 0;
  return lines.findIndex(({ text }, index) => index > start && (text === '---' || text === '...')) + 1;
}

function pairsInText(text: string): [string, string][] {
  return unbold(text)
    .split(/[·|•]/)
    .flatMap((part) => {
      const [, label, value = ''] =
        LABELLED.exec(part.replace(/^(?:[^\p{L}\p{N}[]|\d{1,3}[.)] )+/u, '')) ?? [];
      return label ? [[asLabel(label), value.trim()] as [string, string]] : [];
    });
}

function pairsInRow(cells: string[], lines: Line[], index: number): [string, string][] {
  const [label = '', value = ''] = cells;
  const inCells = cells.flatMap(pairsInText).filter(([, text]) => text !== '');
  const isHeader = RULE.test(lines[index + 1]?.text ?? '');
  if (!isHeader || value.startsWith('`')) return [[asLabel(label), unbold(value)], ...inCells];
  // A header labels its columns, which says something only if there is a single row.
  const row = cellsOf(lines[index + 2]?.text ?? '');
  const isOnlyRow = row && !cellsOf(lines[index + 3]?.text ?? '');
  return isOnlyRow && cells.some((cell) => asLabel(cell) === 'branch')
    ? cells.map((cell, column) => [asLabel(cell), unbold(row[column] ?? '')])
    : [];
}

export function readFields(lines: Line[]): Field[] {
  const frontMatter = frontMatterLength(lines);
  return lines.flatMap(({ text, number, isCode }, index) => {
    const isFrontMatter = index < frontMatter;
    // An indented key there belongs to the key above it.
    if (isCode || (isFrontMatter && /^\s/.test(text))) return [];
    const cells = cellsOf(text);
    const whole = isFrontMatter ? pairsInText(text.replace(/[·|•]/g, '-')) : null;
    return (whole ?? (cells ? pairsInRow(cells, lines, index) : pairsInText(text))).map(([label, value]) => ({
      label,
      value: value.replace(/^(["'“‘])(.*)["'”’]$/, '$2'),
      line: number,
      isFrontMatter,
    }));
  });
}
