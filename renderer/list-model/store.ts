// The list as the user sees it. Lines and selection change in one step, so a key never meets one without the other.
import { create } from 'zustand';
import type { Row } from '../../shared/rows';
import { isFolded, tierOf } from '../../shared/tiers';
import { dismissError } from '../state/feedback';
import { setView } from '../state/view';
import type { Group } from './groups';
import {
  isFiltered,
  listItems,
  moreUrgent,
  NO_FILTERS,
  type FoldItem,
  type Held,
  type Item,
  type Line,
  type Narrowing,
} from './items';
import { NO_SELECTION, reduceSelection, type Selection, type SelectionEvent } from './selection';
import { homeOf } from './views';

export interface ListState extends Narrowing {
  all: ReadonlyMap<string, Row>;
  groups: Group[];
  /** False while the rows are the last run's, or the first that were found. */
  hasScanned: boolean;
  /** What is in the search box, and the search that `ranks` answers, which trails it by a moment. */
  typed: string;
  query: string;
  items: Item[];
  /** The items that can be selected, and their keys. */
  lines: Line[];
  keys: string[];
  selection: Selection;
  /** The row that was selected before a search or a filter, for when that ends with nothing found. */
  heldBefore: Held | null;
  /** The selected line, once the user has sent it away. */
  sentAway: string | null;
  /** A task to select when it comes, unless the user has gone elsewhere by then. */
  wanted: { id: string; isReady: (row: Row) => boolean } | null;
  /** From launch until the user acts, or a new handoff arrives. */
  followsTop: boolean;
}

export const useList = create<ListState>(() => ({
  all: new Map(),
  groups: [],
  hasScanned: false,
  view: 'open',
  repoKey: null,
  filters: NO_FILTERS,
  unfolded: [],
  sort: 'age',
  typed: '',
  query: '',
  ranks: null,
  isEverywhere: false,
  held: null,
  items: [],
  lines: [],
  keys: [],
  selection: NO_SELECTION,
  heldBefore: null,
  sentAway: null,
  wanted: null,
  followsTop: true,
}));

export const selectedLine = ({ lines, selection: { key, index } }: ListState): Line | null =>
  (key !== null && lines[index]) || null;

export function selectedRow(state: ListState): Row | null {
  const line = selectedLine(state);
  return line?.kind === 'row' ? line.row : null;
}

export function selectedFold(state: ListState): FoldItem | null {
  const line = selectedLine(state);
  return line?.kind === 'fold' && state.selection.several.length === 0 ? line : null;
}

/** One row, or each of several. */
export function selectedRows(state: ListState): Row[] {
  const { key, several } = state.selection;
  return (several.length > 0 ? several : [key ?? '']).flatMap((id) => state.all.get(id) ?? []);
}

/** These rows, once each has its verdict. */
export function checkedRows(ids: string[]): Promise<Row[]> {
  return new Promise((resolve) => {
    const look = ({ all }: ListState): void => {
      const rows = ids.flatMap((id) => all.get(id) ?? []);
      if (rows.some(({ badge }) => badge === 'checking')) return;
      stop();
      resolve(rows);
    };
    const stop = useList.subscribe(look);
    look(useList.getState());
  });
}

/** `before` stands while it is about that row in that home. */
function hold(row: Row | undefined, before: Held | null = null): Held | null {
  if (!row) return null;
  const [home, tier] = [homeOf(row), tierOf(row, Date.now())];
  const stands = before?.id === row.id && before.home === home;
  return { id: row.id, home, tier: stands ? moreUrgent(before.tier, tier) : tier };
}

function commit(state: ListState, event: SelectionEvent): void {
  const selection = reduceSelection(state.selection, event, state.keys);
  const isSame = selection.key === state.selection.key;
  if (!isSame) setView({ sourceLine: null });
  const held = hold(state.all.get(selection.key ?? ''), state.held);
  const heldBefore = state.ranks || isFiltered(state.filters) ? state.heldBefore : held;
  useList.setState({ ...state, selection, held, heldBefore, sentAway: isSame ? state.sentAway : null });
}

/** The user's own steps, and those of `SelectionEvent` that come with another list. */
type Step = SelectionEvent | { kind: 'widened' };

function eventOf(
  step: Step,
  { all, followsTop, selection, heldBefore, sentAway }: ListState,
): SelectionEvent {
  if (step.kind === 'widened') {
    const before = heldBefore && all.get(heldBefore.id);
    const key = selection.key ?? (before && homeOf(before) === heldBefore.home ? before.id : null);
    return key ? { kind: 'choose', key } : { kind: 'listed' };
  }
  if (step.kind !== 'listed') return step;
  return followsTop ? { kind: 'top' } : { kind: 'listed', movesOn: sentAway === selection.key };
}

/** Changes what is listed, and tells the selection. After `widened` the selected row stays, wherever it belongs. */
export function relist(change: Partial<ListState>, step: Step = { kind: 'listed' }): void {
  const state = { ...useList.getState(), ...change };
  const event = eventOf(step, state);
  const chosen = event.kind === 'choose' ? hold(state.all.get(event.key), state.held) : null;
  const held = event.kind === 'listed' ? state.held : chosen;
  const items = listItems(state.groups, { ...state, held }, Date.now());
  const lines = items.filter((item) => item.kind !== 'heading');
  // A fold that has opened for the selected row stays open, so that the user can go through it.
  const opened = lines.flatMap((line) => (line.kind === 'fold' && line.isUnfolded ? line.key : []));
  const unfolded =
    held && isFolded(held.tier) ? [...new Set([...state.unfolded, ...opened])] : state.unfolded;
  commit({ ...state, held, unfolded, items, lines, keys: lines.map(({ key }) => key) }, event);
}

export const stopFollowingTop = (): void =>
  void (useList.getState().followsTop && useList.setState({ followsTop: false }));

/** For what the user does to the selection. */
export function changeSelection(event: SelectionEvent): void {
  const before = useList.getState();
  commit({ ...before, wanted: null, followsTop: false }, event);
  if (useList.getState().selection.key === before.selection.key) return;
  dismissError();
  const { held, all, view, filters } = before;
  const left = held && all.get(held.id);
  // It may have stood there only for being selected.
  const wasHeld = left && (held.home !== view || held.tier !== tierOf(left, Date.now()) || filters.verdict);
  if (wasHeld) relist({});
}

/** If the selected line is about these rows, its neighbour takes over when it leaves. */
export function sendAway(ids: string[]): void {
  const line = selectedLine(useList.getState());
  const own = line?.kind === 'fold' ? line.rows : line ? [line.row] : [];
  if (line && own.some(({ id }) => ids.includes(id))) useList.setState({ sentAway: line.key });
}
