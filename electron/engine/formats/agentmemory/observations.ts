// By default the server summarizes nothing: an observation is the user's prompt, or a tool's name and input.
import { textIn } from '../../base/json';
import type { Json } from './client';
import { textsIn } from './sessions';

/** The input is JSON that was cut short, so it seldom parses. */
const TELLING_INPUT = /"(command|description|file_?path|path|url|query)": ?"((?:[^"\\]|\\.)+)/i;

export const isPrompt = ({ title }: Json): boolean => title === 'prompt_submit';

/** A search's pattern is stored among the files. */
export const filesOf = (row: Json): string[] =>
  row.type === 'search' && !summaryOf(row) ? [] : textsIn(row.files);

/** A title of one word is a tool's name. */
const summaryOf = ({ title }: Json): string | undefined =>
  /^\S+\s.*|.*[^\0-\x7f].*/s.exec(textIn(title) ?? '')?.[0];

/** What happened, in words that mean something without the tool. */
export function gistOf(row: Json): string | undefined {
  const subtitle = textIn(row.subtitle);
  const [, field, input] = TELLING_INPUT.exec(subtitle ?? '') ?? [];
  const text = input?.replace(/\\[nt]/g, ' ').replace(/\\(.)/g, '$1');
  const fromInput = field === 'command' && !text?.includes('`') ? `\`${text}\`` : text;
  return summaryOf(row) ?? (subtitle?.startsWith('{') ? fromInput : subtitle) ?? filesOf(row)[0];
}
