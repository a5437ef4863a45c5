import { create } from 'zustand';
import type { Row } from '../../shared/rows';
import { dismissError } from './feedback';
import { dropWaitingKeys } from './in-turn';

export type Tab = 'overview' | 'changes' | 'document' | 'problems' | 'history';

export type OpenDialog =
  | { kind: 'palette' | 'help' }
  | { kind: 'settings'; page?: 'Sources' | 'Agents' }
  /** `near` is the selected handoff's worktree, or with `isChosen` the one that the user has asked for. */
  | { kind: 'compose'; near: string | null; isChosen?: boolean }
  /** `id` is a handoff's, or a worktree's. */
  | { kind: 'agents'; id: string; isWorktree?: boolean }
  | { kind: 'restore'; id: string; source: 'handoff' | 'checkpoint' | 'file' }
  | { kind: 'export'; id: string }
  | { kind: 'stale'; id: string; path: string }
  | { kind: 'snooze' | 'resume'; rows: Row[] }
  | { kind: 'bulk'; title: string; action: string; rows: Row[]; onConfirm: (rows: Row[]) => void }
  | {
      kind: 'confirm';
      title: string;
      text: string;
      warning?: string;
      action: string;
      onConfirm: () => void;
      /** A third way, besides going on and cancelling. */
      other?: { label: string; run: () => void };
    };

interface ViewState {
  /** Whether that page stands in place of the list and the detail. */
  showsLeftBehind: boolean;
  showsFilters: boolean;
  tab: Tab;
  /** Set to show the document's source, at this line. */
  sourceLine: number | null;
  /** Which of the two a narrow window shows. */
  pane: 'list' | 'detail';
  dialog: OpenDialog | null;
}

export const useView = create<ViewState>(() => ({
  showsLeftBehind: false,
  showsFilters: false,
  tab: 'overview',
  sourceLine: null,
  pane: 'list',
  dialog: null,
}));

export const setView = useView.setState;

export function openDialog(dialog: OpenDialog): void {
  dropWaitingKeys();
  setView({ dialog });
}

/** False once it was closed, or another has taken its place. */
export const isShowing = (dialog: OpenDialog): boolean => useView.getState().dialog === dialog;

export function closeDialog(): void {
  dismissError();
  setView({ dialog: null });
}
