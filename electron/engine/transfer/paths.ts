// A task's paths may come from another machine, and none may lead out of the worktree.
import { posix } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import { someOf } from '../../../shared/wording';
import { shortLine } from '../../common/secrets';
import { nameProblem } from '../base/file-names';
import { isRepoPath } from '../repo/objects';
import { isCarried, type PackedTask } from './task';

/** Also as Windows and macOS would read a name. */
const DOT_GIT = /^(\.git|git~1)[. ]*(:|$)/i;
const UNSEEN = /[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g;
const NO_NAME = /^\.?$/;
const MAX_NAMED = 10;

export const pathRefusal = (path: string, reason: string): DeskError =>
  new DeskError('bad-input', `the task's path ${shortLine(path, 200) || '""'} ${reason}`);

/** Throws if there are any. */
export function refuseNames(refused: { paths: string[]; problem: string }[]): void {
  const clauses = refused.map(
    ({ paths, problem }) => `${paths.map((path) => shortLine(path, 200)).join(' and ')} ${problem}`,
  );
  if (clauses.length > 0)
    throw new DeskError(
      'bad-input',
      `some of the task's file names are not allowed here: ${someOf(clauses, MAX_NAMED)}`,
    );
}

/** The folders above a path in a repo, the deepest first. */
export function parentsOf(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === '.' || parent === path ? [] : [parent, ...parentsOf(parent)];
}

function checkPath(path: string): void {
  if (!isRepoPath(path) || path.length > 4096 || path.split('/').some((name) => NO_NAME.test(name)))
    throw pathRefusal(path, 'does not stay inside the folder');
  if (path.split(/[\\/]/).some((name) => DOT_GIT.test(name.replace(UNSEEN, ''))))
    throw pathRefusal(path, 'leads into .git');
}

/** A link that only the commit holds is met later, when the files are laid. */
export function checkPaths({ work, handoff, subfolder }: PackedTask): void {
  const files = work?.files ?? [];
  const own = [handoff.path, ...handoff.files.map(({ path }) => path)];
  // A nested repo is listed with a slash.
  const listed = files.map(({ path, kind }) => (kind === 'opaque' ? path.replace(/\/$/, '') : path));
  const others = [...own, ...(subfolder ? [subfolder] : [])];
  for (const path of [...listed, ...others]) checkPath(path);
  // On Windows, a colon or a name of dots and spaces would also lead elsewhere.
  refuseNames(
    [...new Set([...files.filter(isCarried).map(({ path }) => path), ...others])].flatMap((path) => {
      const problem = nameProblem(path, process.platform);
      return problem ? { paths: [path], problem } : [];
    }),
  );

  const present = files.filter((file) => file.kind !== 'deleted' && isCarried(file));
  const kinds = new Map(present.map(({ path, kind }) => [path, kind]));
  for (const path of [...kinds.keys(), ...(handoff.place === 'repo' ? own : [])]) {
    const blocker = parentsOf(path).find((parent) => kinds.has(parent));
    if (blocker) throw pathRefusal(path, `leads through a ${kinds.get(blocker)}`);
  }
}
