import { flushSync } from 'react-dom';
import { COMMAND_IDS, keysOf } from '../../shared/commands';
import { isMac } from '../engine/call';
import { focusList, SEARCH_INPUT_ID } from '../list-model/focus';
import type { Line } from '../list-model/items';
import { foldAround, goToRepo, setUnfolded } from '../list-model/navigation';
import { search } from '../list-model/search';
import { changeSelection, selectedLine, stopFollowingTop, useList } from '../list-model/store';
import { dismissError } from '../state/feedback';
import { inTurn, keyInTurn } from '../state/in-turn';
import { closeDialog, setView, useView } from '../state/view';
import { showRowMenu } from './menu';
import { runCommand } from './run';
import { isStrayTyping } from './typing';

type Action = () => void;

const PAGE_ROWS = 12;
/** The views have the digits below this. */
const FIRST_REPO_DIGIT = 5;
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

const ignore: Action = () => undefined;

function nameOf({ key, code, metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent): string {
  // AltGr, which some layouts need for / and ?, arrives as Ctrl and Alt.
  if (ctrlKey && altKey) return key;
  if (altKey || (isMac ? ctrlKey : metaKey)) return '';
  // Some layouts have their digits on Shift.
  if ((metaKey || ctrlKey) && /^Digit\d$/.test(code) && !shiftKey) return `Mod+${code.at(-1)}`;
  if (metaKey || ctrlKey) return `Mod+${shiftKey ? 'Shift+' : ''}${key.toLowerCase()}`;
  return isMac && key === 'Backspace' ? 'Delete' : key;
}

const onLine = (act: (line: Line) => void) => () => {
  const line = selectedLine(useList.getState());
  if (line) act(line);
};

function listAction(key: string, hasShift: boolean): Action | null {
  const step = STEPS[key];
  if (step !== undefined) return () => changeSelection({ kind: 'move', step, isExtending: hasShift });
  if (key === 'Mod+a') return () => changeSelection({ kind: 'all' });
  if (key === 'ContextMenu' || (key === 'F10' && hasShift))
    return onLine(({ key: id }) => showRowMenu(document.getElementById(`row-${id}`)));
  if (key === 'ArrowRight' || key === 'l')
    return onLine((line) => line.kind === 'fold' && setUnfolded(line.key, true));
  return key === 'ArrowLeft' || key === 'h' ? onLine(foldAround) : null;
}

function commandAction(key: string, isHeldDown: boolean): Action | null {
  const digit = Number(/^Mod\+(\d)$/.exec(key)?.[1]);
  if (digit >= FIRST_REPO_DIGIT) return () => goToRepo(digit - FIRST_REPO_DIGIT);
  const id = COMMAND_IDS.find((each) => keysOf(each).includes(key));
  if (!id) return null;
  // A key that is held down would act on one task after another.
  return isHeldDown ? ignore : () => runCommand(id);
}

function backToList(from: HTMLElement): void {
  const isInSearch = from.id === SEARCH_INPUT_ID;
  const isTyping = !isInSearch && from.matches('input, textarea');
  focusList();
  if (isTyping) return;
  dismissError();
  if (isInSearch || useList.getState().selection.several.length === 0) search('');
  inTurn(() => {
    // A narrow window must turn to the list before that can take the focus.
    flushSync(() => {
      changeSelection({ kind: 'one' });
      setView({ pane: 'list' });
    });
    if (document.activeElement === document.body) focusList();
  });
}

function actionFor(event: KeyboardEvent): Action | null {
  const key = nameOf(event);
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  const { dialog, showsLeftBehind } = useView.getState();
  if (key === 'Enter' && event.repeat && !target.matches('textarea')) return ignore;
  if (dialog) return key === 'Mod+k' && dialog.kind === 'palette' ? closeDialog : null;
  if (showsLeftBehind) {
    if (key === 'Escape') return () => setView({ showsLeftBehind: false });
    return key === 'Enter' ? null : commandAction(key, event.repeat);
  }
  if (key === 'Escape') return () => backToList(target);

  const inList = listAction(key, event.shiftKey);
  if (target.matches('input, textarea, select')) {
    const isInSearch = target.id === SEARCH_INPUT_ID;
    if (isInSearch && inList && (key === 'ArrowDown' || key === 'ArrowUp')) return () => keyInTurn(inList);
    const applies = (key.startsWith('Mod+') && key !== 'Mod+z') || (isInSearch && key === 'Enter');
    return applies ? commandAction(key, event.repeat) : null;
  }
  // Only the Tab key leaves the focus on a button, and moving in the list takes it away.
  if (key === 'Enter' && target.closest('button, a, summary')) return null;
  // In the detail, arrows scroll and move between tabs. Letters work everywhere.
  if (!inList || (target.closest('.detail') && key.length > 1)) return commandAction(key, event.repeat);
  return () => {
    focusList();
    keyInTurn(inList);
  };
}

export function followKeys(): void {
  window.addEventListener('keydown', (event) => {
    stopFollowingTop();
    if (isStrayTyping(event)) return event.preventDefault();
    const action = event.isComposing || event.defaultPrevented ? null : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
