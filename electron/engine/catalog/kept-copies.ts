// A reboot may clear the temp folder, so a format that lives there has its files copied among our data.
import { basename, join } from 'node:path';
import { fileFormatOf } from '../formats';
import type { Handoff } from '../model/handoff';
import { writeOwn } from '../store/write';
import { readSmallText } from '../system/files';
import { readHandoffText } from '../text/read';
import { keptFolder } from './locations';

/** Null for a handoff of which no copy is kept. */
export const keptCopyPath = ({ path, foundIn, format }: Handoff): string | null =>
  path && foundIn === 'temp' ? join(keptFolder({ id: format }), basename(path)) : null;

export async function keepCopy(handoff: Handoff): Promise<void> {
  const target = keptCopyPath(handoff);
  if (!target || !handoff.path || handoff.isUnreadable) return;
  const last = readSmallText(target);
  const copy = fileFormatOf(handoff)?.copyToKeep?.(handoff, readHandoffText(handoff.path), last);
  if (copy && copy !== last) await writeOwn(target, copy);
}
