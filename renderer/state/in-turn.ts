/** Gives what runs steps one after another. With none under way, a step begins before that returns. */
export function inTurn(): <T>(step: () => T | Promise<T>) => Promise<T> {
  let queue: Promise<unknown> | null = null;
  return <T>(step: () => T | Promise<T>) => {
    const work = queue ? queue.then(step) : new Promise<T>((resolve) => resolve(step()));
    const last = work.catch(() => undefined).finally(() => queue === last && (queue = null));
    queue = last;
    return work;
  };
}
