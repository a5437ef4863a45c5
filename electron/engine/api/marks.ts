// What the user, a script or an agent can say of a handoff: that it is done, and what the next agent should know.
import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import { DETACHED, isOpen } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import type { Saved } from '../../../shared/results';
import { count, shortSha } from '../../../shared/wording';
import type { Check } from '../check/check';
import { shownAlarm } from '../check/standing';
import type { Desk } from '../desk/desk';
import { setAnswer, setNote } from '../desk/replies';
import type { Drift } from '../model/drift';
import type { Handoff } from '../model/handoff';
import type { WorktreeReader } from '../repo/reader';
import { questionsOf, type Entry } from '../tasks/entry';
import { audienceOf, promptOf, rescueCommandFor } from '../views/prompt';
import { whyNotAccept } from '../views/standing';
import { ANSWERS_LEFT_OUT } from '../views/wording/prompt';
import { lossSummary } from '../views/wording/work';
import { KEEP_DAYS } from '../work/checkpoints/retention';
import type { Actions, Context } from './context';
import { shownCheck, type Door, type Target } from './door';
import { dismissLoss } from './rescue';

const OPEN = { kind: 'is open', test: ({ state }: Entry): boolean => isOpen(state) };
const DONE = { kind: 'is done', test: ({ state }: Entry): boolean => state === 'done' };
const ASKING = {
  kind: 'has a question',
  test: (entry: Entry): boolean => isOpen(entry.state) && questionsOf(entry).length > 0,
};

type NewState = Input<'handoff.setState'>['state'];

async function applyState(desk: Desk, ids: string[], state: NewState): Promise<void> {
  const doneAt = state === 'done' ? new Date().toISOString() : null;
  // A session leaves the list in the end, and its task must stay done then.
  const withHandoffs = ids.flatMap((id) => [id, desk.catalog.entries.get(id)?.begunFrom?.id ?? []].flat());
  // Its losses stay with it, or they would come back as work with no handoff.
  await desk.mark(withHandoffs, ({ closedLosses = [] }, entry) => {
    const losses = desk.results.of(entry)?.removals?.map(({ before }) => before.id) ?? [];
    return {
      doneAt,
      ...(doneAt && losses.length > 0 && { closedLosses: [...new Set([...closedLosses, ...losses])] }),
    };
  });
  desk.prune();
  const superseded = ids.filter(
    (id) => state === 'open' && desk.catalog.entries.get(id)?.state === 'superseded',
  );
  if (superseded.length > 0) await desk.mark(superseded, { isKeptOpen: true });
}

function lossWarnings(entry: Entry, check: Check | null): string[] {
  const alarm = shownAlarm(entry, check);
  if (!alarm) return [];
  const way = alarm.canBeRescued
    ? ` For ${KEEP_DAYS} days you can get it back with: ${rescueCommandFor(entry)}`
    : '';
  return [`Its uncommitted work is lost: ${lossSummary(alarm.files)}.${way}`];
}

async function setStateOfOne(target: Target, state: NewState, door: Door): Promise<Saved> {
  const { desk, entry } = target;
  const { id, handoff } = entry;
  const isDone = state === 'done';
  // Work with no handoff has nothing to finish but its loss.
  if (handoff.guards) return { message: await dismissLoss(target, isDone, door), warnings: [] };
  if (isDone ? entry.state === 'done' : isOpen(entry.state))
    return { message: `"${handoff.title}" is ${isDone ? 'done' : 'open'} already.`, warnings: [] };
  const last = isDone && desk.store.bytes > 0 ? await shownCheck(target) : null;
  await applyState(desk, [id], state);
  await door.show();
  if (!isDone) return { message: `Reopened "${handoff.title}".`, warnings: [] };
  return {
    message: `Marked "${handoff.title}" done. To undo that: handoff-desk reopen ${id}`,
    warnings: lossWarnings(entry, last),
  };
}

async function setState({ targets, state }: Input<'handoff.setState'>, { door }: Context): Promise<Saved> {
  const finding = targets.map((target) => door.find(target, state === 'done' ? OPEN : DONE));
  const [first, second] = finding;
  if (first && !second) return setStateOfOne(await first, state, door);
  // One that has left the list meanwhile is no reason to leave the others.
  const found = (await Promise.allSettled(finding)).flatMap((each) =>
    each.status === 'fulfilled' ? each.value : [],
  );
  for (const target of found.filter(({ entry }) => entry.handoff.guards))
    await dismissLoss(target, state === 'done', door);
  for (const [desk, own] of groupBy(
    found.filter(({ entry }) => !entry.handoff.guards),
    ({ desk }) => desk,
  ))
    await applyState(
      desk,
      own.map(({ entry }) => entry.id),
      state,
    );
  await door.show();
  return { message: `Changed ${count(found.length, 'task')}.`, warnings: [] };
}

function questionOf({ title, openQuestions }: Handoff, asked: string | number): string {
  const question =
    typeof asked === 'number' ? openQuestions[asked - 1] : openQuestions.find(({ text }) => text === asked);
  if (question) return question.text;
  if (typeof asked === 'string')
    throw new DeskError('not-found', 'The handoff was rewritten, and no longer asks that.');
  const has = `There is no question ${asked}: "${title}" has ${count(openQuestions.length, 'question')}.`;
  throw new DeskError(
    'bad-input',
    [has, ...openQuestions.map(({ text }, index) => `  ${index + 1}. ${text}`)].join('\n'),
  );
}

async function answer(
  { target, question: asked, text }: Input<'handoff.answer'>,
  { door }: Context,
): Promise<Saved> {
  const { desk, entry } = await door.find(target, ASKING);
  const question = questionOf((entry.begunFrom ?? entry).handoff, asked);
  await setAnswer(desk, entry.id, question, text);
  const prompt = promptOf(desk.entry(entry.id), null, audienceOf(desk.preferences.agent));
  return {
    message: `${text.trim() ? 'Saved your answer' : 'Removed your answer'} to: ${question}`,
    warnings: prompt?.leavesOutAnswers ? [ANSWERS_LEFT_OUT] : [],
  };
}

/** A parked branch whose own history has changed is accepted as it is. Any other task goes on where the repo is now. */
function acceptedState(
  { isAway, now, head }: Drift,
  reader: WorktreeReader,
): { branch: string; commit: string } | null {
  if (isAway && now?.commit && head !== 'same' && head !== 'ahead' && head !== 'unknown')
    return { branch: now.branch, commit: now.commit };
  return reader.head ? { branch: reader.ownBranch, commit: reader.head } : null;
}

async function accept({ target, isAccepted }: Input<'handoff.accept'>, { door }: Context): Promise<Saved> {
  const { desk, entry, checkAfresh } = await door.find(target, OPEN);
  const { id, folder, handoff, mark } = entry;
  if (!isAccepted) {
    await desk.mark([id], { accepted: undefined });
    return {
      message: `"${handoff.title}" is compared with what its handoff recorded${mark.accepted ? ' again' : ''}.`,
      warnings: [],
    };
  }
  const { check } = await checkAfresh();
  const refusal = whyNotAccept(check);
  const state = !refusal && folder && acceptedState(check.drift, await desk.checker.reader(folder));
  if (!state)
    throw new DeskError('nothing-to-give', `Nothing was changed. ${refusal ?? 'The repo has no commit.'}`);
  await desk.mark([id], {
    accepted: { ...state, at: new Date().toISOString(), reasons: check.drift.reasons },
  });
  await door.show();
  const where = `${shortSha(state.commit)}${state.branch === DETACHED ? '' : ` on ${state.branch}`}`;
  return {
    message: `"${handoff.title}" is accepted as it is, and continues from ${where}. To undo that: handoff-desk accept --undo ${id}`,
    warnings: lossWarnings(entry, check),
  };
}

export const markActions = {
  'handoff.accept': accept,
  'handoff.setState': setState,
  'handoff.answer': answer,

  'handoff.setNote': ({ id, text }, { live: { desk } }) => setNote(desk, desk.entry(id).id, text),

  'rows.snooze': async ({ ids, until }, { live }) => {
    await live.desk.mark(ids, { snoozedUntil: until });
    await live.feed.flush();
  },

  'handoff.pin': async ({ id, isPinned }, { live: { desk, feed } }) => {
    await desk.mark([id], { isPinned });
    await feed.flush();
  },

  'handoff.keepOpen': ({ id, isKeptOpen }, { live }) => live.desk.mark([id], { isKeptOpen }),
} satisfies Actions;
