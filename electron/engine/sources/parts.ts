// Small pieces that every source builds its results from.
import type { Problem, Question } from '../../../shared/handoff';
import type { Block } from '../../../shared/views';
import { capitalize } from '../../../shared/wording';
import { DeskError } from '../system/errors';
import type { Parsed } from './source';

export const error = (code: string, line: number | null, message: string): Problem => ({
  code,
  severity: 'error',
  line,
  message,
});

export const warning = (code: string, line: number | null, message: string): Problem => ({
  code,
  severity: 'warning',
  line,
  message,
});

export function blank(title: string): Parsed {
  const recorded = { branch: null, commit: null, fingerprint: null };
  return {
    title,
    writtenAt: null,
    folder: null,
    recorded,
    nextStep: null,
    openQuestions: [],
    gates: [],
    problems: [],
  };
}

/** Text that followed a label gains a capital, unless it opens with code. */
export function asSentence(text: string): string {
  return /^(?!(npm|npx|pnpm|yarn|git|cargo|pytest|cd) )[a-z]+[ ,]/.test(text) ? capitalize(text) : text;
}

export const question = (text: string, note: string | null = null): Question => ({
  text: asSentence(text),
  note,
});

export const markdownBlock = (heading: string, text: string | undefined): Block[] =>
  text ? [{ heading, kind: 'markdown', text }] : [];

export const bullets = (items: string[]): string =>
  items.map((item) => `- ${item.replaceAll('\n', '\n  ')}`).join('\n');

export function factsBlock(
  heading: string,
  pairs: [label: string, text: string | null | undefined][],
): Block[] {
  const facts = pairs.flatMap(([label, text]) => (text ? [{ label, text }] : []));
  return facts.length > 0 ? [{ heading, kind: 'facts', facts }] : [];
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() ? value.trim() : undefined;

export class BadJsonError extends DeskError {
  constructor(
    message: string,
    readonly line: number | null = null,
  ) {
    super(message);
  }
}

export function parseJsonObject(text: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (failure) {
    // The parser's own message quotes the text, which may hold a secret.
    const position = /position (\d+)/.exec(String(failure))?.[1];
    const line = position ? text.slice(0, Number(position)).split('\n').length : null;
    throw new BadJsonError('it is not valid JSON, perhaps because it is only half written', line);
  }
  if (!isRecord(value)) throw new BadJsonError('it holds JSON, but not an object');
  return value;
}
