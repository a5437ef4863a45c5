// What a new handoff leaves out of the texts that it was made from.
import type { Masked } from '../../../shared/draft';
import { groupBy } from '../../../shared/memo';
import { findSecrets, type FoundSecrets } from '../../common/secrets';
import { isRecord } from '../base/json';
import { WRITER } from '../formats';

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(textsIn) : [];
}

/** `known` are those that were masked as the sources were read. Null where `text` has no mask that is new. */
export function maskedIn(text: string, sources: unknown, known: FoundSecrets = {}): Masked | null {
  const places = text.split(WRITER.mask).length - 1;
  if (places === 0) return null;
  const given = textsIn(sources);
  const kinds = Object.values(
    given.reduce((all, each) => Object.assign(all, findSecrets(each).found), { ...known }),
  );
  if (kinds.length === 0 && given.some((each) => each.includes(WRITER.mask))) return null;
  const secrets = [...groupBy(kinds, (kind) => kind)].map(([kind, { length }]) => ({ kind, count: length }));
  return { secrets, mask: WRITER.mask, places };
}
