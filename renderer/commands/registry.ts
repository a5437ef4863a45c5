// What each command does. Buttons, keys, menus and the palette all come here.
import { flushSync } from 'react-dom';
import { linksCommand, type CommandId } from '../../shared/commands';
import { isOpen, isWaiting } from '../../shared/handoff';
import type { Preferences } from '../../shared/settings';
import type { Detail } from '../../shared/detail';
import type { Row } from '../../shared/rows';
import { call } from '../engine/call';
import { keys, refetch } from '../engine/queries';
import { SEARCH_INPUT_ID } from '../list-model/focus';
import { goTo, setUnfolded } from '../list-model/navigation';
import { canResume, homeOf, type ViewName } from '../list-model/views';
import { attempt, toast } from '../state/feedback';
import { dropWaitingKeys } from '../state/in-turn';
import { undoLast } from '../state/undo';
import { openDialog, setView, type Tab } from '../state/view';
import { copyCommand, copyPrompt, getBack, pickPlace, rescue } from './actions';
import { launch, resumeSession } from './launch';
import { enterActionOf } from './main-action';
import {
  accept,
  clearFold,
  dismissLoss,
  hide,
  keepOpen,
  markDone,
  markManyDone,
  pin,
  trash,
  wake,
} from './marks';
import { setPreference } from './settings';
import { rowsInScope, withDetail, type Situation } from './situation';

type Run = () => void;

export interface Command {
  /** Gives what to run, or null where the command does not apply. */
  action: (situation: Situation) => Run | null;
  /** In place of the one in shared/commands. */
  label?: (situation: Situation) => string | undefined;
  needsDetail?: boolean;
  /** Set where it acts on no task, so it need not wait for a search. */
  isGeneral?: boolean;
  /** Set where it goes somewhere, and changes nothing. */
  onlyShows?: boolean;
}

const always = (run: Run): Command => ({ action: () => run, isGeneral: true });

function onRow(applies: (row: Row) => unknown, run: (row: Row, situation: Situation) => void): Command {
  return {
    action: (situation) => {
      const { one } = situation;
      return one && applies(one) ? () => run(one, situation) : null;
    },
  };
}

function onDetail(
  applies: (detail: Detail, row: Row) => unknown,
  run: (row: Row, detail: Detail) => void,
): Command {
  return {
    needsDetail: true,
    action: ({ one, detail }) => (one && detail && applies(detail, one) ? () => run(one, detail) : null),
  };
}

const show = (field: 'path' | 'worktree', what: 'file' | 'fileInFolder' | 'repo'): Command =>
  onDetail(
    (detail) => detail[field],
    ({ id }) => attempt(call('handoff.show', { id, what })),
  );

const view = (name: ViewName): Command => ({ ...always(() => goTo(name)), onlyShows: true });

const tab = (name: Tab): Command => ({
  ...onRow(Boolean, () => setView({ tab: name, sourceLine: null, pane: 'detail' })),
  onlyShows: true,
});

const sortBy = (to: Preferences['sort']): Command => ({
  isGeneral: true,
  action: ({ list: { sort: from } }) =>
    from === to ? null : () => void setPreference('sort', { from, to, label: 'Order of the list' }),
});

const canStart = (row: Row): boolean => row.canStart;
const finishedIn = (situation: Situation): Row[] =>
  rowsInScope(situation).filter((row) => homeOf(row) === 'open' && row.badge === 'finished');
const areDone = (rows: Row[]): boolean => rows.length > 0 && rows.every(({ state }) => state === 'done');
const snoozable = (rows: Row[]): Row[] => rows.filter(({ state, isLost }) => isOpen(state) && !isLost);
const areSnoozed = (rows: Row[]): boolean =>
  rows.length > 0 && rows.every((row) => homeOf(row) === 'snoozed');

export const REGISTRY: Record<CommandId, Command> = {
  goOn: {
    action: (situation) => {
      const { one, fold } = situation;
      if (fold) return () => setUnfolded(fold.key, !fold.isUnfolded);
      return one && REGISTRY[enterActionOf(one)].action(situation);
    },
  },
  getBack: onRow(
    ({ isLost }) => isLost,
    (_, situation) => attempt(withDetail(situation).then(({ detail }) => detail && getBack(detail))),
  ),
  copyPrompt: onRow(
    ({ hasPrompt }) => hasPrompt,
    ({ id }) => copyPrompt(id),
  ),
  openInAgent: {
    // The agent that was used last is likely the one at its limit, so for a session the user chooses.
    ...onRow(canStart, ({ id, ending }, { agent }) =>
      agent && !ending ? launch(id, agent.id) : openDialog({ kind: 'agents', id }),
    ),
    label: ({ one, agent }) =>
      one?.ending ? 'Continue…' : agent ? `Open in ${agent.label}` : 'Open in an agent…',
  },
  chooseAgent: {
    action: ({ one, agent }) =>
      one?.canStart && agent && !one.ending ? () => openDialog({ kind: 'agents', id: one.id }) : null,
  },
  resumeSession: onDetail(
    ({ session }, row) => canStart(row) && session && !session.whyNotResume,
    ({ id }) => resumeSession(id),
  ),
  resumeSessions: {
    isGeneral: true,
    action: (situation) => {
      const rows = rowsInScope(situation).filter(canResume);
      return rows.length > 0 ? () => openDialog({ kind: 'resume', rows }) : null;
    },
  },
  copyCommand: onRow(canStart, ({ id }, { agent }) =>
    agent ? copyCommand({ id, agent: agent.id }) : openDialog({ kind: 'agents', id }),
  ),
  restore: onDetail(
    ({ canTransfer }) => canTransfer,
    ({ id }) => openDialog({ kind: 'restore', id, source: 'handoff' }),
  ),
  exportTask: onDetail(
    ({ canTransfer }) => canTransfer,
    ({ id }) => openDialog({ kind: 'export', id }),
  ),
  toggleDone: {
    label: ({ one, targets }) =>
      `${areDone(targets) ? 'Reopen' : 'Mark done'}${one || targets.length === 0 ? '' : '…'}`,
    action: ({ one, targets, fold }) => {
      if (fold) return () => clearFold(fold.key, fold.rows);
      const isDone = !areDone(targets);
      if (one) return () => markDone(one, isDone);
      return targets.length > 0
        ? () => markManyDone(isDone ? 'Mark these done?' : 'Reopen these?', targets, isDone)
        : null;
    },
  },
  reply: onDetail(
    ({ prompt, openQuestions }) => prompt !== null || openQuestions.length > 0,
    () => {
      dropWaitingKeys();
      flushSync(() => setView({ tab: 'overview', pane: 'detail' }));
      const boxes = [...document.querySelectorAll<HTMLTextAreaElement>('.detail textarea')];
      (boxes.find(({ value }) => !value) ?? boxes[0])?.focus();
    },
  ),
  togglePin: {
    ...onRow(
      (row) => isWaiting(row) && !row.hasNoHandoff,
      (row) => pin(row, !row.isPinned),
    ),
    label: ({ one }) => (one?.isPinned ? 'Unpin' : 'Pin'),
  },
  snooze: {
    label: ({ targets }) => (areSnoozed(targets) ? 'Wake' : 'Snooze…'),
    action: ({ targets }) => {
      const rows = snoozable(targets);
      if (rows.length === 0) return null;
      return areSnoozed(targets) ? () => wake(rows) : () => openDialog({ kind: 'snooze', rows });
    },
  },
  keepOpen: onRow(({ state }) => state === 'superseded', keepOpen),
  accept: onDetail(({ canAccept }) => canAccept, accept),
  openFile: show('path', 'file'),
  revealFile: show('path', 'fileInFolder'),
  openRepo: show('worktree', 'repo'),
  rescueFiles: onDetail(
    ({ snapshot }) => snapshot?.files,
    ({ id }) => rescue(id, 'files'),
  ),
  rescuePatch: onDetail(
    ({ snapshot }) => snapshot,
    ({ id }) => rescue(id, 'patch'),
  ),
  dismissLoss: onRow(({ isLost }) => isLost, dismissLoss),
  hide: onDetail(({ canHide }) => canHide, hide),
  trash: onDetail(({ canTrash }) => canTrash, trash),
  // Even with nothing to undo yet, since a key that waits for its turn may be about to change something.
  undo: { ...always(undoLast), label: ({ lastChange }) => lastChange && `Undo ${lastChange}` },
  doneFinished: {
    isGeneral: true,
    label: (situation) => `Mark all finished done (${finishedIn(situation).length})`,
    action: (situation) => {
      const rows = finishedIn(situation);
      return rows.length > 0 ? () => clearFold('finished', rows) : null;
    },
  },
  newHandoff: {
    needsDetail: true,
    action:
      ({ one, detail, list }) =>
      () => {
        const chosen = list.groups.find(({ key }) => key === list.repoKey);
        openDialog({ kind: 'compose', near: detail?.worktree ?? (one ?? chosen)?.repo?.path ?? null });
      },
  },
  addFolder: always(() => pickPlace('folder')),
  addFile: always(() => pickPlace('file')),
  importTask: always(() => pickPlace('task')),
  search: always(() => {
    // A narrow window must turn to the list before its search box can take the focus.
    flushSync(() => setView({ pane: 'list', showsLeftBehind: false }));
    const input = document.querySelector<HTMLInputElement>(`#${SEARCH_INPUT_ID}`);
    input?.focus();
    input?.select();
  }),
  palette: always(() => openDialog({ kind: 'palette' })),
  refresh: always(() =>
    attempt(
      Promise.all([call('desk.refresh'), refetch(keys.leftBehind)]).then(() =>
        toast('Everything was checked again'),
      ),
    ),
  ),
  viewOpen: view('open'),
  viewSnoozed: view('snoozed'),
  viewDone: view('done'),
  viewLeftBehind: { ...always(() => setView({ showsLeftBehind: true })), onlyShows: true },
  sortByAge: sortBy('age'),
  sortByUrgency: sortBy('urgency'),
  tabOverview: tab('overview'),
  tabChanges: tab('changes'),
  tabDocument: tab('document'),
  tabProblems: tab('problems'),
  tabHistory: tab('history'),
  settings: always(() => openDialog({ kind: 'settings' })),
  installCommand: {
    action: () =>
      linksCommand(window.desk.platform) ? () => attempt(call('system.installCommand').then(toast)) : null,
    isGeneral: true,
  },
  showLog: always(() => attempt(call('system.showLog'))),
  help: always(() => openDialog({ kind: 'help' })),
};
