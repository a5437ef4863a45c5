import { ipcMain } from 'electron';
import type { Call } from '../../shared/api/calls';
import { DeskError, outcomeOf } from '../../shared/api/errors';
import { PASSED_ON, WINDOW_CALLS, type Answer, type Request, type WindowCall } from '../../shared/api/page';
import { CALL_CHANNEL } from '../../shared/bridge';
import { PAGE_ORIGIN } from './page';

export type WindowHandlers = { [C in WindowCall]: (request: Request<C>) => Answer<C> | Promise<Answer<C>> };

const isWindowCall = (name: unknown): name is WindowCall =>
  typeof name === 'string' && Object.hasOwn(WINDOW_CALLS, name);

/** `passOn` takes the calls that are the engine's, which checks their input itself. */
export function answerCalls(
  handlers: WindowHandlers,
  passOn: (name: Call, input: unknown) => Promise<unknown>,
): void {
  ipcMain.handle(CALL_CHANNEL, ({ sender, senderFrame }, name: unknown, request: unknown) =>
    outcomeOf(() => {
      if (senderFrame !== sender.mainFrame || senderFrame.origin !== PAGE_ORIGIN)
        throw new DeskError('bad-request', 'Only the window of the app can make requests.');
      const engineCall = PASSED_ON.find((allowed) => allowed === name);
      if (engineCall) return passOn(engineCall, request);
      const parsed = isWindowCall(name) ? WINDOW_CALLS[name].safeParse(request) : null;
      if (!isWindowCall(name) || !parsed?.success)
        throw new DeskError('bad-request', 'That request is not valid.');
      return (handlers[name] as (request: unknown) => unknown)(parsed.data);
    }),
  );
}
