// Text from a repo or a handoff, for a prompt or a notice. It can close neither its quotes nor a tag around them.
import { escapeAll } from './controls';
import { shortLine } from './secrets';
import { wslPathOf } from './system/path-forms';

/** Writes the name of a branch or a file into a sentence. */
export type Naming = (name: string) => string;

export const asItIs: Naming = (name) => name;

const QUOTES = /["\p{Pi}\p{Pf}„＂〝-〟″‶ʺ˝ˮ״❝❞]/gu;
const INVISIBLE = /[\p{C}\p{Default_Ignorable_Code_Point}]/gu;
/** Besides those, what a chat box or a shell would act on, and spaces that are none. */
const UNSAFE_IN_NAME = new RegExp(
  String.raw`${QUOTES.source}|${INVISIBLE.source}|[<>\x60]|[^\P{Z} ]|\$(?=[({])|\\(?=$|u[0-9a-f]{4})`,
  'gu',
);

/** It still says exactly which file is meant, since what is unsafe is spelled as in JSON. */
export const quotedName: Naming = (name) => `"${escapeAll(name, UNSAFE_IN_NAME)}"`;

/** What stood between the quotes of `quotedName`, as it was. */
export const unescaped = (name: string): string =>
  name.replace(/\\u([0-9a-f]{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** Whether quotes are all that it needs. */
export const isSafeName = (name: string): boolean => name.search(UNSAFE_IN_NAME) < 0;

/** A path with no space or punctuation in it cannot pass for a sentence, and stays bare. */
export const quotedPath: Naming = (ours) => {
  // An agent that works in WSL knows its files by their names there.
  const path = wslPathOf(ours)?.path ?? ours;
  return /^[\w./\\:@~+-]+$/.test(path) ? path : quotedName(path);
};

/** One line of at most `length` characters. */
export function quotedText(text: string, length: number): string {
  const line = shortLine(text.replace(/\s/g, ' ').replace(INVISIBLE, ''), length);
  return `"${line.replace(QUOTES, "'").replaceAll('<', '‹').replaceAll('>', '›').replace(/\\+$/, '')}"`;
}
