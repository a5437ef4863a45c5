import { setTimeout as sleep } from 'node:timers/promises';

const MAX_BACKOFF_MS = 60_000;

export interface Schedule {
  minRestMs: number;
  /** Rests this many times as long as the work took, which bounds its share of a core. */
  restFactor: number;
}

export async function repeat(
  work: () => Promise<unknown>,
  schedule: Schedule | (() => Schedule),
  signal: AbortSignal,
  onError: (error: unknown) => void,
): Promise<void> {
  let tookMs = 0;
  while (!signal.aborted) {
    const { minRestMs, restFactor } = typeof schedule === 'function' ? schedule() : schedule;
    await sleep(Math.max(minRestMs, Math.min(tookMs * restFactor, MAX_BACKOFF_MS)), null, { ref: false });
    const start = performance.now();
    if (!signal.aborted) await work().catch(onError);
    tookMs = performance.now() - start;
  }
}
