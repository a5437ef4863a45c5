// Small pieces that every format builds its results from.
import type { Block } from '../../../../shared/detail';
import type { Problem, Question } from '../../../../shared/handoff';
import { capitalize } from '../../../../shared/wording';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from './format';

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

/** For formats that live in the temp folder, which a reboot may clear. */
export const copyProblems = ({ foundIn }: HandoffFile): Problem[] =>
  foundIn === 'kept'
    ? [warning('cleared-or-lost', null, 'The file is no longer in the temp folder. This is our copy of it.')]
    : [];

export function blank(title: string): Parsed<never> {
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

/** A program that is no word of a sentence, or any that an option follows. */
const COMMAND =
  /^((npm|npx|pnpm|yarn|bunx?|deno|node|git|gh|cargo|python|pytest|pip|uv|docker|kubectl|terraform|curl|dotnet|mvn|gradle|cd) |go (test|run|vet|build|mod)\b|\S+ --?[a-z])/;

/** Text that followed a label gains a capital, unless it opens with code. */
export const asSentence = (text: string): string =>
  /^[a-z]+[ ,]/.test(text) && !COMMAND.test(text) ? capitalize(text) : text;

const MAX_STEP_TITLE_CHARS = 100;

/** Only a whole step may stand for a title: part of one can say something else. */
export function titleOfStep(step: string | null | undefined): string | null {
  return step && step.length <= MAX_STEP_TITLE_CHARS && !step.includes('\n')
    ? step.replace(/[.。]$/, '')
    : null;
}

export const question = (text: string, note: string | null = null): Question => ({
  text: asSentence(text),
  note,
});

export const markdownBlock = (heading: string, text: string | undefined): Block[] =>
  text ? [{ heading, kind: 'markdown', text }] : [];

export const listedBlock = ({ listedPaths = [] }: Parsed): Block[] =>
  listedPaths.length > 0
    ? [
        {
          heading: 'Uncommitted at the handoff',
          kind: 'files',
          files: listedPaths.map(({ path, note = '' }) => ({ path, note, isReadable: false })),
        },
      ]
    : [];

export const bullets = (items: string[]): string =>
  items.map((item) => `- ${item.replaceAll('\n', '\n  ')}`).join('\n');

export function factsBlock(
  heading: string,
  pairs: [label: string, text: string | null | undefined][],
): Block[] {
  const facts = pairs.flatMap(([label, text]) => (text ? [{ label, text }] : []));
  return facts.length > 0 ? [{ heading, kind: 'facts', facts }] : [];
}

export function codeSpan(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text}\``;
}
