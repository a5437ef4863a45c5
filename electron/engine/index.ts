// The engine's one entrance. shared/api says what it answers.
import { setMaxListeners } from 'node:events';
import type { Call, Input, Result } from '../../shared/api/calls';
import type { Desktop, Engine } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import { ROW } from '../../shared/api/exact';
import { SUBSCRIPTIONS, type Subscription, type Updates } from '../../shared/api/subscriptions';
import { lastRunPath, lastRunText } from '../common/last-run';
import { AGENTS } from './agents';
import { answer, masked } from './api/answer';
import type { Context, Picked } from './api/context';
import { commandDoor, windowDoor } from './api/door';
import { LiveDesk } from './api/live-desk';
import { writeOwn } from './base/store/write';
import { Notices } from './desk/notices';

/** For the command line's help. */
export const AGENT_NAMES = AGENTS.map(({ id }) => id);

/** Each git process listens to its signal, and more of them run at once than Node expects listeners. */
function cancellable(): { signal: AbortSignal; cancel: () => void } {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const cancel = (): void => controller.abort(new DeskError('cancelled', 'That was cancelled.'));
  return { signal: controller.signal, cancel };
}

export function createEngine(desktop?: Desktop): Engine {
  const lifetime = cancellable();
  const notices = new Notices();
  let live: LiveDesk | null = null;
  const liveDesk = (): LiveDesk => (live ??= new LiveDesk({ notices, signal: lifetime.signal }));

  const picked = new Map<string, Picked>();

  const contextWith = (signal: AbortSignal): Context => ({
    signal,
    notices,
    picked,
    door: desktop ? windowDoor(liveDesk) : commandDoor({ notices, signal }),
    get live() {
      return liveDesk();
    },
    get desktop() {
      if (!desktop) throw new DeskError('bad-request', 'That can only be done in the window.');
      return desktop;
    },
  });

  return {
    async call<C extends Call>(name: C, input: Input<C>, signal?: AbortSignal): Promise<Result<C>> {
      const own = cancellable();
      const causes = signal ? [lifetime.signal, signal] : [lifetime.signal];
      if (causes.some(({ aborted }) => aborted)) own.cancel();
      for (const cause of causes) cause.addEventListener('abort', own.cancel);
      try {
        return (await answer(name, input, contextWith(own.signal))) as Result<C>;
      } finally {
        for (const cause of causes) cause.removeEventListener('abort', own.cancel);
      }
    },

    subscribe<S extends Subscription>(name: S, listener: (update: Updates[S]) => void): () => void {
      const source: NodeJS.EventEmitter = liveDesk();
      const deliver = (update: Updates[S]): void => listener(masked(update, SUBSCRIPTIONS[name].exact));
      source.on(name, deliver);
      liveDesk().greet(name).catch(notices.report);
      return () => void source.off(name, deliver);
    },

    async close(): Promise<void> {
      lifetime.cancel();
      await live?.stop();
      const lastRun = live?.lastRun();
      if (!lastRun) return;
      const text = lastRunText(masked(lastRun, { preferences: true, rows: ROW }));
      // Losing it costs time and nothing else.
      await writeOwn(lastRunPath(), text).catch(() => undefined);
    },
  };
}
