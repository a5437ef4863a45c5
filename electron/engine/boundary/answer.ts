// Every call passes through here: its input is checked, its result masked and its error given a code.
import { CALLS } from '../../../shared/api/calls';
import { DeskError, GENERAL_ERRORS } from '../../../shared/api/errors';
import type { CallSpec } from '../../../shared/api/spec';
import { causeOf } from '../../common/errors';
import { log, traceOf } from '../../common/log';
import { ACTIONS } from '../actions';
import type { Context } from '../actions/context';
import { masked } from './mask';

function coded(error: unknown, name: string, { errors }: CallSpec): DeskError {
  const code = [...errors, ...GENERAL_ERRORS].find(
    (known) => error instanceof DeskError && error.code === known,
  );
  if (!code) log(`The call ${name} failed: ${traceOf(error)}`);
  return new DeskError(code ?? 'internal', masked(causeOf(error)));
}

export async function answer(name: keyof typeof CALLS, input: unknown, context: Context): Promise<unknown> {
  const spec: CallSpec | null = Object.hasOwn(CALLS, name) ? CALLS[name] : null;
  const parsed = spec?.input.safeParse(input);
  if (!spec || !parsed?.success)
    throw new DeskError('bad-request', 'That request is not part of the contract.');
  const action = ACTIONS[name] as (input: unknown, context: Context) => unknown;
  try {
    context.signal.throwIfAborted();
    return masked(await action(parsed.data, context), spec.result.exact);
  } catch (error) {
    throw coded(context.signal.aborted ? context.signal.reason : error, name, spec);
  }
}
