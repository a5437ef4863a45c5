import { ipcMain } from 'electron';
import { CALL_CHANNEL } from '../../shared/bridge';
import { REQUESTS, type Answer, type Call, type Outcome, type Request } from '../../shared/ipc';
import type { Desk } from '../engine/desk';
import { causeOf } from '../common/errors';
import { maskSecrets } from '../common/secrets';
import type { RowFeed } from '../engine/views/feed';
import type { Monitor } from '../engine/watch/monitor';
import { PAGE_ORIGIN } from './page';
import type { MainWindow } from './window';

/** What the handlers work on. */
export interface App {
  desk: Desk;
  live: Monitor;
  feed: RowFeed;
  window: MainWindow;
  /** The handoffs whose detail the page read last. It hears of every change to them from that moment on. */
  detailed: string[];
}

/** The handlers for the calls whose names start with `Group`. */
export type Handlers<Group extends string = string> = {
  [C in Call as C extends `${Group}.${string}` ? C : never]: (
    request: Request<C>,
  ) => Answer<C> | Promise<Answer<C>>;
};

const isCall = (name: unknown): name is Call => typeof name === 'string' && Object.hasOwn(REQUESTS, name);

export function answerCalls(handlers: Handlers): void {
  ipcMain.handle(
    CALL_CHANNEL,
    async ({ sender, senderFrame }, name: unknown, request: unknown): Promise<Outcome<unknown>> => {
      if (senderFrame !== sender.mainFrame || senderFrame.origin !== PAGE_ORIGIN)
        return { isOk: false, message: 'Only the app may ask.' };
      const parsed = isCall(name) ? REQUESTS[name].safeParse(request) : null;
      if (!isCall(name) || !parsed?.success)
        return { isOk: false, message: 'That request is not part of the contract.' };
      try {
        const handler = handlers[name] as (request: unknown) => unknown;
        return { isOk: true, value: await handler(parsed.data) };
      } catch (error) {
        return { isOk: false, message: maskSecrets(causeOf(error)) };
      }
    },
  );
}
