import { maskSecrets } from '../../common/secrets';
import { isRecord } from '../text/json';

/** A copy with the secrets in every string masked, but for bytes and for the parts that `exact` marks. */
export function masked<T>(value: T, exact?: unknown): T {
  if (exact === true || value instanceof Uint8Array) return value;
  if (typeof value === 'string') return maskSecrets(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => masked(item, exact)) as T;
  if (!isRecord(value)) return value;
  const copy: Record<string, unknown> = {};
  for (const key in value) copy[key] = masked(value[key], isRecord(exact) ? exact[key] : undefined);
  return copy as T;
}
