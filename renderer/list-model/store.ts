// The list as the user sees it. Lines and selection change in one step, so a key never meets one without the other.
import { create } from 'zustand';
import type { Row } from '../../shared/rows';
import { dismissError } from '../state/feedback';
import { setView } from '../state/view';
import type { Group } from './groups';
import { listItems, NO_FILTERS, passes, type Item, type Line, type Narrowing } from './items';
import { NO_SELECTION, reduceSelection, type Selection, type SelectionEvent } from './selection';
import type { Tier } from './views';

export interface ListState extends Omit<Narrowing, 'heldId'> {
  all: ReadonlyMap<string, Row>;
  groups: Group[];
  /** What each row's last verdict made it, so that it does not move while it is checked again. */
  tiers: ReadonlyMap<string, Tier>;
  /** What is in the search box, and the search that `ranks` answers, which trails it by a moment. */
  typed: string;
  query: string;
  items: Item[];
  /** The items that can be selected, and their keys. */
  lines: Line[];
  keys: string[];
  selection: Selection;
  /** A handoff to select when it comes, unless the user has gone elsewhere by then. */
  wanted: { id: string; isReady: (row: Row) => boolean } | null;
  /** From launch until the user acts, or a new handoff arrives. */
  followsTop: boolean;
}

export const useList = create<ListState>(() => ({
  all: new Map(),
  groups: [],
  tiers: new Map(),
  view: 'open',
  repoKey: null,
  filters: NO_FILTERS,
  unfolded: [],
  sort: 'age',
  typed: '',
  query: '',
  ranks: null,
  items: [],
  lines: [],
  keys: [],
  selection: NO_SELECTION,
  wanted: null,
  followsTop: true,
}));

export const selectedLine = ({ lines, selection }: ListState): Line | null => lines[selection.index] ?? null;

/** Null also while the selected line stands for a repo's dormant handoffs. */
export function selectedRow(state: ListState): Row | null {
  const line = selectedLine(state);
  return line?.kind === 'row' ? line.row : null;
}

/** One row, or each of several. */
export function selectedRows(state: ListState): Row[] {
  const { key, several } = state.selection;
  return (several.length > 0 ? several : [key ?? '']).flatMap((id) => state.all.get(id) ?? []);
}

function commit(state: ListState, event: SelectionEvent): void {
  const selection = reduceSelection(state.selection, event, state.keys);
  if (selection.key !== state.selection.key) setView({ sourceLine: null });
  useList.setState({ ...state, selection });
}

/** Changes what is listed, and tells the selection. */
export function relist(change: Partial<ListState>, event: SelectionEvent = { kind: 'listed' }): void {
  const state = { ...useList.getState(), ...change };
  const isAtTop = event.kind === 'listed' && state.followsTop;
  const stays = event.kind === 'listed' && !isAtTop;
  const heldId = event.kind === 'choose' ? event.key : stays ? state.selection.key : null;
  const tierOf = ({ id }: Row): Tier => state.tiers.get(id) ?? 'open';
  const items = listItems(state.groups, { ...state, heldId }, tierOf, Date.now());
  const lines = items.filter((item) => item.kind !== 'heading');
  commit({ ...state, items, lines, keys: lines.map(({ key }) => key) }, isAtTop ? { kind: 'top' } : event);
}

export const stopFollowingTop = (): void =>
  void (useList.getState().followsTop && useList.setState({ followsTop: false }));

/** For what the user does to the selection. */
export function changeSelection(event: SelectionEvent): void {
  const before = useList.getState();
  commit({ ...before, wanted: null, followsTop: false }, event);
  if (useList.getState().selection.key === before.selection.key) return;
  dismissError();
  const left = selectedLine(before);
  // It may have been listed only for being selected.
  if (left?.kind === 'row' && (left.parent || !passes(left.row, { ...before, heldId: null }))) relist({});
}
