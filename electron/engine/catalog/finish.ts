import { clip } from '../../../shared/wording';
import type { Handoff, Parsed, Source } from '../formats/format';
import { shortDigest } from '../system/digest';
import { oneLine } from '../../common/controls';
import { findSecrets, maskSecrets } from '../../common/secrets';

const MAX_TITLE_CHARS = 300;
const MAX_LINE_CHARS = 1000;
const MAX_LISTED = 200;

/** The one place where a source's result is masked and bounded, before anything can show it. */
export function finish(
  source: Source,
  parsed: Parsed,
  origin: Pick<Handoff, 'id' | 'path' | 'savedAt' | 'isUnreadable'>,
  text = '',
): Handoff {
  const document = parsed.document ?? text;
  const secrets = findSecrets(document);
  const ownLines =
    secrets.problems.length > 0 && text && document.startsWith(text) ? text.split('\n').length : 0;
  const show = (value: string, length = MAX_LINE_CHARS): string => clip(oneLine(maskSecrets(value)), length);
  const problems = [
    ...secrets.problems.map((problem) =>
      (problem.line ?? 0) > ownLines ? { ...problem, line: null } : problem,
    ),
    ...parsed.problems,
  ]
    .slice(0, MAX_LISTED)
    .map((problem) => ({ ...problem, message: show(problem.message) }))
    .sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0);
  // Damaged files are often alike, and must not share a state.
  const isDamaged = document.trim() === '' || parsed.problems.some(({ severity }) => severity === 'error');
  return {
    ...parsed,
    ...origin,
    format: source.format,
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
    revision: shortDigest(
      source.format,
      parsed.revision ?? document,
      isDamaged && !parsed.revision ? origin.id : null,
    ),
  };
}
