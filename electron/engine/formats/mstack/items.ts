// The labelled bullets of an mstack handoff.
import type { Gate, Problem, Question } from '../../../../shared/handoff';
import { shortSha } from '../../../../shared/wording';
import { unquotePath } from '../../text/git-path';
import { childrenOf, itemsOf, saysNone, unbold, type Item, type Section } from '../../text/markdown';
import { asSentence, error, question, warning } from '../common/parts';

const CODE_SPAN = /(?<!`)(`{1,8})(?!`)(.+?)(?<!`)\1(?!`)/;
const STATE_LABELS = [
  'Base branch',
  'Upstream',
  'Ahead/behind',
  'Pull request',
  'Plan',
  'Existing stashes',
  'Worktrees and background jobs',
  'Tree health',
];
const STATE_LABEL = new RegExp(`(?:^|\\| ?)(${STATE_LABELS.join('|')}) ?:`, 'i');

const itemsIn = (section: Section | undefined): Item[] =>
  itemsOf(section?.lines ?? []).map((item) => ({ ...item, text: unbold(item.text) }));

/** What follows `label` in each item that opens with it, and the items nested there. */
function labelled(section: Section | undefined, label: RegExp): { text: string; children: Item[] }[] {
  const items = itemsIn(section);
  return items.flatMap(({ text }, index) =>
    label.test(text) ? [{ text: text.replace(label, '').trim(), children: childrenOf(items, index) }] : [],
  );
}

export function parseNextStep(start: Section | undefined): string | null {
  const [point] = labelled(start, /^resume point ?[:：]/i);
  const text = point?.text || point?.children[0]?.text;
  return text ? asSentence(text) : null;
}

export function parseQuestions(decisions: Section | undefined): Question[] {
  const isAdvice = ({ text }: Item): boolean => /^recommended ?:/i.test(text);
  return labelled(decisions, /^blocked on the user ?[:：]/i)
    .flatMap(({ text, children }) =>
      children.reduce(
        (texts, child) =>
          isAdvice(child) ? [...texts.slice(0, -1), `${texts.at(-1)} ${child.text}`] : [...texts, child.text],
        [text],
      ),
    )
    .flatMap((text) => {
      const [asked = '', advice] = text.split(/\brecommended ?:/i).map((part) => part.trim());
      return asked && !saysNone(asked) ? [question(asked, advice ? `Recommended: ${advice}` : null)] : [];
    });
}

export function parseGates(
  section: Section | undefined,
  head: string | null,
): { gates: Gate[]; problems: Problem[] } {
  const gates: Gate[] = [];
  const problems: Problem[] = [];
  for (const { text, number } of itemsIn(section)) {
    const [, label, body = ''] = /^(green|due) ?[:：]\s*(.*)/i.exec(text) ?? [];
    if (!label || saysNone(body)) continue;
    const span = CODE_SPAN.exec(body);
    const hasCommand = span !== null && !/\b(result:|at)\s*$/i.test(body.slice(0, span.index));
    const command = hasCommand ? (span[2] ?? '').trim() : (body.split(/, because| at [0-9a-f]{7}/)[0] ?? '');
    const rest = body.slice(hasCommand ? span.index + span[0].length : command.length).replace(/^[\s,]+/, '');
    if (label.toLowerCase() === 'due') {
      gates.push({ command, status: 'due', note: asSentence(rest.replace(/^because /, '')) });
      continue;
    }
    const sha = /(?:^|\s)at `?([0-9a-f]{7,64})\b/i.exec(rest)?.[1]?.toLowerCase();
    const result = /\bresult ?:\s*(\S.*)/i.exec(rest)?.[1];
    const lacks = [
      !hasCommand && 'its command in a code span',
      !sha && '"at <sha>"',
      !result && '"result:"',
    ].filter(Boolean);
    if (!sha || lacks.length > 0) {
      problems.push(error('incomplete-gate', number, `This green gate lacks ${lacks.join(' and ')}.`));
      gates.push({ command, status: 'due', note: 'Called green without evidence' });
    } else if (head && !head.startsWith(sha)) {
      problems.push(
        warning(
          'stale-gate',
          number,
          `This gate ran at ${shortSha(sha)}, not at the recorded HEAD, so it counts as due.`,
        ),
      );
      gates.push({ command, status: 'due', note: `Was green at another commit, ${shortSha(sha)}` });
    } else {
      gates.push({ command, status: 'green', note: `${result} at ${shortSha(sha)}` });
    }
  }
  return { gates, problems };
}

export function parseStateFacts(state: Section | undefined): Map<string, string> {
  const facts = new Map<string, string>();
  const items = itemsIn(state);
  items.forEach(({ text }, index) => {
    const [, ...parts] = text.split(STATE_LABEL);
    for (let at = 0; at < parts.length; at += 2) {
      const label = STATE_LABELS.find((known) => known.toLowerCase() === parts[at]?.toLowerCase());
      const value =
        parts[at + 1]?.trim() ||
        childrenOf(items, index)
          .map((child) => child.text)
          .join('; ');
      if (label && value) facts.set(label, value);
    }
  });
  return facts;
}

export function parseUncommitted(
  state: Section | undefined,
): { path: string; isUntracked: boolean; note: string }[] {
  return itemsOf(state?.lines ?? []).flatMap(({ text }) => {
    const [, status, paths = '', note = ''] = /^`( ?[MADRCUT?]{1,2}) {1,2}([^`]+)`:?\s*(.*)/.exec(text) ?? [];
    if (!status) return [];
    const names = /[RC]/.test(status) ? paths.split(' -> ') : [paths];
    return names.map((name) => ({ path: unquotePath(name), isUntracked: status.includes('?'), note }));
  });
}
