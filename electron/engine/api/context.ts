import type { Call, Input, Result } from '../../../shared/api/calls';
import type { Desktop } from '../../../shared/api/engine';
import type { Notices } from '../desk/notices';
import type { WatchedDesk } from './live-desk';

/** What an action is handed, besides its input. */
export interface Context {
  /** Aborted when the call is cancelled or the engine is closed. */
  signal: AbortSignal;
  notices: Notices;
  /** Throws where the door has none. */
  readonly desktop: Desktop;
  /** Made on first use, so a one-off call never pays for it. */
  readonly watched: WatchedDesk;
}

export type AllActions = {
  [C in Call]: (input: Input<C>, context: Context) => Result<C> | Promise<Result<C>>;
};

/** For a file that answers some of the calls. */
export type Actions = Partial<AllActions>;
