// What goes into a new worktree's index. Edits and deletions stay unstaged, but for what git would not see otherwise.
import { join } from 'node:path';
import { linkStatOf } from '../base/files';
import { blobId, type TreeEntry } from '../repo/objects';
import type { Receiver } from './crossing';
import { withEnding } from './line-endings';
import type { Plan } from './plan';
import { bytesOf, isPresent, pathsOf, type WorkFile } from './task';
import type { Quarantine, Staging } from './writer/quarantine';

/** `laid` lie in `tree`, over a checkout of `commit`. */
export function stagingFor(
  laid: WorkFile[],
  commit: string,
  { rules, committed }: Receiver,
  tree: string,
): Staging {
  const tracked = laid.filter((file) => isPresent(file) && file.isTracked);
  const indexed = tracked.filter(({ isInIndex }) => isInIndex);
  const isRespelled = (file: WorkFile): boolean =>
    !isPresent(file) && linkStatOf(join(tree, file.path))?.isDirectory() === false;
  // A new file's id stands in only until the file is added.
  const oidOf = (path: string): string => committed.get(path)?.oid ?? blobId(Buffer.alloc(0), commit);
  const entries = (rules.hasModes && rules.hasLinks ? [] : indexed).flatMap(({ path, gitMode }) =>
    gitMode && gitMode !== committed.get(path)?.mode ? { path, mode: gitMode, oid: oidOf(path) } : [],
  );
  const retyped = entries.filter(
    ({ path, mode }) => mode.slice(0, 2) !== committed.get(path)?.mode.slice(0, 2),
  );
  return {
    shown: rules.isSparse ? pathsOf(laid).filter((path) => committed.has(path)) : [],
    removed: pathsOf([...tracked.filter(({ isInIndex }) => !isInIndex), ...laid.filter(isRespelled)]),
    entries,
    added: pathsOf([...indexed.filter(({ path }) => !committed.has(path)), ...retyped]),
  };
}

/**
 * Work from another clone that this one's rules would hide: new files that it ignores, and a change to CRLF alone.
 * `sent` still have the line endings that they came with.
 */
export async function stageUnseen(
  sent: WorkFile[],
  { task, contents }: Plan,
  { rules, committed }: Receiver,
  quarantine: Quarantine,
): Promise<void> {
  const entries: TreeEntry[] = [];
  for (const file of task.sender && rules.autocrlf ? sent : []) {
    const entry = file.isInIndex && file.kind === 'file' && !file.ending && committed.get(file.path);
    if (!entry) continue;
    const bytes = bytesOf(contents, file);
    if (bytes.includes('\r\n') && blobId(withEnding(bytes, 'lf'), entry.oid) === entry.oid)
      entries.push({ ...entry, mode: file.gitMode ?? entry.mode, oid: await quarantine.addBlob(bytes) });
  }
  const added = await quarantine.ignoredAmong(pathsOf(sent.filter(({ isTracked }) => !isTracked)));
  await quarantine.stage({ entries, added });
}
