import { create } from 'zustand';

export interface Toast {
  text: string;
  kind: 'info' | 'error' | 'undoable';
}

interface Feedback {
  toast: Toast | null;
  /** For screen readers. */
  announcement: string;
  /** The key of the copy button that should confirm. */
  copied: { key: string } | null;
  undos: (() => Promise<unknown>)[];
}

const COPIED_MS = 2000;
const TOAST_MS = 6000;
const MS_PER_CHARACTER = 40;

export const useFeedback = create<Feedback>(() => ({
  toast: null,
  announcement: '',
  copied: null,
  undos: [],
}));

export const announce = (announcement: string): void => useFeedback.setState({ announcement });

export const dismissToast = (): void => useFeedback.setState({ toast: null });

/** An error stays until it is dismissed. */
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

/** Runs something that the user asked for, and shows why if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => toast(error instanceof Error ? error.message : String(error), 'error'));
}

export function undo(): void {
  const { undos } = useFeedback.getState();
  const last = undos.at(-1);
  useFeedback.setState({ undos: undos.slice(0, -1) });
  if (last) attempt(last().then(() => toast('Undone')));
}
