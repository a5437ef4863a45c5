// What the tables of calls are made of.
import * as z from 'zod/mini';
import type { ErrorCode } from './errors';
import type { Exact } from './exact';

export interface ResultSpec<T> {
  exact?: Exact<T>;
  /** Never set. It only carries the type. */
  type?: T;
}

export interface CallSpec {
  input: z.ZodMiniType;
  result: { exact?: unknown };
  /** Besides the general ones. */
  errors: ErrorCode[];
}

export const gives = <T>(exact?: Exact<T>): ResultSpec<T> => ({ exact });
export const nothing = gives<void>();

export const call = <Input extends z.ZodMiniType, T>(
  input: Input,
  result: ResultSpec<T>,
  ...errors: ErrorCode[]
): { input: Input; result: ResultSpec<T>; errors: ErrorCode[] } => ({ input, result, errors });

export const none = z.undefined();
export const id = z.string().check(z.regex(/^[0-9a-f]{16}$/));
export const text = z.string().check(z.maxLength(8192));
export const rescueForm = z.enum(['files', 'patch']);
export const one = z.object({ id });
/** As the user typed it: a path from the current folder or, for a target, the start of an id. */
export const typed = z.string();
