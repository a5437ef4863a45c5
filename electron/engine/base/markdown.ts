// Just enough of Markdown's line structure to find fields and report their lines. The window renders
// with a full parser, which is too slow to run on thousands of files and not linear on hostile ones.

import { stripVTControlCharacters } from 'node:util';

export interface Line {
  number: number;
  text: string;
  /** Inside a code fence, or one of its two ends. */
  isCode: boolean;
}

export interface Section {
  heading: string;
  level: number;
  number: number;
  /** Up to the next heading of the same or a higher level. */
  lines: Line[];
}

export interface Item {
  number: number;
  indent: number;
  /** False for a paragraph. */
  isListed: boolean;
  /** Without its bullet, and with the lines that continue it. */
  text: string;
}

/** Text copied from a terminal can bring its colour codes along. */
const withoutColours = (line: string): string =>
  line.includes('\x1b') ? stripVTControlCharacters(line) : line;

/** Fields are looked for in this much of a line, which bounds every pattern's work. */
const MAX_LINE_CHARS = 2000;
const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})[ \t]+(.*)/;
const BULLET = /^(\s*)(?:(?:[-*+•]|\d{1,3}[.)])\s+|\d{1,3}[、）]\s*)(.*)/;

export function splitLines(text: string): Line[] {
  let fence: string | null = null;
  return text.split('\n').map((whole, index) => {
    const line = withoutColours(whole.slice(0, MAX_LINE_CHARS)).replaceAll('\u00a0', ' ').trimEnd();
    const marks = FENCE.exec(line)?.[1];
    const isCode = fence !== null || marks !== undefined;
    if (fence === null) fence = marks ?? null;
    else if (marks?.startsWith(fence) && line.trim() === marks) fence = null;
    return { number: index + 1, text: line, isCode };
  });
}

export const isFence = (line: string): boolean => FENCE.test(line);

export const isHeading = ({ text, isCode }: Line): boolean => !isCode && HEADING.test(text);

/** Drops pairs of bold marks. A code span, a glob, `**kwargs` and `__init__` keep theirs. */
export function unbold(text: string): string {
  // Few lines have any, and this is the parsers' most frequent call.
  if (!text.includes('**') && !text.includes('__')) return text.trim();
  const pieces = text.replace(/^__([^_]+)(?:__:|:__)/, '$1:').split(/(`[^`]*`|\*\*)/);
  let opener = -1;
  for (let index = 1; index < pieces.length; index += 2) {
    if (pieces[index] !== '**') continue;
    const before = (pieces[index - 1] || pieces[index - 2] || ' ').slice(-2);
    const after = (pieces[index + 1] || pieces[index + 2] || ' ').charAt(0);
    const isInGlob = before.endsWith('/') && (after === '/' || pieces[opener + 1]?.startsWith('/'));
    const isPower = /\d$/.test(before) && /\d/.test(after);
    if (opener >= 0 && !isInGlob && !isPower && /([^\s(]|: )$/.test(before)) {
      pieces[opener] = pieces[index] = '';
      opener = -1;
    } else if (after.trim() && !/[\w/]$/.test(before)) opener = index;
  }
  return pieces.join('').trim();
}

/** The content of a text that is one code span, or else the text. */
export const uncode = (text: string): string => /^`([^`]*)`$/.exec(text)?.[1]?.trim() ?? text;

export function sectionsOf(lines: Line[]): Section[] {
  const sections: Section[] = [];
  let open: Section[] = [];
  for (const line of lines) {
    const [, marks, heading = ''] = (line.isCode ? null : HEADING.exec(line.text)) ?? [];
    if (marks) open = open.filter(({ level }) => level < marks.length);
    for (const section of open) section.lines.push(line);
    if (marks) {
      const section = {
        heading: unbold(heading.replace(/ #+$/, '')),
        level: marks.length,
        number: line.number,
        lines: [],
      };
      sections.push(section);
      open.push(section);
    }
  }
  return sections;
}

/** List items, and paragraphs too, since people leave the bullet off. */
export function itemsOf(lines: Line[]): Item[] {
  const items: Item[] = [];
  let current: Item | null = null;
  for (const { number, text, isCode } of lines) {
    const bullet = BULLET.exec(text);
    if (isCode || text === '' || HEADING.test(text) || /^\s*([-*_])\1{2,}$/.test(text)) current = null;
    else if (!bullet && current) current.text = `${current.text} ${text.trim()}`.slice(0, MAX_LINE_CHARS);
    else
      items.push(
        (current = {
          number,
          indent: bullet?.[1]?.length ?? 0,
          isListed: bullet !== null,
          text: bullet?.[2] ?? text.trim(),
        }),
      );
  }
  return items;
}

/** The items nested under `items[index]`. */
export function childrenOf(items: Item[], index: number): Item[] {
  const indent = items[index]?.indent ?? Infinity;
  let end = index + 1;
  while ((items[end]?.indent ?? -1) > indent) end++;
  return items.slice(index + 1, end);
}

export function cellsOf(line: string): string[] | null {
  if (!line.trimStart().startsWith('|')) return null;
  const cells = line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/);
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}

export const textOf = (lines: Line[]): string =>
  lines
    .map(({ text }) => text)
    .join('\n')
    .trim();

/** The same from the text that they were split from, so that a long line is not cut. */
export function wholeTextOf(lines: Line[], source: string): string {
  const whole = source.split('\n');
  return textOf(
    lines.map((line) => {
      const text = whole[line.number - 1] ?? '';
      if (text.length <= MAX_LINE_CHARS || line.text === '') return line;
      // Its start may have lost a bullet or a label since.
      const read = text.slice(0, MAX_LINE_CHARS).trimEnd();
      return read.endsWith(line.text.slice(-20))
        ? { ...line, text: line.text + text.slice(read.length) }
        : line;
    }),
  );
}

/** "None", with or without a reason. "None of the tests pass" says something. */
export const saysNone = (text: string): boolean =>
  /^[_*(]*(none|nothing|n\/a|no (open )?(questions|blockers))( (yet|so far|currently|known|at (this time|the moment)|right now))?[_*]*( ?([.,;:()–—-]|because)|$)/i.test(
    text.trim(),
  );
