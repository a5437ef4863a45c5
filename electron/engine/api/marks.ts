// What the user, a script or an agent can say of a handoff: that it is done, and what the next agent should know.
import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import { isOpen } from '../../../shared/handoff';
import type { Saved } from '../../../shared/results';
import { count } from '../../../shared/wording';
import { hasLostWork, isGuarded } from '../check/standing';
import { setAnswer, setNote } from '../desk/replies';
import type { Entry } from '../tasks/entry';
import { audienceOf, promptOf, rescueCommandFor } from '../views/prompt';
import { ANSWERS_LEFT_OUT } from '../views/wording/prompt';
import { lossSummary } from '../views/wording/work';
import type { Actions, Context } from './context';
import { loadOnly } from './targets';

const OPEN = { kind: 'is open', test: ({ state }: Entry): boolean => isOpen(state) };
const DONE = { kind: 'is done', test: ({ state }: Entry): boolean => state === 'done' };
const ASKING = {
  kind: 'has a question',
  test: ({ state, handoff }: Entry): boolean => isOpen(state) && handoff.openQuestions.length > 0,
};

async function markDone(target: string, context: Context): Promise<Saved> {
  const { desk, entry } = await loadOnly(target, OPEN, context);
  const { id, handoff, state } = entry;
  if (state === 'done') return { message: `"${handoff.title}" is done already.`, warnings: [] };
  const check = isGuarded(entry, desk.snapshots) ? (await desk.checkAfresh(id)).check : null;
  await desk.mark([id], { doneAt: new Date().toISOString() });
  return {
    message: `Marked "${handoff.title}" done. To undo that: handoff-desk reopen ${id}`,
    warnings: hasLostWork(entry, check)
      ? [
          `Its uncommitted work is lost: ${lossSummary(check?.work ?? null)}. For 30 days you can get it back with: ${rescueCommandFor(entry)}`,
        ]
      : [],
  };
}

async function reopen(target: string, context: Context): Promise<Saved> {
  const { desk, entry } = await loadOnly(target, DONE, context);
  const { id, handoff, state } = entry;
  if (isOpen(state)) return { message: `"${handoff.title}" is open already.`, warnings: [] };
  await desk.mark([id], { doneAt: null });
  if (desk.entry(id).state === 'superseded') await desk.mark([id], { isKeptOpen: true });
  return { message: `Reopened "${handoff.title}".`, warnings: [] };
}

async function answer(
  { target, question: number, text }: Input<'save.answer'>,
  context: Context,
): Promise<Saved> {
  const { desk, entry } = await loadOnly(target, ASKING, context);
  const { title, openQuestions } = entry.handoff;
  const question = openQuestions[number - 1]?.text;
  if (question === undefined) {
    const has = `There is no question ${number}: "${title}" has ${count(openQuestions.length, 'question')}.`;
    const lines = openQuestions.map((asked, index) => `  ${index + 1}. ${asked.text}`);
    throw new DeskError('bad-input', [has, ...lines].join('\n'));
  }
  await setAnswer(desk, entry.id, question, text);
  const prompt = promptOf(desk.entry(entry.id), null, audienceOf(desk.preferences.agent));
  return {
    message: `${text.trim() ? 'Kept your answer' : 'Took back the answer'} to: ${question}`,
    warnings: prompt?.leavesOutAnswers ? [ANSWERS_LEFT_OUT] : [],
  };
}

export const markActions = {
  'save.done': ({ target, isDone }, context) => (isDone ? markDone : reopen)(target, context),
  'save.answer': answer,

  'handoff.answer': ({ id, question, text }, { watched: { desk } }) => {
    if (!desk.entry(id).handoff.openQuestions.some((asked) => asked.text === question))
      throw new DeskError('not-found', 'The handoff was rewritten, and no longer asks that.');
    return setAnswer(desk, id, question, text);
  },

  'handoff.setNote': ({ id, text }, { watched: { desk } }) => setNote(desk, desk.entry(id).id, text),
} satisfies Actions;
