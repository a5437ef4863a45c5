// GSD's HANDOFF.json.
import type { Block } from '../../../../shared/detail';
import { isRecord, parseJsonObject, textIn, timeIn } from '../../base/json';
import { saysNone } from '../../base/markdown';
import { unquotePath } from '../../base/path-bytes';
import { writtenTime } from '../../base/time';
import type { Carried } from '../../model/continuation';
import type { Parsed } from '../../model/handoff';
import { blank, bullets, factsBlock, markdownBlock, question, titleOfStep, warning } from '../common/parts';

export const UNTITLED = 'Paused GSD work';

/** Such as " M src/a.ts" or "R  old -> new", as git status prints them. */
const STATUS_LINE = /^(?:([MTADRCU?!]{1,2}) {1,2})?(?:\S.* -> )?(".*"|.*)$/;

/** GSD's lists hold strings in some versions and objects in others. */
function textsIn(list: unknown): string[] {
  const textOf = (item: unknown): string | undefined =>
    isRecord(item)
      ? [item.description, item.action, item.path, item.name, ...Object.values(item)]
          .map(textIn)
          .find(Boolean)
      : textIn(item);
  return (Array.isArray(list) ? (list as unknown[]) : [list])
    .flatMap((item) => textOf(item) ?? [])
    .filter((text) => !saysNone(text));
}

/** Models also put remarks there, such as "and 12 more". */
const pathsIn = (list: unknown): NonNullable<Parsed['listedPaths']> =>
  textsIn(list).flatMap((line) => {
    const [, status, path = ''] = STATUS_LINE.exec(line.slice(0, 1000).replace(/ \([^()]*\)$/, '')) ?? [];
    return /^".*"$|^[^\s*]+$/.test(path) ? { path: unquotePath(path), isUntracked: status === '??' } : [];
  });

export function parseRecord(text: string, savedAt: number): Parsed<Account> {
  const record = parseJsonObject(text);
  const phase = typeof record.phase === 'number' ? String(record.phase) : textIn(record.phase);
  const timestamp =
    typeof record.timestamp === 'number'
      ? new Date(timeIn(record.timestamp)).toISOString()
      : textIn(record.timestamp);
  const nextStep = textIn(record.next_action) ?? null;
  const time = writtenTime([timestamp], savedAt);
  const unclear = `"timestamp" is missing or ambiguous, so the file's age is used instead.`;
  return {
    ...blank(textIn(record.phase_name) ?? (phase ? `Phase ${phase}` : (titleOfStep(nextStep) ?? UNTITLED))),
    ...time,
    nextStep,
    openQuestions: [
      ...textsIn(record.blockers).map((blocker) => question(blocker, 'A blocker')),
      ...textsIn(record.human_actions_pending).map((action) => question(action, 'Only you can do this')),
    ],
    listedPaths: pathsIn(record.uncommitted_files),
    problems: [
      ...(nextStep ? [] : [warning('missing-field', null, 'There is no "next_action".')]),
      ...(time.isUndated ? [warning('unclear-date', null, unclear)] : []),
    ],
    // Taken now, since the document is masked later, and may then be no JSON.
    data: {
      context: textIn(record.context_notes),
      status: textIn(record.status),
      remaining: textsIn(record.remaining_tasks),
      decisions: textsIn(record.decisions),
    },
  };
}

/** What the record says of the work, for a pause that left no notes. */
export interface Account {
  context: string | undefined;
  status: string | undefined;
  remaining: string[];
  decisions: string[];
}

export const describeAccount = ({ context, status, remaining, decisions }: Account): Block[] => [
  ...markdownBlock('Context', context),
  ...markdownBlock('Remaining work', bullets(remaining)),
  ...markdownBlock('Decisions', bullets(decisions)),
  ...factsBlock('State', [['Status', status]]),
];

export function carryAccount({ context, remaining, decisions }: Account): Partial<Carried> {
  const goal = [context, remaining.length > 0 && `Remaining work:\n${bullets(remaining)}`];
  return { goal: goal.filter(Boolean).join('\n\n'), decisions: bullets(decisions) };
}
