// Starting an agent, which may need the user's word first.
import type { Launched, Warnings } from '../../shared/agents';
import { maskedText } from '../../shared/draft';
import type { Row } from '../../shared/rows';
import { clip, count, runningText } from '../../shared/wording';
import { call } from '../engine/call';
import { keys, refetch } from '../engine/queries';
import { select } from '../list-model/navigation';
import { attempt, toast } from '../state/feedback';
import { typedIsSaved } from '../state/typed';
import { closeDialog, openDialog } from '../state/view';

/** Asking again while an agent is being started must not start a second. */
const starting = new Set<string>();

function askFirst(id: string, { doubt, running, stillOpen }: Warnings, onConfirm: () => void): void {
  const sentences = [
    doubt && `${doubt}. The agent would start in the repo as it is now.`,
    stillOpen ??
      (running && `${runningText(running)}. Two agents in one worktree can overwrite each other's edits.`),
  ];
  openDialog({
    kind: 'confirm',
    title: doubt ? 'Check this first' : stillOpen ? 'Close the session first' : 'An agent is running here',
    text: sentences.filter(Boolean).join(' '),
    action: 'Open anyway',
    onConfirm,
    other: { label: 'New worktree…', run: () => openDialog({ kind: 'restore', id, source: 'handoff' }) },
  });
}

function start(id: string, ask: (isConfirmed: boolean) => Promise<Launched>, isConfirmed = false): void {
  closeDialog();
  if (starting.has(id)) return;
  starting.add(id);
  toast('Starting your terminal…');
  const asking = typedIsSaved()
    .then(() => ask(isConfirmed))
    .finally(() => starting.delete(id));
  attempt(
    asking.then(async (launched) => {
      if (!launched.isStarted) return askFirst(id, launched, () => start(id, ask, true));
      const done =
        launched.id === id ? 'Opened in your terminal' : 'Wrote a handoff, and opened it in your terminal';
      toast(launched.masked ? `${done}. ${maskedText(launched.masked)}` : done);
      if (launched.id !== id) select(launched.id);
      // It is now the agent that prompts are worded for.
      await Promise.all([refetch(keys.handoffs), refetch(keys.status)]);
    }),
  );
}

export const launch = (id: string, agent: string, isBrief = false): void =>
  start(id, (isConfirmed) => call('handoff.launch', { id, agent, isConfirmed, isBrief }));

export const openInWorktree = (id: string, agent: string): void =>
  start(id, () => call('leftBehind.open', { repo: id, agent }).then(() => ({ isStarted: true, id })));

export const resumeSession = (id: string): void =>
  start(id, (isConfirmed) => call('handoff.resumeSession', { id, isConfirmed }));

/** False where the user should look at the repo first. */
export const isReadyToResume = ({ isLost, badge }: Row): boolean =>
  !isLost && badge !== 'parked' && badge !== 'needs-decision';

/** Gives why not, if it did not open. The user has seen how its repo stands, but not that it may still be open. */
async function resumeQuietly({ id, title }: Row): Promise<string[]> {
  const ask = (isConfirmed: boolean): Promise<Launched> => call('handoff.resumeSession', { id, isConfirmed });
  const cause = await ask(false)
    .then((first) => {
      if (first.isStarted) return null;
      return first.stillOpen ? `${first.stillOpen} Then click its Continue.` : ask(true).then(() => null);
    })
    .catch((error: Error) => error.message);
  return cause ? [`“${clip(title, 40)}” was not opened. ${cause}`] : [];
}

export function resumeSessions(rows: Row[]): void {
  closeDialog();
  toast('Starting your terminals…');
  void Promise.all(rows.map(resumeQuietly)).then((results) => {
    const [failure, ...others] = results.flat();
    const opened = results.filter(({ length }) => length === 0).length;
    const success = `Resumed ${count(opened, 'session')}`;
    const more = others.length > 0 && `${others.length} more did not open either.`;
    if (failure) toast([opened > 0 && `${success}.`, failure, more].filter(Boolean).join(' '), 'error');
    else toast(success);
  });
}
