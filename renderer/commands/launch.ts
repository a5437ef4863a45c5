// Starting an agent, which may need the user's word first.
import type { Launched } from '../../shared/agents';
import { runningText } from '../../shared/wording';
import { call } from '../engine/call';
import { keys, refetch } from '../engine/queries';
import { select } from '../list-model/navigation';
import { attempt, toast } from '../state/feedback';
import { typedIsSaved } from '../state/typed';
import { closeDialog, openDialog } from '../state/view';

/** Asking again while an agent is being started must not start a second. */
const starting = new Set<string>();

function askFirst(
  id: string,
  { doubt, running }: Extract<Launched, { isStarted: false }>,
  onConfirm: () => void,
): void {
  const sentences = [
    doubt && `${doubt}. The agent would start in the repo as it is now.`,
    running && `${runningText(running)}. Two agents in one worktree can overwrite each other's edits.`,
  ];
  openDialog({
    kind: 'confirm',
    title: doubt ? 'This handoff needs a decision' : 'An agent is running here',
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

export const launch = (id: string, agent: string): void =>
  start(id, (isConfirmed) => call('handoff.launch', { id, agent, isConfirmed }));

export const resumeSession = (id: string): void =>
  start(id, (isConfirmed) => call('handoff.resumeSession', { id, isConfirmed }));
