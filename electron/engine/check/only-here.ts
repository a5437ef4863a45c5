// The work that one worktree alone has: uncommitted files and unpushed commits.
import { dirname, join } from 'node:path';
import { DETACHED } from '../../../shared/handoff';
import { ancestorsOf } from '../../common/paths';
import { linkStatOf, orNull, readRegular } from '../base/files';
import { withoutReturns } from '../base/text';
import { logEdits } from '../repo/edits';
import { logPaths, type LoggedCommit } from '../repo/history';
import { blobId, type PathTest } from '../repo/objects';
import type { WorktreeReader } from '../repo/reader';
import { isUsersRef } from '../repo/refs/list';
import { bulkAmong, isGenerated, pathsToKeep } from '../work/own-work';
import type { BranchSurvey } from './branch/survey';

const MAX_COMPARED = { files: 200, bytes: 10 << 20, commits: 2000 };

export interface OwnWork {
  files: number;
  commits: number;
  /** When the last of it was written or committed. */
  at: number;
}

/** What git may have made of the file, with either kind of line end. Null stands for one that is deleted. */
function idsOf(path: string, head: string): (string | null)[] {
  if (!linkStatOf(path)) return [null];
  const bytes = orNull(() => readRegular(path, MAX_COMPARED.bytes));
  return bytes ? [bytes, withoutReturns(bytes)].map((each) => blobId(each, head)) : [];
}

/** Without those that a commit, a stash or another worktree has just as they are. */
async function withoutCopied(paths: string[], reader: WorktreeReader): Promise<string[]> {
  const { repo, root, head } = reader;
  if (!head || paths.length === 0 || paths.length > MAX_COMPARED.files) return paths;
  const [refs, stashes] = await Promise.all([repo.branches(), repo.stashes()]);
  const tips = [
    ...[...refs.values()].map(({ sha }) => sha),
    ...stashes.flatMap(({ sha, untracked }) => [sha, untracked ?? sha]),
  ];
  const commits = await logEdits(reader, {
    tips: [...new Set([head, ...tips])],
    except: [head],
    paths,
    most: MAX_COMPARED.commits,
  });
  const held = new Set(
    commits.flatMap(({ edits }) => edits.map(({ path, after }) => `${after?.oid ?? null} ${path}`)),
  );
  const others = repo.worktrees.filter((other) => other.root !== root);
  return paths.filter((path) => {
    const ids = idsOf(join(root, path), head);
    const isInOther = (other: { root: string }): boolean =>
      idsOf(join(other.root, path), head).some((id) => id !== null && ids.includes(id));
    return !ids.some((id) => held.has(`${id} ${path}`)) && !others.some(isInOther);
  });
}

async function unpushedCommits(
  reader: WorktreeReader,
  survey: BranchSurvey,
  isWork: PathTest,
): Promise<LoggedCommit[]> {
  const { repo, head, ownBranch: branch } = reader;
  if (!head) return [];
  const isBase = branch !== DETACHED && repo.isShared(branch);
  const elsewhere = [...(await repo.allRefs())].filter(([name, { sha, worktree }]) =>
    isBase
      ? name.startsWith('refs/remotes/')
      : // Two worktrees at one commit must not each leave it to the other.
        isUsersRef(name) &&
        name !== `refs/heads/${branch}` &&
        (sha !== head || !worktree || branch === DETACHED || repo.isShared(name.slice('refs/heads/'.length))),
  );
  // A repo that is pushed nowhere keeps its finished work there.
  if (isBase && elsewhere.length === 0) return [];
  const except = [...new Set(elsewhere.map(([, { sha }]) => sha))];
  const commits = await logPaths(reader, [head], { most: MAX_COMPARED.commits, except });
  if (!commits.some(({ paths, parents }) => parents.length < 2 && paths.some(isWork))) return [];
  const { landed } = await survey.factsOf({
    branch,
    commit: head,
    baseBranch: null,
    sawUntil: 0,
    isCheckedOut: true,
  });
  return landed?.isProven ? [] : commits;
}

/** Null where there is none. */
export async function workOnlyIn(
  reader: WorktreeReader,
  survey: BranchSurvey,
  isWork: PathTest,
): Promise<OwnWork | null> {
  const listed = await pathsToKeep(reader);
  const isBulk = bulkAmong(listed);
  const own = listed.flatMap((file) =>
    isWork(file.path) && !isBulk(file) && !isGenerated(file.path) ? file.path : [],
  );
  const [files, commits] = await Promise.all([
    withoutCopied(own, reader),
    unpushedCommits(reader, survey, isWork),
  ]);
  if (files.length + commits.length === 0) return null;
  const timeOf = (path: string): number | undefined => linkStatOf(path)?.mtimeMs;
  const paths = own.map((path) => join(reader.root, path));
  const written = paths.flatMap((path) => timeOf(path) ?? []);
  // Only its folder tells when a file was deleted, and much else changes that too.
  const times =
    written.length > 0
      ? written
      : paths.map((path) => ancestorsOf(dirname(path)).map(timeOf).find(Boolean) ?? 0);
  const at = [...times, ...commits.map(({ time }) => time)].reduce((a, b) => Math.max(a, b), 0);
  return { files: files.length, commits: commits.length, at };
}
