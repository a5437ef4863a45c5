// The labelled bullets of an mstack handoff.
import type { Question } from '../../../../shared/handoff';
import {
  childrenOf,
  itemsOf,
  saysNone,
  sectionsOf,
  splitLines,
  unbold,
  wholeTextOf,
  type Item,
  type Section,
} from '../../base/markdown';
import { unquotePath } from '../../base/path-bytes';
import { question } from '../common/parts';
import { linesFrom, stepAfter } from '../common/whole-step';

const RESUME_POINT = /^resume( point| here| at| from| with)? ?[:：]/i;
const NEXT_STEP = /^next( step| action)? ?[:：]/i;
const BLOCKED_LABEL = /^(blocked|waiting) on (the )?user ?[:：]/i;
const DECISION_LABEL = /^(approved by|blocked on|waiting on|the agent.s calls)\b[^:]{0,12}:/i;
export const STATE_LABELS = [
  'Base branch',
  'Upstream',
  'Ahead/behind',
  'Pull request',
  'Plan',
  'Existing stashes',
  'Worktrees and background jobs',
  'Tree health',
  'Continues',
];
const STATE_LABEL = new RegExp(`(?:^|\\| ?)(${STATE_LABELS.join('|')}) ?:`, 'i');

export const itemsIn = (section: Section | undefined): Item[] =>
  itemsOf(section?.lines ?? []).map((item) => ({ ...item, text: unbold(item.text) }));

/** What follows `label` in each item that opens with it, and the items nested there. */
function labelled(section: Section | undefined, label: RegExp): { text: string; children: Item[] }[] {
  const items = itemsIn(section);
  return items.flatMap(({ text }, index) =>
    label.test(text) ? [{ text: text.replace(label, '').trim(), children: childrenOf(items, index) }] : [],
  );
}

export function parseNextStep(start: Section | undefined, source: string): string | null {
  const items = itemsIn(start);
  for (const label of [RESUME_POINT, NEXT_STEP]) {
    const point = items.find(({ text }) => label.test(text));
    if (start && point) return stepAfter(label, linesFrom(start.lines, point), source, true);
  }
  return null;
}

/** A recommendation that stands by itself belongs to the question before it. */
function withAdvice(texts: string[]): string[] {
  const joined: string[] = [];
  for (const text of texts)
    joined.push(/^recommended ?:/i.test(text) ? `${joined.pop() ?? ''} ${text}` : text);
  return joined;
}

/** They follow a label among the decisions, or stand under a heading of their own. */
export function parseQuestions(decisions: Section | undefined, sections: Section[]): Question[] {
  const groups = [
    ...labelled(decisions, BLOCKED_LABEL).map(({ text, children }) => [{ text }, ...children]),
    ...sections
      .filter(({ heading }) => BLOCKED_LABEL.test(`${heading}:`))
      .map((section) => itemsIn(section).filter(({ text }) => !DECISION_LABEL.test(text))),
  ];
  return groups
    .flatMap((items) => withAdvice(items.map(({ text }) => text)))
    .flatMap((text) => {
      const [asked = '', advice] = text.split(/\brecommended ?:/i).map((part) => part.trim());
      return asked && !saysNone(asked) ? [question(asked, advice ? `Recommended: ${advice}` : null)] : [];
    });
}

/** Decisions without the questions that stand among them. */
export function withoutQuestions(decisions: string): string {
  const lines = splitLines(decisions);
  const items = itemsOf(lines);
  const ranges = items.flatMap((item, index) => {
    if (!BLOCKED_LABEL.test(unbold(item.text))) return [];
    const children = childrenOf(items, index);
    const last = (children.at(-1) ?? item).number;
    const next = items[index + 1 + children.length]?.number ?? Infinity;
    const gap =
      lines.find(({ number, text, isCode }) => number > last && (isCode || text === ''))?.number ?? Infinity;
    return { from: item.number, to: Math.min(next, gap) };
  });
  for (const { heading, number, lines: inside } of sectionsOf(lines))
    if (BLOCKED_LABEL.test(`${heading}:`)) ranges.push({ from: number, to: number + inside.length + 1 });
  const kept = lines.filter(({ number }) => !ranges.some(({ from, to }) => number >= from && number < to));
  return wholeTextOf(kept, decisions);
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
