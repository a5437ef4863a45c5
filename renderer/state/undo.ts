// Every change that the user makes in the window, so that Undo takes them back in order.
import { create } from 'zustand';
import { attempt, dismissToast, toast, useFeedback, type Toast } from './feedback';
import { keyInTurn } from './in-turn';

interface Undo {
  what: string;
  /** Gives the sentence that says what it did. */
  run: () => Promise<string>;
}

interface Change<T> {
  /** Such as "marking “Fix the export” done". */
  what: string;
  /** Null for a change that cannot be taken back. Undo stops there once, so that it is not taken to have undone it. */
  undo: ((result: T) => Promise<unknown>) | null;
  /** Shown with an Undo button. Left out where the result shows by itself. */
  message?: (result: T) => string;
  /** False where the result shows that nothing came of it. */
  isChange?: (result: T) => boolean;
}

export const useUndos = create<{ undos: Undo[] }>(() => ({ undos: [] }));

/** Those that were refused. The next Undo passes over them for as long as the message that says so is on show. */
let refused: { undos: Undo[]; message: Toast | null } = { undos: [], message: null };

const drop = (undo: Undo): void =>
  useUndos.setState(({ undos }) => ({ undos: undos.filter((other) => other !== undo) }));

function orAgain(sentence: string, undo: Undo): string {
  const [first = undo] = useUndos.getState().undos;
  return first !== undo ? `${sentence} Undo again to take back the change before it.` : sentence;
}

/**
 * Call it as `work` begins: its effects can show before it ends, and a quick Undo must not reach past it.
 * It leaves the stack if nothing comes of it. Returns what takes it off.
 */
export function recordChange<T>(
  work: Promise<T>,
  { what, undo, message, isChange = () => true }: Change<T>,
): () => void {
  const entry: Undo = {
    what,
    run: async () => {
      if (!undo) return orAgain(`There is no undo for ${what}.`, entry);
      const result = await work;
      if (!isChange(result)) return orAgain(`Nothing came of ${what}.`, entry);
      await undo(result);
      return `Undid ${what}`;
    },
  };
  // Its button would now undo this one.
  if (useFeedback.getState().toast?.kind === 'undoable') dismissToast();
  useUndos.setState(({ undos }) => ({ undos: [...undos, entry] }));
  work.then(
    (result) => {
      if (!isChange(result)) drop(entry);
      // A slow change must not talk over a later one.
      else if (message && useUndos.getState().undos.at(-1) === entry) toast(message(result), 'undoable');
    },
    () => drop(entry),
  );
  return () => drop(entry);
}

/** The same, and shows why if it fails. */
export function attemptChange<T>(work: Promise<T>, change: Change<T>): () => void {
  attempt(work);
  return recordChange(work, change);
}

async function undoOne(): Promise<void> {
  const passed = refused.message === useFeedback.getState().toast ? refused.undos : [];
  const last = useUndos.getState().undos.findLast((each) => !passed.includes(each));
  if (!last) return passed.length > 0 ? undefined : toast('There is nothing to undo');
  try {
    toast(await last.run());
    drop(last);
    refused = { undos: passed, message: useFeedback.getState().toast };
  } catch (error) {
    toast(orAgain((error as Error).message, last), 'error');
    refused = { undos: [...passed, last], message: useFeedback.getState().toast };
  }
}

/** It selects the task that it brings back, so the next key waits for it. */
export const undoLast = (): void => keyInTurn(undoOne);
