import type { Call, Input, Result } from './calls';
import type { Subscription, Updates } from './subscriptions';

/** All that the window and the command line know of the engine. */
export interface Engine {
  /** Rejects with a `DeskError`, and with nothing else. */
  call<C extends Call>(name: C, input: Input<C>, signal?: AbortSignal): Promise<Result<C>>;
  /** Returns the function that ends it. */
  subscribe<S extends Subscription>(name: S, listener: (update: Updates[S]) => void): () => void;
  /** Cancels all work, and settles when what was to be stored is on disk. */
  close(): Promise<void>;
}

/** What the engine asks of a door that has a desktop. */
export interface Desktop {
  copy(text: string): Promise<void>;
  trash(path: string): Promise<void>;
  /** With the system's program for it. On Linux this can take as long as that program stays open. */
  open(path: string): Promise<void>;
  reveal(path: string): Promise<void>;
  setStartAtLogin(isOn: boolean): Promise<void>;
}

/** An engine in another thread can be `stalled`, as on a drive that has stopped answering, or can die. */
export type EngineHealth = 'running' | 'stalled' | 'restarting';
