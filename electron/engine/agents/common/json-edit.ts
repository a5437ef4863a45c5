// Edits to someone else's JSON that leave every other byte alone. The library's own would reformat their lines.
import { createScanner, getNodePath, type Node } from 'jsonc-parser';

const endOf = ({ offset, length }: Node): number => offset + length;

const splice = (text: string, from: number, to: number, added = ''): string =>
  text.slice(0, from) + added + text.slice(to);

const spaceBefore = (text: string, at: number): number => text.slice(0, at).trimEnd().length;

/** A line break and the indent for this depth, in the text's own style, and a value laid out for there. */
function layoutAt(text: string, depth: number): { newline: string; print: (value: unknown) => string } {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newline = (text.includes('\r\n') ? '\r\n' : '\n') + unit.repeat(depth);
  return { newline, print: (value) => JSON.stringify(value, null, unit).replaceAll('\n', newline) };
}

/** Of two with one key, the last counts. */
export const memberOf = (object: Node | undefined, key: string): Node | undefined =>
  object?.type === 'object'
    ? object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1]
    : undefined;

/** Adds a last item to a list or, with `key`, to an object. */
export function appendTo(text: string, parent: Node, value: unknown, key?: string): string {
  const depth = getNodePath(parent).length;
  const { newline, print } = layoutAt(text, depth + 1);
  const item = `${newline}${key === undefined ? '' : `${JSON.stringify(key)}: `}${print(value)}`;
  const close = endOf(parent) - 1;
  const at = spaceBefore(text, close);
  if (at === parent.offset + 1) return splice(text, close, close, item + layoutAt(text, depth).newline);
  const last = parent.children?.at(-1);
  const added = splice(text, at, at, item);
  return last ? splice(added, endOf(last), endOf(last), ',') : added;
}

export const replaceIn = (text: string, node: Node, value: unknown): string =>
  splice(text, node.offset, endOf(node), layoutAt(text, getNodePath(node).length).print(value));

/** Past any comments. */
function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return scanner.getTokenOffset();
}

/** Takes out an item of a list, or a value with its key. It undoes `appendTo`. */
export function removeFrom(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const index = siblings.indexOf(node);
  const space = spaceBefore(text, node.offset);
  // Space above its own line was there before it.
  const start = space + Math.max(0, text.slice(space, node.offset).search(/\r?\n[ \t]*$/));
  const before = siblings[index - 1];
  if (siblings[index + 1]) {
    const comma = commaAfter(text, node);
    return splice(splice(text, comma, comma + 1), start, endOf(node));
  }
  if (before) {
    const comma = commaAfter(text, before);
    return splice(splice(text, start, endOf(node)), comma, comma + 1);
  }
  const close = node.parent ? endOf(node.parent) - 1 : endOf(node);
  const isEmptied = space - 1 === node.parent?.offset && spaceBefore(text, close) === endOf(node);
  return splice(text, start, isEmptied ? close : endOf(node));
}
