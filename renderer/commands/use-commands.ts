import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { COMMANDS, type CommandId } from '../../shared/commands';
import type { Row } from '../../shared/views';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import type { ListModel } from '../list-model/use-list';
import { attempt, toast, undo, useFeedback } from '../state/feedback';
import { narrow, openDialog, setView, type Tab, type ViewName } from '../state/view';
import {
  copyCommand,
  copyPrompt,
  dismissLoss,
  hide,
  keepOpen,
  markDone,
  pickPlace,
  rescue,
  trash,
} from './actions';
import { launch, resumeSession } from './launch';

export interface Command {
  label: string;
  /** Null while it does not apply. */
  run: (() => void) | null;
}

export type Commands = Record<CommandId, Command>;
export const CommandsContext = createContext<Commands | null>(null);
export const SEARCH_INPUT_ID = 'search';

export function useCommands(): Commands {
  const commands = use(CommandsContext);
  if (!commands) throw new Error('Commands are only known inside the app.');
  return commands;
}

export function useBuildCommands({ selected, several, merged, superseded }: ListModel): Commands {
  const agent = useQuery(queries.status()).data?.agent;
  const detail = useQuery({ ...queries.detail(selected?.id ?? ''), enabled: selected !== null }).data;
  const canUndo = useFeedback(({ undos }) => undos.length > 0);

  const one = several.length > 0 ? null : selected;
  const targets = one ? [one] : several;
  const isDone = targets.every(({ state }) => state === 'done');
  const when = (condition: unknown, run: () => void): Command['run'] => (condition ? run : null);
  const withRow = (condition: unknown, run: (row: Row) => void): Command['run'] =>
    one && condition ? () => run(one) : null;
  const show = (condition: unknown, what: 'file' | 'fileInFolder' | 'repo'): Command['run'] =>
    withRow(condition, ({ id }) => attempt(call('handoff.show', { id, what })));
  const view = (name: ViewName) => () => narrow({ view: name, repoKey: null });
  const tab = (name: Tab): Command['run'] =>
    withRow(true, () => setView({ tab: name, sourceLine: null, pane: 'detail' }));
  // The agent that was used last is likely the one at its limit, so for a session the user chooses.
  const isSession = Boolean(one?.limit);
  const canStart = one?.hasPrompt && one.repo;

  const runs: Record<CommandId, Command['run']> = {
    copyPrompt: withRow(one?.hasPrompt, ({ id }) => copyPrompt(id)),
    openInAgent: withRow(canStart, ({ id }) =>
      agent && !isSession ? launch(id, agent.id) : openDialog({ kind: 'agents', id }),
    ),
    resumeSession: withRow(canStart && detail?.session?.canResume, ({ id }) => resumeSession(id)),
    copyCommand: withRow(canStart, ({ id }) =>
      agent ? copyCommand({ id, agent: agent.id }) : openDialog({ kind: 'agents', id }),
    ),
    restore: withRow(detail?.canTransfer, ({ id }) => openDialog({ kind: 'restore', id, isImport: false })),
    exportTask: withRow(detail?.canTransfer, ({ id }) => openDialog({ kind: 'export', id })),
    toggleDone: when(targets.length > 0, () => markDone(targets, !isDone)),
    keepOpen: withRow(one?.state === 'superseded' && !detail?.isFormer, ({ id }) => keepOpen(id)),
    openFile: show(detail?.path, 'file'),
    revealFile: show(detail?.path, 'fileInFolder'),
    openRepo: show(detail?.worktree, 'repo'),
    rescueFiles: withRow(detail?.snapshot?.files, ({ id }) => rescue(id, 'files')),
    rescuePatch: withRow(detail?.snapshot, ({ id }) => rescue(id, 'patch')),
    dismissLoss: withRow(one?.isLost, dismissLoss),
    hide: withRow(detail?.canHide, (row) => hide(row)),
    trash: withRow(detail?.canTrash, trash),
    undo: when(canUndo, undo),
    doneMerged: when(merged.length > 0, () => markDone(merged, true)),
    doneSuperseded: when(superseded.length > 0, () => markDone(superseded, true)),
    newHandoff: () => openDialog({ kind: 'compose' }),
    addFolder: () => pickPlace('folder'),
    addFile: () => pickPlace('file'),
    importTask: () => pickPlace('task'),
    search: () => {
      setView({ pane: 'list' });
      const focus = (): void => document.querySelector<HTMLInputElement>(`#${SEARCH_INPUT_ID}`)?.focus();
      focus();
      // Again once a dialog has closed, or a narrow window has turned to the list.
      requestAnimationFrame(focus);
    },
    palette: () => openDialog({ kind: 'palette' }),
    refresh: () => attempt(call('desk.refresh').then(() => toast('Everything was checked again'))),
    viewOpen: view('open'),
    viewDrifted: view('drifted'),
    viewQuestions: view('questions'),
    viewDone: view('done'),
    viewFinished: view('finished'),
    tabOverview: tab('overview'),
    tabChanges: tab('changes'),
    tabDocument: tab('document'),
    tabProblems: tab('problems'),
    settings: () => openDialog({ kind: 'settings' }),
    showLog: () => attempt(call('system.showLog')),
    help: () => openDialog({ kind: 'help' }),
  };
  const labels: Partial<Record<CommandId, string>> = {
    toggleDone: isDone && targets.length > 0 ? 'Reopen' : 'Mark done',
    openInAgent: isSession ? 'Continue in…' : agent ? `Open in ${agent.label}` : 'Open in…',
    doneMerged: `Mark all merged done (${merged.length})`,
    doneSuperseded: `Mark all superseded done (${superseded.length})`,
  };
  const ids = Object.keys(runs) as CommandId[];
  return Object.fromEntries(
    ids.map((id) => [id, { label: labels[id] ?? COMMANDS[id].label, run: runs[id] }]),
  ) as Commands;
}
