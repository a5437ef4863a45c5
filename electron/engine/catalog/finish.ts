import type { Problem } from '../../../shared/handoff';
import { findSecrets, maskSecrets, shortLine } from '../../common/secrets';
import type { Handoff, Parsed } from '../model/handoff';
import { revisionsOf } from './revision';

const MAX_TITLE_CHARS = 300;
const MAX_LINE_CHARS = 1000;
const MAX_LISTED = 200;

/** Bounds what a format made of a file. Secrets go now, since once cut short or searched, the API could not mask them. */
export function finish(
  parsed: Parsed,
  origin: Pick<Handoff, 'id' | 'format' | 'path' | 'foundIn' | 'savedAt' | 'createdAt' | 'isUnreadable'>,
  text = '',
  formerFormats: string[] = [],
): Handoff {
  const document = parsed.document ?? text;
  const secrets = findSecrets(document);
  const ownLines =
    secrets.problems.length > 0 && text && document.startsWith(text) ? text.split('\n').length : 0;
  const show = (value: string, length = MAX_LINE_CHARS): string => shortLine(value, length);
  const problems = [
    ...secrets.problems.map((problem) =>
      (problem.line ?? 0) > ownLines ? { ...problem, line: null } : problem,
    ),
    ...parsed.problems,
  ]
    .slice(0, MAX_LISTED)
    .map((problem): Problem => ({
      ...problem,
      severity: parsed.passesOwnChecker ? 'warning' : problem.severity,
      message: show(problem.message),
    }))
    .sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0);
  return {
    ...parsed,
    ...origin,
    title: show(parsed.title, MAX_TITLE_CHARS) || 'Untitled',
    nextStep: parsed.nextStep && show(parsed.nextStep),
    openQuestions: parsed.openQuestions
      .slice(0, MAX_LISTED)
      .map(({ text, note }) => ({ text: show(text), note: note && show(note) })),
    gates: parsed.gates
      .slice(0, MAX_LISTED)
      .map((gate) => ({ ...gate, command: maskSecrets(gate.command), note: show(gate.note) })),
    problems,
    document: secrets.masked,
    ...revisionsOf(parsed, { ...origin, formerFormats, text }),
  };
}
