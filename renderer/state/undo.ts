import { create } from 'zustand';
import { attempt, toast } from './feedback';

interface Undo {
  /** Such as "marking “Fix the export” done". */
  what: string;
  run: () => Promise<unknown>;
}

export const useUndos = create<{ undos: Undo[] }>(() => ({ undos: [] }));

const drop = (undo: Undo): void =>
  useUndos.setState(({ undos }) => ({ undos: undos.filter((other) => other !== undo) }));

/** It is on the stack before `work` ends, so that a quick Undo does not reach past it. */
export function undoable<T>(
  work: Promise<T>,
  { message, what, undo }: { message: string; what: string; undo: (result: T) => Promise<unknown> },
): void {
  const entry = { what, run: () => work.then(undo) };
  useUndos.setState(({ undos }) => ({ undos: [...undos, entry] }));
  work.catch(() => drop(entry));
  attempt(work.then(() => toast(message, 'undoable')));
}

export function undoLast(): void {
  const last = useUndos.getState().undos.at(-1);
  if (!last) return;
  drop(last);
  attempt(last.run().then(() => toast(`Undid ${last.what}`)));
}
