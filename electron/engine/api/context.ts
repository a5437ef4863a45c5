import type { Call, Input, Result } from '../../../shared/api/calls';
import type { Desktop } from '../../../shared/api/engine';
import type { Transferred } from '../../../shared/transfer';
import type { Notices } from '../desk/notices';
import type { Worktree } from '../repo/worktrees';
import type { Door } from './door';
import type { LiveDesk } from './live-desk';

/** What the user has chosen for a restore or an import. The paths stay here, since the page handles none. */
export interface Picked {
  file?: string;
  clone?: Worktree;
  folder?: string;
  /** To make a new folder in. */
  parent?: string;
  /** A second click must not make a second worktree. */
  running?: Promise<Transferred>;
}

/** What an action is handed, besides its input. */
export interface Context {
  /** Aborted when the call is cancelled or the engine is closed. */
  signal: AbortSignal;
  notices: Notices;
  /** Throws where the door has none. */
  readonly desktop: Desktop;
  /** Made on first use, so a one-off call never pays for it. */
  readonly live: LiveDesk;
  door: Door;
  /** By the target of a restore or an import. */
  picked: Map<string, Picked>;
}

export type AllActions = {
  [C in Call]: (input: Input<C>, context: Context) => Result<C> | Promise<Result<C>>;
};

/** For a file that answers some of the calls. */
export type Actions = Partial<AllActions>;
