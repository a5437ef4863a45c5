import { createScanner, parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { MAX_NESTING, TooDeepError } from './nesting';
import { parseTime } from './time';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() ? value.trim() : undefined;

/** A time in a string, or since 1970 in milliseconds or seconds. Zero where there is none. */
export function timeIn(value: unknown): number {
  const number = typeof value === 'string' && /^\d{9,}$/.test(value) ? Number(value) : value;
  if (typeof number === 'number') return new Date(number < 1e11 ? number * 1000 : number).getTime() || 0;
  return typeof value === 'string' ? (parseTime(value)?.time ?? 0) : 0;
}

export class BadJsonError extends Error {
  constructor(
    message: string,
    readonly line: number | null = null,
  ) {
    super(message);
  }
}

export const causeOfJsonFault = ({ error }: ParseError): string =>
  printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();

/** Only its own kind of bracket closes a level, since the parser skips a stray one and goes deeper. */
function refuseDeepJson(text: string): void {
  const scanner = createScanner(text, true);
  const closers: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const mark = text[scanner.getTokenOffset()];
    if (mark === '[' || mark === '{') closers.push(mark === '[' ? ']' : '}');
    else if (mark === closers.at(-1)) closers.pop();
    if (closers.length > MAX_NESTING) throw new TooDeepError('JSON', scanner.getTokenStartLine() + 1);
  }
}

/** Models write comments, trailing commas and a code fence into JSON, and none of them changes what it says. */
export function parseJsonObject(text: string): Record<string, unknown> {
  const bare = text.replace(/^[ \t]{0,3}```\w*[ \t]*$/gm, '');
  const errors: ParseError[] = [];
  refuseDeepJson(bare);
  const value: unknown = parse(bare, errors, { allowTrailingComma: true });
  const [fault] = errors;
  if (fault) {
    throw new BadJsonError(
      `it is not valid JSON (${causeOfJsonFault(fault)}), and may be only half written`,
      bare.slice(0, fault.offset).split('\n').length,
    );
  }
  if (!isRecord(value)) throw new BadJsonError('it holds JSON, but not an object');
  return value;
}
