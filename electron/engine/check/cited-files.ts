// The files that a handoff says its commit holds, and the problems that only its repo can show.
import type { Problem } from '../../../shared/handoff';
import { formatOf } from '../formats';
import { error, warning } from '../formats/common/parts';
import { isUnignoredIn } from '../repo/files';
import { isAtOrUnder, isRepoPath, listTree } from '../repo/objects';
import type { WorktreeReader } from '../repo/reader';
import type { Entry } from '../tasks/entry';

export interface CitedFiles {
  commit: string;
  files: { path: string; line: number; exists: boolean }[];
}

const MAX_CHECKED_FILES = 1000;

const normal = (path: string): string => path.replace(/^(\.\/)+|\/$/g, '');

/** Whether `ref` holds each of them. Null when that commit is not at hand. */
export async function findCitedFiles(
  cited: { path: string; line: number }[],
  ref: string | null,
  reader: WorktreeReader,
): Promise<CitedFiles | null> {
  const commit = ref && (await reader.repo.commitNamed(ref));
  if (!commit) return null;
  const files = cited.slice(0, MAX_CHECKED_FILES).map(({ path, line }) => ({ path: normal(path), line }));
  const held = await listTree(reader, commit, files.map(({ path }) => path).filter(isRepoPath));
  return {
    commit,
    files: files.map((file) => ({ ...file, exists: held.some(({ path }) => isAtOrUnder(path, file.path)) })),
  };
}

const EXPOSED =
  'The handoff is inside its repo and git does not ignore it, so it could be committed by accident.';

export async function repoProblems({ handoff, baseline }: Entry, reader: WorktreeReader): Promise<Problem[]> {
  const { path, citedFiles } = handoff;
  const isExposed =
    formatOf(handoff).traits?.belongsOutsideRepos && path !== null && (await isUnignoredIn(reader, path));
  const cited = citedFiles && (await findCitedFiles(citedFiles, baseline.commit, reader));
  return [
    ...(isExposed ? [warning('inside-repo', null, EXPOSED)] : []),
    ...(cited?.files ?? [])
      .filter(({ exists }) => !exists)
      .map((file) => error('missing-file', file.line, `${file.path} does not exist at ${baseline.commit}.`)),
  ];
}
