// Front matter, and whole YAML files. Models often break YAML's rules, so each top-level key is parsed by
// itself, and one that is broken is read as plain lines.
import type * as Yaml from 'yaml';
import { isRecord } from '../../../base/json';
import { itemsOf, type Line } from '../../../base/markdown';
import { MAX_NESTING, TooDeepError } from '../../../base/nesting';
import { fold, opensWith } from './vocabulary';

export interface YamlEntry {
  key: string;
  line: number;
  /** One for a scalar. */
  items: string[];
  isList: boolean;
}

const KEY = /^["']?(\p{L}[\p{L}\p{N} _-]{0,60}?)["']? ?[:：](?: +(.*))?$/u;
/** What lies under these keys is about the handoff itself. */
const WRAPPER =
  /^(meta(data)?|git([ _]\w+)?|repo(sitory)?|session|hand_?(off|over)|context|state|current_state)$/i;
const ITEM_KEYS = [
  'task',
  'action',
  'step',
  'question',
  'item',
  'title',
  'description',
  'text',
  'what',
  'name',
];
const MAX_KEYS = 200;
const MAX_VALUE_LINES = 200;
const MAX_VALUE_CHARS = 10_000;

function textOf(value: unknown): string {
  if (!isRecord(value))
    return Array.isArray(value)
      ? value.map(textOf).join('; ')
      : typeof value === 'string'
        ? value.trim()
        : '';
  const own = ITEM_KEYS.map((key) => value[key]).find((text) => typeof text === 'string' && /\D/.test(text));
  const isDone =
    /^(true|yes)$/.test(fold(textOf(value.done))) || opensWith(fold(textOf(value.status)), 'finished');
  // A list item that holds a colon parses as a map of one key.
  const text = own
    ? textOf(own)
    : Object.entries(value)
        .map(([key, each]) => `${key}: ${textOf(each)}`)
        .join('; ');
  return isDone ? `[x] ${text}` : text;
}

function entriesOf(key: string, line: number, value: unknown): YamlEntry[] {
  if (isRecord(value) && WRAPPER.test(key))
    return Object.entries(value).flatMap(([inner, each]) => entriesOf(inner, line, each));
  const isGrouped = isRecord(value) && !ITEM_KEYS.some((name) => name in value);
  const values: unknown[] = Array.isArray(value)
    ? value
    : isGrouped
      ? Object.entries(value).flatMap(([name, each]): unknown =>
          Array.isArray(each) ? each : { [name]: each },
        )
      : [value];
  const items = values.map(textOf).filter((text) => !/^(null|~|)$/.test(text));
  return [{ key, line, items, isList: Array.isArray(value) || isGrouped }];
}

/** The library's first stage keeps its own stack, so it can tell the depth before the second one recurses. */
function isTooDeep(source: string, { Lexer, Parser, CST }: typeof Yaml): boolean {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > MAX_NESTING && parser.stack.filter(CST.isCollection).length > MAX_NESTING)
      return true;
  }
  return false;
}

function parseValue(first: string, rest: Line[], line: number): unknown {
  const source = [`key: ${first}`, ...rest.map(({ text }) => text)].join('\n').trimEnd();
  // Most values are one plain line, and need not wait for the library to load. There, "#42" is no comment.
  if (!source.includes('\n') && /^[\p{L}\p{N}/]/u.test(first) && !first.includes(' # ')) return first;
  const yaml = require('yaml') as typeof Yaml;
  if (isTooDeep(source, yaml)) throw new TooDeepError('YAML', line);
  try {
    // The failsafe schema leaves every value a string, so a hash such as 0897030 keeps its zero.
    const document = yaml.parseDocument(source.slice(0, MAX_VALUE_CHARS), {
      schema: 'failsafe',
      logLevel: 'silent',
    });
    if (document.errors.length === 0) return (document.toJS({ maxAliasCount: 0 }) as { key: unknown }).key;
  } catch {
    // It has an alias, which could nest a value in itself.
  }
  const items = itemsOf(rest).filter(({ indent }, _, [top]) => indent <= (top?.indent ?? 0));
  const texts = items.map(({ text }) => text);
  return /^[|>]?[+-]?$/.test(first) ? texts : [first.replace(/^["'“‘](.*)["'”’]$/, '$1'), ...texts].join(' ');
}

/** YAML allows no tab in an indent. */
const withoutTabs = (line: Line): Line => ({
  ...line,
  text: line.text.replace(/^\s+/, (indent) => indent.replaceAll('\t', '  ')),
});

export function readYaml(lines: Line[]): YamlEntry[] {
  const starts = lines.flatMap(({ text }, index) => (KEY.test(text) ? index : [])).slice(0, MAX_KEYS);
  return starts.flatMap((start, index) => {
    const [head, ...rest] = lines.slice(
      start,
      Math.min(starts[index + 1] ?? Infinity, start + MAX_VALUE_LINES),
    );
    const [, key = '', first = ''] = KEY.exec(head?.text ?? '') ?? [];
    const body = rest.filter(({ text }) => !/^(#|```|---$|\.\.\.$)/.test(text)).map(withoutTabs);
    const line = head?.number ?? 0;
    return entriesOf(key, line, parseValue(first, body, line));
  });
}

/** How many lines the front matter takes, or 0. */
export function frontMatterLength(lines: Line[]): number {
  const start = lines.findIndex(({ text }) => text !== '');
  if (lines[start]?.text !== '---') return 0;
  const end = lines.findIndex(({ text }, index) => index > start && /^(---$|\.\.\.$|##+ )/.test(text));
  const inside = lines.slice(start + 1, end < 0 ? undefined : end);
  if (!KEY.test(inside.find(({ text }) => !/^(#|$)/.test(text))?.text ?? '')) return 0;
  if (end >= 0 && !lines[end]?.text.startsWith('#')) return end + 1;
  // It was never closed, and ends with its first paragraph.
  return (
    start +
    1 +
    Math.max(
      0,
      inside.findIndex(({ text }) => /^(#|$)/.test(text)),
    )
  );
}
