// Every call that the engine answers: its input, its result, and the errors that it can end with.
import type * as z from 'zod/mini';
import { ACTION_CALLS } from './action-calls';
import { COMPOSE_CALLS } from './compose-calls';
import { LIST_CALLS } from './list-calls';
import { ONE_OFF_CALLS } from './one-off-calls';
import type { CallSpec, ResultSpec } from './spec';
import { TRANSFER_CALLS } from './transfer-calls';

export const CALLS = {
  ...ACTION_CALLS,
  ...LIST_CALLS,
  ...ONE_OFF_CALLS,
  ...COMPOSE_CALLS,
  ...TRANSFER_CALLS,
} satisfies Record<string, CallSpec>;

export type Call = keyof typeof CALLS;
export type Input<C extends Call> = z.infer<(typeof CALLS)[C]['input']>;
export type Result<C extends Call> = (typeof CALLS)[C]['result'] extends ResultSpec<infer T> ? T : never;
