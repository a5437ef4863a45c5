// What only git can tell of a handoff's file: how old it is, and whether a branch has a later version.
import { dirname } from 'node:path';
import { DORMANT_MS } from '../../../../shared/handoff';
import { upsert } from '../../../../shared/memo';
import { repoRelative } from '../../../common/paths';
import { realPath } from '../../base/files';
import { BLOB_LIMITS, textDigestAt } from '../../base/text';
import { fileFormatOf } from '../../formats';
import { timeOf, type Handoff } from '../../model/handoff';
import type { GitTarget } from '../../repo/git/limit';
import { readBlobs, resolveAll } from '../../repo/objects';
import type { Repo } from '../../repo/repo';
import { readShipped } from '../../repo/shipped';
import { worktreeAround, type Worktree } from '../../repo/worktrees';
import type { RepoLookup } from '../locate/clone-search';
import { readHandoff } from './handoff';
import type { CachedFile, FromGit } from './parse-cache';

type Answers = Map<CachedFile, FromGit>;

const isUndated = (handoff: Handoff): boolean => Boolean(handoff.isUndated) || !handoff.writtenAt;

/** One that was saved long after its date was either edited or merely checked out. */
const needsDate = ({ handoff }: CachedFile): boolean =>
  (isUndated(handoff) || handoff.savedAt - timeOf(handoff) > DORMANT_MS) &&
  !handoff.isUnreadable &&
  !handoff.laterOn;

const pathIn = ({ root }: GitTarget, path: string | null): string => repoRelative(root, realPath(path ?? ''));

/** A checkout gives an old file a new time. Only more history can make it older, so each is asked about once for a depth. */
async function readDates(at: GitTarget, { depth: basis }: Repo, all: CachedFile[]): Promise<Answers> {
  const files = all.filter((file) => !file.handoff.laterOn && file.fromGit?.basis !== basis);
  if (files.length === 0) return new Map();
  const shipped = await readShipped(
    at,
    'HEAD',
    files.map(({ handoff }) => pathIn(at, handoff.path)),
  );
  return new Map(
    files.map((file) => {
      const { handoff } = file;
      const { commit, digest } = shipped.get(pathIn(at, handoff.path)) ?? {};
      const isOlder =
        commit && commit.time < handoff.savedAt - 1000 && digest === textDigestAt(handoff.path ?? '');
      if (!isOlder) return [file, { basis }];
      const writtenAt = isUndated(handoff) ? new Date(commit.time).toISOString() : handoff.writtenAt;
      return [file, { basis, handoff: { ...handoff, writtenAt, committedAt: commit.time } }];
    }),
  );
}

async function versionAt(at: GitTarget, tip: string, { handoff, stamps }: CachedFile): Promise<Handoff> {
  const nameOf = (path: string): string => `${tip}:${pathIn(at, path)}`;
  const oids = await resolveAll(at, Object.keys(stamps).map(nameOf));
  const { blobs } = await readBlobs(at, oids.values(), BLOB_LIMITS);
  const read = (path: string): Buffer => {
    const bytes = blobs.get(oids.get(nameOf(path)) ?? '');
    if (!bytes) throw new Error(`it is not on ${handoff.laterOn}`);
    return bytes;
  };
  return { ...readHandoff(handoff.path ?? '', undefined, read).handoff, readFrom: handoff.laterOn };
}

async function readBranches(
  at: GitTarget,
  repo: Repo,
  worktree: Worktree,
  files: CachedFile[],
): Promise<Answers> {
  const answers: Answers = new Map();
  for (const file of files) {
    const { laterOn } = file.handoff;
    if (!laterOn) continue;
    const tips = laterOn === repo.branchAt(worktree) ? [] : repo.tipsOf(laterOn);
    if (tips.join() === (file.fromGit?.basis ?? '')) continue;
    const rankOf = (version: Handoff): number => fileFormatOf(version)?.twins?.(version, worktree).rank ?? 0;
    const versions = await Promise.all(tips.map((tip) => versionAt(at, tip, file)));
    const [latest] = [file.handoff, ...versions].sort((a, b) => rankOf(b) - rankOf(a));
    answers.set(file, { basis: tips.join(), handoff: latest === file.handoff ? undefined : latest });
  }
  return answers;
}

/**
 * Those that are new. Where git fails, the file on disk stands, and the check will name the cause.
 * `replacesAnother` tells a text that may be a later revision, or an earlier one that was checked out.
 */
export async function readFromGit(
  all: CachedFile[],
  { repoOf, isWanted }: Pick<RepoLookup, 'repoOf' | 'isWanted'>,
  replacesAnother: (handoff: Handoff) => boolean,
): Promise<Answers> {
  const byRoot = new Map<string, { worktree: Worktree; files: CachedFile[] }>();
  for (const file of all) {
    const { path, laterOn, foundIn } = file.handoff;
    const worktree =
      path &&
      (foundIn ?? 'repo') === 'repo' &&
      (laterOn || needsDate(file) || replacesAnother(file.handoff)) &&
      worktreeAround(dirname(path));
    if (worktree && isWanted(worktree))
      upsert(byRoot, worktree.root, () => ({ worktree, files: [] })).files.push(file);
  }
  const asked = [...byRoot.values()].flatMap(({ worktree, files }) => {
    const repo = repoOf(worktree.repo);
    const at = { ...repo.at, root: worktree.root };
    return [readDates(at, repo, files), readBranches(at, repo, worktree, files)];
  });
  const answers = await Promise.allSettled(asked);
  return new Map(answers.flatMap((answer) => (answer.status === 'fulfilled' ? [...answer.value] : [])));
}
