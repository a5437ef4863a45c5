// Every change that the user makes in the window, so that Undo takes them back in order.
import { create } from 'zustand';
import { attempt, dismissToast, showError, toast, useFeedback, type Toast } from './feedback';
import { inTurn } from './in-turn';

interface Undo {
  /** Such as "marking “Fix the export” done". */
  what: string;
  /** Null for a change that cannot be taken back. */
  run: (() => Promise<unknown>) | null;
}

interface Change<T> {
  what: string;
  /** Null where its result shows by itself. */
  message: string | null;
  undo: (result: T) => Promise<unknown>;
  /** False where the result shows that nothing came of it. */
  isChange?: (result: T) => boolean;
}

const AGAIN = 'Undo again to take back the change before it.';

export const useUndos = create<{ undos: Undo[] }>(() => ({ undos: [] }));

/** Those that were refused. The next Undo passes over them for as long as the message that says so is on show. */
let refused: { undos: Undo[]; message: Toast | null } = { undos: [], message: null };
/** Two quick Undos of one field must end in order. */
const enqueue = inTurn();

function push(undo: Undo): void {
  // Its button would now undo this one.
  if (useFeedback.getState().toast?.kind === 'undoable') dismissToast();
  useUndos.setState(({ undos }) => ({ undos: [...undos, undo] }));
}

const drop = (undo: Undo): void =>
  useUndos.setState(({ undos }) => ({ undos: undos.filter((other) => other !== undo) }));

/** It is on the stack before `work` ends, so that a quick Undo does not reach past it. Returns what takes it off. */
export function undoable<T>(work: Promise<T>, { message, what, undo, isChange }: Change<T>): () => void {
  const entry = { what, run: () => work.then(undo) };
  push(entry);
  work.then(
    (result) => isChange?.(result) === false && drop(entry),
    () => drop(entry),
  );
  // A slow change must not talk over a later one.
  attempt(
    work.then(() => message && useUndos.getState().undos.at(-1) === entry && toast(message, 'undoable')),
  );
  return () => drop(entry);
}

/** Undo stops here once, so that it is not taken to have undone this. */
export const irreversible = (what: string): void => push({ what, run: null });

async function undoOne(): Promise<void> {
  const passed = refused.message === useFeedback.getState().toast ? refused.undos : [];
  const left = useUndos.getState().undos.filter((each) => !passed.includes(each));
  const last = left.at(-1);
  if (!last) return passed.length > 0 ? undefined : toast('There is nothing to undo');
  const again = left.length > 1 ? ` ${AGAIN}` : '';
  try {
    await last.run?.();
    drop(last);
    toast(last.run ? `Undid ${last.what}` : `There is no undo for ${last.what}.${again}`);
    refused = { undos: passed, message: useFeedback.getState().toast };
  } catch (error) {
    toast(`${(error as Error).message}${again}`, 'error');
    refused = { undos: [...passed, last], message: useFeedback.getState().toast };
  }
}

export const undoLast = (): void => void enqueue(undoOne);

/** An Undo selects the task that it brings back, and the next key is meant for that one. */
export const afterUndo = (action: () => void): void => void enqueue(action).catch(showError);
