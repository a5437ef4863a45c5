// Every call passes through here: its input is checked, its result masked and its error given a code.
import { CALLS } from '../../../shared/api/calls';
import { DeskError, GENERAL_ERRORS } from '../../../shared/api/errors';
import type { CallSpec } from '../../../shared/api/spec';
import { upsert } from '../../../shared/memo';
import { causeOf } from '../../common/errors';
import { log, traceOf } from '../../common/log';
import { maskSecrets } from '../../common/secrets';
import { isRecord } from '../base/json';
import { ObstacleError } from '../model/obstacle';
import { obstacleMessage } from '../views/wording/obstacle';
import { ACTIONS } from '.';
import type { Context } from './context';

/** A copy with the secrets in every string masked, but for bytes and for the parts that `exact` marks. */
export function masked<T>(whole: T, exactParts?: unknown): T {
  // A list says the same things many times.
  const known = new Map<string, string>();
  const copyOf = (value: unknown, exact: unknown): unknown => {
    if (exact === true || value instanceof Uint8Array) return value;
    if (typeof value === 'string') return upsert(known, value, () => maskSecrets(value));
    if (Array.isArray(value)) return value.map((item: unknown) => copyOf(item, exact));
    if (!isRecord(value)) return value;
    const copy: Record<string, unknown> = {};
    for (const key in value) copy[key] = copyOf(value[key], isRecord(exact) ? exact[key] : undefined);
    return copy;
  };
  return copyOf(whole, exactParts) as T;
}

function coded(error: unknown, name: string, { errors }: CallSpec): DeskError {
  const code = [...errors, ...GENERAL_ERRORS].find(
    (known) => error instanceof DeskError && error.code === known,
  );
  if (!code) log(`The call ${name} failed: ${traceOf(error)}`);
  const message = error instanceof ObstacleError ? obstacleMessage(error.obstacle) : causeOf(error);
  return new DeskError(code ?? 'internal', masked(message));
}

export async function answer(name: keyof typeof CALLS, input: unknown, context: Context): Promise<unknown> {
  const spec: CallSpec | null = Object.hasOwn(CALLS, name) ? CALLS[name] : null;
  const parsed = spec?.input.safeParse(input);
  if (!spec || !parsed?.success) throw new DeskError('bad-request', 'That request is not valid.');
  const action = ACTIONS[name] as (input: unknown, context: Context) => unknown;
  try {
    context.signal.throwIfAborted();
    return masked(await action(parsed.data, context), spec.result.exact);
  } catch (error) {
    throw coded(context.signal.aborted ? context.signal.reason : error, name, spec);
  }
}
