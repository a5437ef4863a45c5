import { useEffect, useEffectEvent } from 'react';
import { COMMAND_IDS, keysOf, type CommandId } from '../../shared/commands';
import { isMac } from '../engine/call';
import { LIST_ID, moveSelection } from '../list-model/selection';
import type { ListModel } from '../list-model/use-list';
import { closeDialog, narrow, setUnfolded, setView, useView } from '../state/view';
import { showMenu } from './menu';
import { SEARCH_INPUT_ID, type Commands } from './use-commands';

const PAGE_ROWS = 8;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  j: 1,
  k: -1,
  J: 1,
  K: -1,
  PageDown: PAGE_ROWS,
  PageUp: -PAGE_ROWS,
  Home: -Infinity,
  End: Infinity,
};

function nameOf({ key, metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent): string {
  // AltGr, which some layouts need for / and ?, arrives as Ctrl and Alt.
  if (ctrlKey && altKey) return key;
  if (altKey || (isMac ? ctrlKey : metaKey)) return '';
  if (metaKey || ctrlKey) return `Mod+${shiftKey ? 'Shift+' : ''}${key.toLowerCase()}`;
  return isMac && key === 'Backspace' ? 'Delete' : key;
}

const focusList = (): void => document.getElementById(LIST_ID)?.focus();

/** What a key does in the list, or null. */
function listAction(
  key: string,
  isExtending: boolean,
  list: ListModel,
  commands: Commands,
): (() => void) | null {
  const step = STEPS[key];
  const { selected, rows } = list;
  if (step !== undefined) return () => moveSelection(list, step, isExtending);
  if (key === 'Mod+a' && rows.length > 1) return () => setView({ several: rows.map(({ id }) => id) });
  if (key === 'ContextMenu' || (key === 'F10' && isExtending)) return () => showMenu(commands);
  if (!selected) return null;
  if (key === 'ArrowRight' || key === 'l') return () => setUnfolded(selected.id, true);
  if (key !== 'ArrowLeft' && key !== 'h') return null;
  return () => {
    const parent = selected.supersededBy ?? selected.id;
    setUnfolded(parent, false);
    setView({ selectedId: parent });
  };
}

function actionFor(event: KeyboardEvent, list: ListModel, commands: Commands): (() => void) | null {
  const key = nameOf(event);
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  const command = commands[COMMAND_IDS.find((id) => keysOf(id).includes(key)) as CommandId] as
    Commands[CommandId] | undefined;
  const { dialog, query } = useView.getState();
  if (dialog) return key === 'Mod+k' && dialog.kind === 'palette' ? closeDialog : null;

  if (key === 'Escape') {
    return () => {
      if (query && (target.id === SEARCH_INPUT_ID || list.several.length === 0)) narrow({ query: '' });
      setView({ several: [], pane: 'list' });
      focusList();
    };
  }
  if (target.matches('input, textarea, select')) {
    const isForList = target.id === SEARCH_INPUT_ID && (key === 'ArrowDown' || key === 'ArrowUp');
    if (isForList) return listAction(key, false, list, commands);
    const applies =
      (key.startsWith('Mod+') && key !== 'Mod+z') || (target.id === SEARCH_INPUT_ID && key === 'Enter');
    return applies ? (command?.run ?? null) : null;
  }
  if (key === 'Enter' && target.closest('button, a, summary')) return null;
  // In the detail, arrows scroll and move between tabs. Letters work everywhere.
  const isForDetail = target.closest('.detail') && key.length > 1;
  return (isForDetail ? null : listAction(key, event.shiftKey, list, commands)) ?? command?.run ?? null;
}

/** Handles the keyboard, and the commands that the native menus send. */
export function useKeys(list: ListModel, commands: Commands): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = event.isComposing || event.defaultPrevented ? null : actionFor(event, list, commands);
    if (!action) return;
    event.preventDefault();
    action();
  });
  const onCommand = useEffectEvent((event: Event) =>
    commands[(event as CustomEvent<CommandId>).detail].run?.(),
  );
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener('keydown', onKey, listening);
    window.addEventListener('command', onCommand, listening);
    return () => listening.abort();
  }, []);
}
