// A plain handoff as a tree of parts, whether its author used headings, bold lines, tags or YAML keys.
import { capitalize } from '../../../../../shared/wording';
import { sectionsOf, splitLines, type Line } from '../../../base/markdown';
import { bullets } from '../parts';
import { fold } from './vocabulary';
import { frontMatterLength, readYaml, type YamlEntry } from './yaml';

export interface Part {
  heading: string;
  /** The heading without its number and symbols, folded. */
  name: string;
  level: number;
  /** Up to its first child. */
  own: Line[];
  /** With its children. */
  lines: Line[];
  parent: Part | null;
  children: Part[];
}

export interface Outline {
  /** Of the front matter, or of a YAML file. */
  entries: YamlEntry[];
  /** Those entries as parts. */
  keys: Part[];
  title: Part | null;
  /** What comes before the first part, the title apart. */
  opening: Line[];
  parts: Part[];
  lines: Line[];
  /** The text, whose long lines are whole. */
  source: string;
}

/** What lies beyond is shown and searched, but not read for fields. */
const MAX_LINES = 5000;
const MAX_CHARS = 300_000;
const TAG = /^<(\/?)([a-z][a-z_-]{2,30})>(.*?)(<\/\2>)?$/;
const HTML_TAG =
  /^(details|summary|div|table|thead|tbody|pre|code|center|span|sub|sup|blockquote|picture|section)$/;
/** Such as "2.1", "B)", "三、" or "Step 3:". */
export const NUMBERING =
  /^[^\p{L}\p{N}`]*(?:(?:step|task|priority|paso|passo|étape|schritt|шаг) \d+\b|\d{1,2}(?:\.\d+)*(?:[.)、]|(?= )|\ufe0f?\u20e3)|[A-Z][.)]|[一二三四五六七八九十]+[、.])[\s:：.—–-]*/iu;

/** Without the symbols that decorate its start. */
export const undecorated = (text: string): string =>
  text.replace(/^(?:[\p{So}\p{Sm}\s\ufe0f\u200d](?<![~<+=]))+/u, '');

const nameOf = (heading: string): string =>
  fold(heading.replace(NUMBERING, '')).replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})）]+$/gu, '');

/** People also head a section with a bold line or an underline. */
function asHeading(line: Line, before: Line | undefined, after: Line | undefined): Line {
  const underline =
    /^[\p{L}\p{N}]/u.test(line.text) && !before?.text
      ? /^(=|-)\1{2,}$/.exec(after?.text ?? '')?.[1]
      : undefined;
  const isBold = /^\*\*[^*]{1,120}\*\*[:：]?$/.test(line.text);
  const marks = underline === '=' ? '#' : underline ? '##' : isBold ? '######' : null;
  return marks ? { ...line, text: `${marks} ${line.text}` } : line;
}

/** A tag becomes a heading, above those that stand inside it. Its end becomes a heading with no text. */
function withHeadings(lines: Line[]): Line[] {
  let tag: string | null = null;
  return lines.flatMap((line, index) => {
    if (line.isCode) return line;
    const [, slash, name, text = '', end] = TAG.exec(line.text) ?? [];
    const at = (content: string): Line => ({ ...line, text: content });
    if (name && !slash && !tag && !HTML_TAG.test(name)) {
      tag = end ? null : name;
      return [at(`## ${capitalize(fold(name))}`), at(text), ...(end ? [at('## ')] : [])];
    }
    if (tag && line.text.endsWith(`</${tag}>`)) {
      const rest = at(line.text.slice(0, -`</${tag}>`.length));
      tag = null;
      return [rest, at('## ')];
    }
    if (/^(=|-)\1{2,}$/.test(line.text)) return at('');
    return tag && /^#{1,4} /.test(line.text)
      ? at(`##${line.text}`)
      : asHeading(line, lines[index - 1], lines[index + 1]);
  });
}

function partsOf(lines: Line[]): Part[] {
  const open: Part[] = [];
  return sectionsOf(lines).map(({ heading, level, lines: inside }) => {
    while ((open.at(-1)?.level ?? 0) >= level) open.pop();
    const parent = open.at(-1) ?? null;
    const part: Part = {
      heading,
      name: nameOf(heading),
      level,
      own: beforeHeading(inside),
      lines: inside,
      parent,
      children: [],
    };
    parent?.children.push(part);
    open.push(part);
    return part;
  });
}

export function beforeHeading(lines: Line[]): Line[] {
  const end = lines.findIndex(({ text, isCode }) => !isCode && /^ {0,3}#{1,6}[ \t]/.test(text));
  return end < 0 ? lines : lines.slice(0, end);
}

/** A part with no place in the tree. */
export const loosePart = (heading: string, lines: Line[], parent: Part | null = null): Part => ({
  heading,
  name: nameOf(heading),
  level: 2,
  own: lines,
  lines,
  parent,
  children: [],
});

const keyPart = ({ key, line, items, isList }: YamlEntry): Part =>
  loosePart(
    capitalize(fold(key)),
    splitLines(isList ? bullets(items) : items.join('')).map((each) => ({ ...each, number: line })),
  );

/** Some put their front matter in a fence. A next step tells that from a piece of config. */
function fencedState(lines: Line[]): Line[] {
  const start = lines.findIndex(({ text }) => /^```ya?ml$/.test(text)) + 1;
  const inside = lines.slice(
    start,
    lines.findIndex(({ text }, index) => index >= start && text === '```'),
  );
  return start > 0 && inside.some(({ text }) => /^next[_ ](action|step)s?:/.test(text)) ? inside : [];
}

export function readOutline(text: string, isYaml: boolean): Outline {
  const all = splitLines(text.slice(0, MAX_CHARS).split('\n', MAX_LINES).join('\n'));
  const length = isYaml ? all.length : frontMatterLength(all);
  const entries = readYaml(length > 0 ? all.slice(0, length) : fencedState(all));
  const lines = withHeadings(all.slice(length));
  const parts = partsOf(lines);
  const [first] = parts;
  const title =
    first && (first.level === 1 || parts.every((part) => part === first || part.level > first.level))
      ? first
      : null;
  // What the title says, such as "Phase 2 complete", is not said of each part.
  for (const child of title?.children ?? []) child.parent = null;
  const opening = [...beforeHeading(lines), ...(title?.own ?? [])];
  return { entries, keys: entries.map(keyPart), title, opening, parts, lines, source: text };
}

/** Its keys and parts, less a title of the first level, which heads the whole file and no topic. */
export const topicsOf = ({ keys, parts, title }: Outline): Part[] =>
  [...keys, ...parts].filter((part) => part !== title || part.level > 1);

/** What a key of the front matter holds. */
export const itemsUnder = ({ entries }: Outline, name: string): string[] =>
  entries.find(({ key }) => key === name)?.items ?? [];

/** The part and those that it lies in, the innermost first. */
export const trailOf = (part: Part | null): Part[] => (part ? [part, ...trailOf(part.parent)] : []);

/** A heading's subject: what comes before a remark in brackets, or after a dash or a colon. */
export const subjectOf = ({ name }: Part): string => name.split(/[(（:：—–,]| - /)[0]?.trim() ?? '';
