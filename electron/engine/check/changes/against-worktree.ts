import { join } from 'node:path';
import type { ChangedFile } from '../../../../shared/handoff';
import { sha256 } from '../../base/digest';
import { pace } from '../../base/pace';
import type { KeptFile } from '../../model/checkpoint';
import { patchOf } from '../../repo/diff';
import { diffContents, type Files } from '../../repo/diff-contents';
import { readAt, type Content } from '../../repo/objects';
import type { WorktreeReader } from '../../repo/reader';
import { contentNow, fileNow, isSameFile } from '../../work/checkpoints/file-state';
import type { CheckpointStore } from '../../work/checkpoints/store';
import type { FileChanges, Patch } from './files';

const MAX_DIFFED_BYTES = 64 << 20;
const MAX_RENAME_CANDIDATES = 200;

/** Compares the working tree with `base` overlaid by a snapshot's files, leaving out the paths that `isSkipped` names. */
export async function changesInWorktree(
  reader: WorktreeReader,
  store: CheckpointStore,
  base: string | null,
  saved: KeptFile[],
  isSkipped: (path: string) => boolean,
): Promise<FileChanges> {
  const { root, signal } = reader;
  const inSnapshot = new Map(saved.map((file) => [file.path, file]));
  const isOurs = (path: string): boolean => inSnapshot.has(path) || isSkipped(path);
  const uncommitted = await reader.uncommitted();
  const changes = new Map<string, ChangedFile>();
  /** Git diffs these itself, with the repo's line-ending rules. We bring both sides of the others. */
  const byGit = new Set<string>();

  const tracked = base ? await reader.changedSince(base) : [];
  for (const { path, status, from } of tracked) {
    const isSplit = from !== undefined && (isOurs(from) || isOurs(path));
    const parts: ChangedFile[] = isSplit
      ? [
          { path: from, status: 'deleted' },
          { path, status: 'added' },
        ]
      : [{ path, status, from }];
    for (const part of parts.filter((file) => !isOurs(file.path))) {
      changes.set(part.path, part);
      byGit.add(part.path);
    }
  }
  for (const { path, isTracked } of base ? uncommitted : []) {
    if (isOurs(path)) continue;
    // Git's diff passes over a submodule that only has new files.
    if (isTracked && !changes.has(path) && (await reader.dirtySubmodules()).includes(path))
      changes.set(path, { path, status: 'modified' });
    if (isTracked) continue;
    changes.set(path, { path, status: byGit.delete(path) ? 'modified' : 'added' });
    await pace();
  }
  for (const file of saved) {
    const now = await fileNow(reader, file.path);
    const status = file.kind === 'deleted' ? 'added' : now.kind === 'deleted' ? 'deleted' : 'modified';
    if (!isSameFile(file, now)) changes.set(file.path, { path: file.path, status });
  }

  const before = async (path: string): Promise<Content | null> => {
    const file = inSnapshot.get(path);
    return file ? store.contents.of(file) : base ? readAt(reader, base, path, MAX_DIFFED_BYTES) : null;
  };
  const after = async (path: string): Promise<Content | null> =>
    contentNow(join(root, path), await fileNow(reader, path), MAX_DIFFED_BYTES);

  // Git only pairs up tracked files. A plain `mv` shows as a deletion and an untracked file with the same bytes.
  const having = (status: ChangedFile['status']): string[] =>
    [...changes.values()]
      .filter((file) => file.status === status)
      .slice(0, MAX_RENAME_CANDIDATES)
      .map(({ path }) => path);
  const deleted = having('deleted');
  const added = new Map<string | null, string>();
  for (const path of deleted.length > 0 ? having('added') : [])
    added.set((await fileNow(reader, path)).hash, path);
  for (const from of added.size > 0 ? deleted : []) {
    const bytes = (await before(from))?.bytes;
    const hash = bytes?.length ? sha256(bytes) : '';
    const path = added.get(hash);
    if (!path) continue;
    added.delete(hash);
    changes.delete(from);
    byGit.delete(path);
    changes.set(path, { path, status: 'renamed', from });
  }

  async function patch(files: ChangedFile[], maxBytes?: number): Promise<Patch> {
    const sides: [Files, Files] = [new Map<string, Content>(), new Map<string, Content>()];
    const omitted: string[] = [];
    for (const { path, status, from = path } of files.filter((file) => !byGit.has(file.path))) {
      const old = status === 'added' ? undefined : await before(from);
      const current = status === 'deleted' ? undefined : await after(path);
      if (old === null || current === null) omitted.push(path);
      else {
        if (old) sides[0].set(from, old);
        if (current) sides[1].set(path, current);
      }
    }
    const gits = await patchOf(
      reader,
      base ? [base] : [],
      files.filter(({ path }) => byGit.has(path)),
      maxBytes,
    );
    return {
      bytes: Buffer.concat([
        gits,
        await diffContents(...sides, { root, like: base ?? '', maxBytes, signal }),
      ]),
      omitted,
    };
  }

  return {
    files: [...changes.values()].sort((a, b) => (a.path < b.path ? -1 : 1)),
    listed: [],
    limit: null,
    patch,
  };
}
