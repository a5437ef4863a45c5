const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 } as const;

let pending: AbortController | null = null;
let interruptedWith: number | null = null;

/** For a call that must take back what it has made. The first signal cancels it, and a second ends us at once. */
export const untilInterrupted = (): AbortSignal => (pending = new AbortController()).signal;

export const interruptionCode = (): number | null => interruptedWith;

export function handleSignals(): void {
  for (const [name, code] of Object.entries(EXIT_CODES)) {
    process.on(name, () => {
      // Through exit, so that any git still running is killed with us.
      if (!pending || pending.signal.aborted) process.exit(code);
      interruptedWith = code;
      pending.abort();
    });
  }
}
