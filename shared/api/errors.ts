export type ErrorCode =
  /** What the user typed or chose cannot be used. */
  | 'bad-input'
  /** No handoff or repo answers to that name. */
  | 'not-found'
  /** The handoff or repo is there, but has no prompt, snapshot, diff or fingerprint. */
  | 'nothing-to-give'
  | 'unreadable'
  | 'not-saved'
  /** Git could not answer, or may not be run there. */
  | 'git'
  /** The system would not start, open or trash something. */
  | 'desktop'
  | GeneralErrorCode;

/** Any call can end with these. */
export const GENERAL_ERRORS = ['bad-request', 'cancelled', 'engine-down', 'internal'] as const;

type GeneralErrorCode = (typeof GENERAL_ERRORS)[number];

/** A failure that we expect. Programs act on its code, and people read its message. */
export class DeskError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** How a call ends where it crosses a thread or a process, which an error's code would not survive. */
export type Outcome<T> = { isOk: true; value: T } | { isOk: false; code: ErrorCode; message: string };

export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { isOk: true, value: await work() };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return { isOk: false, code: error instanceof DeskError ? error.code : 'internal', message };
  }
}

export function valueOf<T>(outcome: Outcome<T>): T {
  if (!outcome.isOk) throw new DeskError(outcome.code, outcome.message);
  return outcome.value;
}
