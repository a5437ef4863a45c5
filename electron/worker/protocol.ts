// What crosses between the main thread and the engine's.
import type { Call } from '../../shared/api/calls';
import type { Desktop } from '../../shared/api/engine';
import type { Outcome } from '../../shared/api/errors';
import type { Subscription } from '../../shared/api/subscriptions';

export interface WorkerSide {
  /** `serial` names the call to `cancel`. */
  call: (serial: number, name: Call, input: unknown) => Promise<Outcome<unknown>>;
  cancel: (serial: number) => void;
  /** Starts it, or starts it over. */
  subscribe: (name: Subscription) => void;
  ping: () => void;
  close: () => Promise<void>;
}

export interface MainSide {
  deliver: (name: Subscription, update: unknown) => void;
  useDesktop: (action: keyof Desktop, argument: unknown) => Promise<Outcome<void>>;
}
