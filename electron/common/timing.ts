/** One run active and at most one queued. Each call settles with a run that began after it. */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let active: Promise<unknown> = Promise.resolve();
  let queued: Promise<void> | null = null;
  return () => {
    if (!queued) {
      queued = active.then(() => {
        queued = null;
        return work();
      });
      active = queued.catch(() => undefined);
    }
    return queued;
  };
}

/** Settles, without failing, when `work` does or after `ms`. */
export function untilSettledOr(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms).unref();
    const end = (): void => resolve(clearTimeout(timer));
    work.then(end, end);
  });
}

/** Gathers the calls of `delayMs` into one. Later calls do not postpone it, so a storm cannot starve it. */
export function batched(work: () => void, delayMs: number | (() => number)): () => void {
  let isWaiting = false;
  return () => {
    if (isWaiting) return;
    isWaiting = true;
    setTimeout(
      () => {
        isWaiting = false;
        work();
      },
      typeof delayMs === 'number' ? delayMs : delayMs(),
    ).unref();
  };
}
