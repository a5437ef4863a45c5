import { valueOf } from '../../shared/api/errors';
import type { Answer, Bridge, PageCall, Request } from '../../shared/api/page';

declare global {
  interface Window {
    desk: Bridge;
  }
}

export const isMac = window.desk.platform === 'darwin';

/** Asks the main process. A failure arrives as an error that is worded for the user. */
export async function call<C extends PageCall>(
  name: C,
  ...[request]: undefined extends Request<C> ? [] : [Request<C>]
): Promise<Answer<C>> {
  return valueOf(await window.desk.call(name, request as Request<C>));
}
