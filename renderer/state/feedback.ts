import { create } from 'zustand';

export interface Toast {
  text: string;
  kind: 'info' | 'error' | 'undoable';
}

interface Feedback {
  toast: Toast | null;
  /** A notification that the system would not show. It waits for the user. */
  news: { text: string; show: () => void } | null;
  /** For screen readers. */
  announcement: string;
  /** The key of the copy button that should confirm. */
  copied: { key: string } | null;
}

const COPIED_MS = 2000;
const TOAST_MS = 6000;
const MS_PER_CHARACTER = 40;

export const useFeedback = create<Feedback>(() => ({
  toast: null,
  news: null,
  announcement: '',
  copied: null,
}));

export const announce = (announcement: string): void => useFeedback.setState({ announcement });

export const dismissToast = (): void => useFeedback.setState({ toast: null });

/** For when its cause is gone, or the user has turned to something else. */
export function dismissError(): void {
  if (useFeedback.getState().toast?.kind === 'error') dismissToast();
}

/** An error does not leave by time. */
export function toast(text: string, kind: Toast['kind'] = 'info'): void {
  const shown = { text, kind };
  useFeedback.setState({ toast: shown });
  if (kind !== 'error')
    setTimeout(
      () => useFeedback.getState().toast === shown && dismissToast(),
      TOAST_MS + text.length * MS_PER_CHARACTER,
    );
}

export function confirmCopy(key: string): void {
  const copied = { key };
  useFeedback.setState({ copied, announcement: 'Copied' });
  setTimeout(
    () =>
      useFeedback.getState().copied === copied && useFeedback.setState({ copied: null, announcement: '' }),
    COPIED_MS,
  );
}

export const showError = (error: unknown): void =>
  toast(error instanceof Error ? error.message : String(error), 'error');

/** Runs something that the user asked for, and shows why if it fails. If it works, an earlier error leaves. */
export function attempt(work: Promise<unknown>): void {
  const earlier = useFeedback.getState().toast;
  work.then(() => useFeedback.getState().toast === earlier && dismissError(), showError);
}
