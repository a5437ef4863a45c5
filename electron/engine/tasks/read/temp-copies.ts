// A reboot may clear the temp folder, so a format that lives there has its files copied among our data.
import { join } from 'node:path';
import { readSmallText } from '../../base/files';
import { writeOwn } from '../../base/store/write';
import { readHandoffText } from '../../base/text';
import { fileFormatOf } from '../../formats';
import type { Handoff } from '../../model/handoff';
import { keptFolder } from '../find/locations';

/** Null for a handoff of which no copy is kept. */
export function keptCopyPath(handoff: Handoff): string | null {
  const copy = handoff.foundIn === 'temp' ? fileFormatOf(handoff)?.copy : undefined;
  return copy ? join(keptFolder({ id: handoff.format }), copy.pathOf(handoff)) : null;
}

export async function keepCopy(handoff: Handoff): Promise<void> {
  const target = keptCopyPath(handoff);
  if (!target || !handoff.path || handoff.isUnreadable) return;
  const last = readSmallText(target);
  const copy = fileFormatOf(handoff)?.copy?.textOf(handoff, readHandoffText(handoff.path), last);
  if (copy && copy !== last) await writeOwn(target, copy);
}
