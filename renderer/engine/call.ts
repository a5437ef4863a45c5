import type { Answer, Bridge, Call, Request } from '../../shared/ipc';

declare global {
  interface Window {
    desk: Bridge;
  }
}

export const isMac = window.desk.platform === 'darwin';

/** Asks the main process. A failure arrives as an error that is worded for the user. */
export async function call<C extends Call>(
  name: C,
  ...[request]: undefined extends Request<C> ? [] : [Request<C>]
): Promise<Answer<C>> {
  const outcome = await window.desk.call(name, request as Request<C>);
  if (!outcome.isOk) throw new Error(outcome.message);
  return outcome.value;
}
