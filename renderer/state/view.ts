import { create } from 'zustand';
import type { State } from '../../shared/handoff';
import type { Badge } from '../../shared/verdict';
import type { Row } from '../../shared/views';

export type ViewName = 'open' | 'drifted' | 'questions' | 'finished' | 'lost' | 'done';
export type Tab = 'overview' | 'changes' | 'document' | 'problems';

export interface Filters {
  verdict: Badge | '';
  format: string;
  /** Empty leaves it to the view. */
  state: State | 'all' | '';
}

export type OpenDialog =
  | { kind: 'palette' | 'help' | 'settings' | 'compose' }
  | { kind: 'agents'; id: string }
  | { kind: 'restore'; id: string; isImport: boolean }
  | { kind: 'export'; id: string }
  | {
      kind: 'confirm';
      title: string;
      text: string;
      action: string;
      onConfirm: () => void;
      /** A third way, besides going on and cancelling. */
      other?: { label: string; dialog: OpenDialog };
    };

export interface ViewState {
  view: ViewName;
  repoKey: string | null;
  query: string;
  filters: Filters;
  showsFilters: boolean;
  /** Handoffs whose older ones are unfolded. */
  unfolded: string[];
  selectedId: string | null;
  /** Where the selection was, so that its neighbour takes over if it leaves. */
  selectedIndex: number;
  /** Set when several rows are selected. */
  several: string[];
  tab: Tab;
  /** Set to show the document's source, at this line. */
  sourceLine: number | null;
  /** Which of the two a narrow window shows. */
  pane: 'list' | 'detail';
  dialog: OpenDialog | null;
}

export const NO_FILTERS: Filters = { verdict: '', format: '', state: '' };

export const useView = create<ViewState>(() => ({
  view: 'open',
  repoKey: null,
  query: '',
  filters: NO_FILTERS,
  showsFilters: false,
  unfolded: [],
  selectedId: null,
  selectedIndex: 0,
  several: [],
  tab: 'overview',
  sourceLine: null,
  pane: 'list',
  dialog: null,
}));

export const setView = useView.setState;

/** Changes what is listed. The selection stays if it is still there, and otherwise starts from the top. */
export function narrow(change: Partial<Pick<ViewState, 'view' | 'repoKey' | 'query' | 'filters'>>): void {
  setView({ ...change, selectedIndex: 0, several: [], pane: 'list' });
}

export function reveal({ id, state, supersededBy }: Row): void {
  setView({
    view: state === 'done' ? 'done' : 'open',
    repoKey: null,
    query: '',
    filters: NO_FILTERS,
    unfolded: supersededBy ? [supersededBy] : [],
    selectedId: id,
    several: [],
  });
}

export function setUnfolded(id: string, isUnfolded: boolean): void {
  setView(({ unfolded }) => ({
    unfolded: [...unfolded.filter((other) => other !== id), ...(isUnfolded ? [id] : [])],
  }));
}

export const openDialog = (dialog: OpenDialog): void => setView({ dialog });

export const closeDialog = (): void => setView({ dialog: null });
