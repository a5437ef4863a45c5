import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 6;
let sliceStart = performance.now();
let pause: Promise<void> | null = null;

/**
 * Long loops await this on every turn. They use synchronous file calls, which cost a fraction of the
 * asynchronous ones, and this hands the thread back before anyone can notice.
 */
export function pace(): Promise<void> | null {
  if (performance.now() - sliceStart < SLICE_MS) return null;
  pause ??= setImmediate().then(() => {
    pause = null;
    sliceStart = performance.now();
  });
  return pause;
}
