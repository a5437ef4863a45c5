import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { writeOwn } from '../../store/write';
import { linkStatOf, readSmallText, realPath } from '../../system/files';
import { dataFolder } from '../../../common/paths';
import { readHandoffText } from '../../text/read';
import { parseJsonObject } from '../../text/json';
import type { Handoff } from '../format';

const COPY_VERSION = 1;

export const liveFolder = (): string => join(realPath(tmpdir()), 'subagent-mcp');
export const copyFolder = (): string => join(realPath(dataFolder()), 'kept', 'subagent-mcp');
export const isCopy = (path: string): boolean => dirname(path) === copyFolder();
export const keyOf = (path: string): string | undefined =>
  /^handoff-([0-9a-f]{16})\.json$/.exec(basename(path))?.[1];

/** The temp folder is shared. A link there could lead anywhere, so links are not ours either. */
export function isOurs(path: string): boolean {
  const stats = linkStatOf(path);
  return stats !== null && !stats.isSymbolicLink() && stats.uid === (process.getuid?.() ?? stats.uid);
}

/** The copy is the record itself, with its overflow text folded in, so that an agent can read it alone. */
export async function keepCopy({ path, data }: Handoff): Promise<void> {
  if (!path || !data || dirname(path) !== liveFolder()) return;
  const target = join(copyFolder(), basename(path));
  const record = parseJsonObject(readHandoffText(path));
  const existing = readSmallText(target);
  const kept = existing?.startsWith('{') && existing.endsWith('}\n') ? parseJsonObject(existing) : {};
  if (Number(kept.copy_version) > COPY_VERSION) return;
  // A cleaner can take the overflow file before it takes the record.
  const overflow = data.overflow || (kept.created_at === record.created_at ? kept.overflow_text : null);
  const copy = `${JSON.stringify({ copy_version: COPY_VERSION, ...record, overflow_path: null, overflow_text: overflow }, null, 2)}\n`;
  if (copy !== existing) await writeOwn(target, copy);
}
