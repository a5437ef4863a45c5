// Starting an agent, which may need the user's word first.
import type { Launched, Warnings } from '../../shared/agents';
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
    title: doubt
      ? 'This handoff needs a decision'
      : stillOpen
        ? 'Close the session first'
        : 'An agent is running here',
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
  toast('Opening your terminal…');
  const asking = typedIsSaved()
    .then(() => ask(isConfirmed))
    .finally(() => starting.delete(id));
  attempt(
    asking.then(async (launched) => {
      if (!launched.isStarted) return askFirst(id, launched, () => start(id, ask, true));
      toast(
        launched.id === id ? 'Opened in your terminal' : 'Wrote a handoff, and opened it in your terminal',
      );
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
export const isReadyToReopen = ({ isLost, badge }: Row): boolean =>
  !isLost && badge !== 'parked' && badge !== 'needs-decision';

/** The user has seen how each stands. One that fails, or turns out to be open, keeps no other from opening. */
export function reopenSessions(rows: Row[]): void {
  closeDialog();
  toast('Opening your terminals…');
  const reopen = ({ id, title }: Row): Promise<string[]> =>
    call('handoff.resumeSession', { id, isConfirmed: true }).then(
      () => [],
      (error: Error) => [`“${clip(title, 40)}”: ${error.message}`],
    );
  attempt(
    Promise.all(rows.map(reopen)).then((results) => {
      const failures = results.flat();
      const opened = `Reopened ${count(rows.length - failures.length, 'session')}`;
      toast(
        [opened, ...failures.slice(0, 1)].join('. ') +
          (failures.length > 1 ? ` ${failures.length - 1} more did not open, and are still listed.` : ''),
        failures.length > 0 ? 'error' : 'info',
      );
    }),
  );
}
