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
  /** The last copy that was asked for, by the key of its buttons. */
  copy: { key: string; isDone: boolean } | null;
}

const COPIED_MS = 2000;
const TOAST_MS = 6000;
const MS_PER_CHARACTER = 40;

export const useFeedback = create<Feedback>(() => ({
  toast: null,
  news: null,
  announcement: '',
  copy: null,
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

/** Its buttons show that it is under way until the clipboard has the text. Gives null if a later copy took over. */
export async function showCopy<T>(key: string, copying: Promise<T>): Promise<T | null> {
  const [asked, done] = [false, true].map((isDone) => ({ key, isDone }));
  const isShown = (copy: Feedback['copy'] | undefined): boolean => useFeedback.getState().copy === copy;
  useFeedback.setState({ copy: asked, announcement: '' });
  try {
    const result = await copying;
    if (!isShown(asked)) return null;
    useFeedback.setState({ copy: done, announcement: 'Copied' });
    setTimeout(() => isShown(done) && useFeedback.setState({ copy: null, announcement: '' }), COPIED_MS);
    return result;
  } catch (error) {
    if (!isShown(asked)) return null;
    useFeedback.setState({ copy: null });
    throw error;
  }
}

export const showError = (error: unknown): void =>
  toast(error instanceof Error ? error.message : String(error), 'error');

/** Runs something that the user asked for, and shows why if it fails. If it works, an earlier error leaves. */
export function attempt(work: Promise<unknown>): void {
  const earlier = useFeedback.getState().toast;
  work.then(() => useFeedback.getState().toast === earlier && dismissError(), showError);
}
