// The engine's own thread. It passes calls in and updates out, and adds nothing.
import { setFlagsFromString } from 'node:v8';
import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Desktop } from '../../shared/api/engine';
import { outcomeOf, valueOf } from '../../shared/api/errors';
import type { Subscription } from '../../shared/api/subscriptions';
import { causeOf } from '../common/errors';
import { log, traceOf } from '../common/log';
import { ENGINE_FLAGS } from '../common/v8-flags';
import { createEngine } from '../engine';
import type { MainSide, WorkerSide } from './protocol';

// This late, since a changed flag makes Node compile its own modules anew.
setFlagsFromString(ENGINE_FLAGS);

const viaMain = (action: keyof Desktop) => async (argument: unknown) =>
  valueOf(await main.useDesktop(action, argument));

const engine = createEngine({
  copy: viaMain('copy'),
  trash: viaMain('trash'),
  open: viaMain('open'),
  reveal: viaMain('reveal'),
  setStartAtLogin: viaMain('setStartAtLogin'),
});
const calls = new Map<number, AbortController>();
const subscriptions = new Map<Subscription, () => void>();

const main = createBirpc<MainSide, WorkerSide>(
  {
    call(serial, name, input) {
      const controller = new AbortController();
      calls.set(serial, controller);
      return outcomeOf(() => engine.call(name, input as never, controller.signal)).finally(() =>
        calls.delete(serial),
      );
    },
    cancel: (serial) => calls.get(serial)?.abort(),
    subscribe(name) {
      subscriptions.get(name)?.();
      subscriptions.set(
        name,
        engine.subscribe(name, (update) => void main.deliver(name, update)),
      );
    },
    ping: () => undefined,
    close: () => engine.close(),
  },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on('message', listener),
    eventNames: ['deliver'],
    timeout: -1,
  },
);

// One piece of work that fails unwatched is no reason to drop all the rest.
process.on('unhandledRejection', (error) => {
  log(`Unexpected: ${traceOf(error)}`);
  engine.call('notices.add', { text: causeOf(error) }).catch(() => undefined);
});
