import { parseJsonObject } from '../../base/json';
import type { Handoff } from '../../model/handoff';
import type { Data } from './parse';

const COPY_VERSION = 1;

/** The copy is the record itself, with its overflow text folded in, so that an agent can read it alone. */
export function copyToKeep({ data }: Handoff<Data>, text: string, lastCopy: string | null): string | null {
  if (!data) return null;
  const record = parseJsonObject(text);
  const last = lastCopy?.startsWith('{') && lastCopy.endsWith('}\n') ? parseJsonObject(lastCopy) : {};
  if (Number(last.copy_version) > COPY_VERSION) return null;
  const kept = last.created_at === record.created_at ? last : {};
  const copy = {
    ...kept,
    copy_version: COPY_VERSION,
    ...record,
    overflow_path: null,
    // A cleaner can take the overflow file before it takes the record.
    overflow_text: data.overflow || (kept.overflow_text ?? null),
  };
  return `${JSON.stringify(copy, null, 2)}\n`;
}
