// What the user tells the next agent: answers to a handoff's questions, and a note.
import { DeskError } from '../../../shared/api/errors';
import { grouped } from '../../../shared/wording';
import { isSameOnceMasked } from '../../common/secrets';
import type { Desk } from './desk';

const MAX_REPLY_CHARS = 4000;

function checked(typed: string, what: string): string {
  const text = typed.trim();
  if (text.length <= MAX_REPLY_CHARS) return text;
  throw new DeskError('bad-input', `${what} can have ${grouped(MAX_REPLY_CHARS)} characters at most.`);
}

/** An empty text takes the answer back. */
export function setAnswer(desk: Desk, id: string, question: string, text: string): Promise<void> {
  const answer = checked(text, 'An answer');
  return desk.mark([id], ({ answers = [] }) => ({
    touchedAt: new Date().toISOString(),
    answers: [
      ...answers.filter((each) => !isSameOnceMasked(each.question, question)),
      ...(answer ? [{ question, answer }] : []),
    ],
  }));
}

export const setNote = (desk: Desk, id: string, text: string): Promise<void> =>
  desk.mark([id], { note: checked(text, 'A note'), touchedAt: new Date().toISOString() });
