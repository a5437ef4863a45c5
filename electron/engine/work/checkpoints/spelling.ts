// A disk that ignores case or Unicode form finds a file under names that git does not have for it.
import { join } from 'node:path';
import { groupBy } from '../../../../shared/memo';
import { foldName, ignoresSpelling, isSameEntry } from '../../base/file-names';
import { linkStatOf } from '../../base/files';
import { indexedPaths } from '../../repo/files';
import { GitError } from '../../repo/git/errors';
import type { WorktreeReader } from '../../repo/reader';
import { pathsToKeep } from '../own-work';

/** The uncommitted paths at which git sees a file. */
function changedNames(reader: WorktreeReader): Promise<Set<string>> {
  return reader.ask('changed names', async () => {
    const listed = await pathsToKeep(reader).catch((error: unknown) => {
      if (error instanceof GitError && error.fault.kind === 'untrusted') return [];
      throw error;
    });
    return new Set(listed.flatMap(({ path, isDeleted }) => (isDeleted ? [] : path)));
  });
}

/** Whether the file that the disk finds at `path` goes by another name in git. */
export async function goesByOtherName(reader: WorktreeReader, path: string): Promise<boolean> {
  const { root } = reader;
  if (!reader.ask('ignores spelling', () => ignoresSpelling(join(root, '.git')))) return false;
  if (!linkStatOf(join(root, path))) return false;
  const changed = await changedNames(reader);
  if (changed.has(path)) return false;
  const byFold = await reader.ask('names by fold', async () =>
    groupBy([...(await indexedPaths(reader)), ...changed], foldName),
  );
  const names = byFold.get(foldName(path)) ?? [];
  return !names.includes(path) && names.some((name) => isSameEntry(join(root, path), join(root, name)));
}
