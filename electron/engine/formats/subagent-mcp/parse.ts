import { basename, dirname, join } from 'node:path';
import type { Problem } from '../../../../shared/handoff';
import { causeOf } from '../../../common/errors';
import { lastName } from '../../../common/paths';
import { isOurs } from '../../agents/temp-notes';
import { linkStatOf } from '../../base/files';
import { parseJsonObject, textIn, timeIn } from '../../base/json';
import { itemsOf, splitLines, unbold } from '../../base/markdown';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from '../common/format';
import { asSentence, blank, copyProblems, error, titleOfStep, warning } from '../common/parts';
import { linesFrom, stepAfter } from '../common/whole-step';
import { keyOf } from './key';

export interface Data {
  overflow: string;
  lifecycle: string;
}

const MAX_CONTENT_CHARS = 4000;
const MAX_OVERFLOW_CHARS = 8000;
const LABELS = {
  goal: /goal|objective/,
  done: /done[ -]when|done[ -]condition|definition of done|success criteria|done/,
  next: /next (?:concrete )?(?:action|step)s?|next/,
};
const ANY_LABEL = Object.values(LABELS)
  .map(({ source }) => source)
  .join('|');

/** Each label's text: the rest of its line or sentence, or the first item below it. The step is read whole. */
export function readGoal(content: string): Partial<Record<keyof typeof LABELS, string>> {
  // A rule sets each label apart from the text before it.
  const text = unbold(content)
    .replace(new RegExp(`^#+ (${ANY_LABEL}):?$`, 'gim'), '$1:')
    .replace(
      new RegExp(`(^|[.;] )(?:/(goal) |(${ANY_LABEL}) ?[:：])`, 'gim'),
      (_, before: string, slash?: string, label?: string) => `${before}\n---\n${slash ?? label}:`,
    );
  const lines = splitLines(text);
  const items = itemsOf(lines);
  const opening = (label: RegExp): RegExp => new RegExp(`^(?:${label.source}) ?[:：]\\s*`, 'i');
  const find = (label: RegExp): string | undefined => {
    const index = items.findIndex((item) => opening(label).test(item.text));
    return index < 0 ? undefined : items[index]?.text.replace(opening(label), '') || items[index + 1]?.text;
  };
  const step = items.find((item) => opening(LABELS.next).test(item.text));
  const next = step && stepAfter(opening(LABELS.next), linesFrom(lines, step), text);
  return { goal: find(LABELS.goal), done: find(LABELS.done), next: next ?? undefined };
}

type Overflow = Partial<{ path: string; text: string; problem: Problem }>;

function readOverflow(file: HandoffFile, named: string): Overflow {
  const path = join(dirname(file.path), lastName(named));
  const ownName = new RegExp(`^handoff-overflow-${keyOf(file.path) ?? '[0-9a-f]{16}'}-\\d+\\.md$`);
  const refused = (why: string): Overflow => ({
    problem: warning('bad-overflow', null, `${why}, so it was not read.`),
  });
  if (!ownName.test(basename(path)))
    return refused("overflow_path does not name this record's overflow file");
  file.watch(path);
  // Before it is read, since whatever is read is stored with the handoff.
  if (linkStatOf(path) && !isOurs(path))
    return refused('The overflow file is a symlink or belongs to another user');
  try {
    return { path, text: file.companion(path) };
  } catch (failure) {
    const message = `The overflow file beside the record cannot be read: ${causeOf(failure)}.`;
    return { problem: warning('missing-overflow', null, message) };
  }
}

export function parseRecord(file: HandoffFile): Parsed<Data> {
  const record = parseJsonObject(file.text());
  const content = textIn(record.content);
  if (!content)
    return {
      ...blank(basename(file.path)),
      problems: [error('missing-field', null, 'The record has no "content".')],
    };

  const named = textIn(record.overflow_path);
  const overflowFile = named ? readOverflow(file, named) : {};
  const problems = overflowFile.problem ? [overflowFile.problem] : [];
  const overflow = overflowFile.text ?? textIn(record.overflow_text) ?? '';
  if (content.length > MAX_CONTENT_CHARS || overflow.length > MAX_OVERFLOW_CHARS) {
    problems.push(
      warning(
        'too-long',
        null,
        'The text is longer than subagent-mcp allows: 4,000 characters, and 8,000 of overflow.',
      ),
    );
  }
  const document = [content, overflow].filter(Boolean).join('\n\n').replace(/\r\n?/g, '\n');
  const { goal, done, next } = readGoal(document.slice(0, MAX_CONTENT_CHARS + MAX_OVERFLOW_CHARS));
  if (!goal) problems.push(warning('missing-goal', null, 'The record states no goal.'));
  if (!done)
    problems.push(warning('missing-done-condition', null, 'The record does not say when the task is done.'));
  if (!next) problems.push(warning('missing-next-action', null, 'The record states no next action.'));
  const created = timeIn(record.created_at);
  if (!created) problems.push(warning('unclear-date', null, '"created_at" is not a time.'));
  const isCopy = file.foundIn === 'kept';
  problems.push(...copyProblems(file));
  // The session that wrote a record reads it back after each compaction.
  const reader = textIn(record.read_by_session);
  const isResumed = reader !== undefined && reader !== textIn(record.created_by_session);

  const opening = content.replace(/\n[^]*/, '').replace(/^#+ /, '');
  const opensWithStep = new RegExp(`^\\W*(?:${LABELS.next.source})\\W*(?:[:：]|$)`, 'i').test(
    opening.slice(0, 100),
  );
  const subject = goal ?? (opensWithStep ? (titleOfStep(next) ?? basename(file.path)) : opening);
  const title = asSentence(subject).replace(/\.$/, '');
  return {
    ...blank(isCopy ? `${title} (cleared or lost)` : title),
    writtenAt: created ? new Date(created).toISOString() : null,
    nextStep: next ?? null,
    problems,
    identity: `${keyOf(file.path)} ${created || content}`,
    ownState: isResumed ? 'resumed' : undefined,
    document,
    attachments: overflowFile.path ? [overflowFile.path] : [],
    data: { overflow, lifecycle: textIn(record.lifecycle) ?? '' },
  };
}
