// The user's keys, searches and Undos take effect in the order in which they were asked for, however slow the engine is.
import { showError } from './feedback';

/** Gives what runs steps one after another. With none under way, a step begins before that returns. */
export function makeQueue(): <T>(step: () => T | Promise<T>) => Promise<T> {
  let queue: Promise<unknown> | null = null;
  return <T>(step: () => T | Promise<T>) => {
    const work = queue ? queue.then(step) : new Promise<T>((resolve) => resolve(step()));
    const last = work.catch(() => undefined).finally(() => queue === last && (queue = null));
    queue = last;
    return work;
  };
}

const enqueue = makeQueue();
let drops = 0;

export const inTurn = (step: () => unknown): void => void enqueue(step).catch(showError);

export function keyInTurn(step: () => unknown): void {
  const before = drops;
  inTurn(() => drops === before && step());
}

/** For when the keys that wait were meant for something else: a search that has failed, a dialog or a field. */
export const dropWaitingKeys = (): void => void drops++;
