// The lines of a part as its list items, paragraphs, code blocks and tables.
import { cellsOf, itemsOf, type Line } from '../../../base/markdown';
import { extentOf, isListed } from '../whole-step';

export interface Block {
  kind: 'item' | 'paragraph' | 'code' | 'table';
  /** An item has all that is nested in it. A paragraph leaves the list below it to be judged by itself. */
  lines: Line[];
  /** Of its first paragraph, on one line. */
  text: string;
  /** Whether a blank line follows it. */
  isSpaced: boolean;
}

export const MAX_BLOCKS = 50;

export const lineOf = (text: string): Line => ({ number: 0, text, isCode: false });

function kindOf(line: Line): Block['kind'] {
  if (line.isCode) return 'code';
  return cellsOf(line.text) ? 'table' : isListed(line) ? 'item' : 'paragraph';
}

export function blocksOf(own: Line[]): Block[] {
  const blocks: Block[] = [];
  let rest = own.map((line) => (line.isCode ? line : { ...line, text: line.text.replace(/^> ?/, '') }));
  while (blocks.length < MAX_BLOCKS) {
    const start = rest.findIndex(({ text }) => !/^(<!--.*|[-*_]{3,}|)$/.test(text));
    const first = rest[start];
    if (!first) break;
    rest = rest.slice(start);
    const kind = kindOf(first);
    const end = rest.findIndex((line) => kindOf(line) !== kind || (!line.isCode && line.text === ''));
    const lines = kind === 'item' ? extentOf(rest) : rest.slice(0, end < 0 ? undefined : end);
    blocks.push({
      kind,
      lines,
      text: itemsOf(lines)[0]?.text ?? '',
      isSpaced: rest[lines.length]?.text === '',
    });
    rest = rest.slice(lines.length);
  }
  return blocks;
}

export const linesOf = (blocks: Block[]): Line[] =>
  blocks.flatMap(({ lines, isSpaced }) => (isSpaced ? [...lines, lineOf('')] : lines));
