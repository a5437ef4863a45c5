// What only git can tell of a handoff's file: how old it is, and whether a branch has a later version.
import { dirname } from 'node:path';
import { DORMANT_MS, type Repo } from '../../../../shared/handoff';
import { groupBy } from '../../../../shared/memo';
import { repoRelative } from '../../../common/paths';
import { realPath } from '../../base/files';
import { BLOB_LIMITS, textDigestAt } from '../../base/text';
import { fileFormatOf } from '../../formats';
import { timeOf, type Handoff } from '../../model/handoff';
import { BranchLogs } from '../../repo/branch-logs';
import type { GitTarget } from '../../repo/git/limit';
import { readBlobs, resolveAll } from '../../repo/objects';
import { readShipped } from '../../repo/shipped';
import { branchOf, checkoutAround, type Checkout } from '../../repo/worktrees';
import { readHandoff } from './handoff';
import type { CachedFile, GitReading } from './parse-cache';

type Readings = Map<CachedFile, GitReading>;

const isUndated = (handoff: Handoff): boolean => Boolean(handoff.isUndated) || !handoff.writtenAt;

/** One that was saved long after its date was either edited or merely checked out. */
const needsDate = ({ handoff, fromGit }: CachedFile): boolean =>
  (isUndated(handoff) || handoff.savedAt - timeOf(handoff) > DORMANT_MS) &&
  !handoff.isUnreadable &&
  !handoff.laterOn &&
  !fromGit;

const pathIn = ({ root }: GitTarget, path: string | null): string => repoRelative(root, realPath(path ?? ''));

/** A checkout gives an old file a new time. A later commit cannot make a file older, so each is asked about once. */
async function readDates(at: GitTarget, files: CachedFile[]): Promise<Readings> {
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
      if (!isOlder) return [file, { tips: '' }];
      const writtenAt = isUndated(handoff) ? new Date(commit.time).toISOString() : handoff.writtenAt;
      return [file, { tips: '', handoff: { ...handoff, writtenAt, committedAt: commit.time } }];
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

async function readBranches(at: GitTarget, checkout: Checkout, files: CachedFile[]): Promise<Readings> {
  const here = files.length > 0 ? branchOf(checkout) : null;
  const refsOf = ({ handoff: { laterOn } }: CachedFile): string[] =>
    laterOn === here ? [] : [`refs/heads/${laterOn}`, `refs/remotes/origin/${laterOn}`];
  const commits = await resolveAll(at, files.flatMap(refsOf));
  const readings: Readings = new Map();
  for (const file of files) {
    const tips = [...new Set(refsOf(file).flatMap((ref) => commits.get(ref) ?? []))];
    if (tips.join() === (file.fromGit?.tips ?? '')) continue;
    const rankOf = (version: Handoff): number => fileFormatOf(version)?.twins?.(version, checkout).rank ?? 0;
    const versions = await Promise.all(tips.map((tip) => versionAt(at, tip, file)));
    const [latest] = [file.handoff, ...versions].sort((a, b) => rankOf(b) - rankOf(a));
    readings.set(file, { tips: tips.join(), handoff: latest === file.handoff ? undefined : latest });
  }
  return readings;
}

export class GitReadings {
  /** By repo, the branches that were read, and how their logs ended then. */
  private branches = new Map<string, { names: string[]; stamp: string }>();

  constructor(private readonly signal: AbortSignal | undefined) {}

  /** It starts no git. */
  isOutdated(repo: Repo): boolean {
    const known = this.branches.get(repo.key);
    return known !== undefined && known.stamp !== new BranchLogs(repo).stampOf(known.names);
  }

  /** Those that are new. Where git fails, the file on disk stands, and the check will name the cause. */
  async read(all: CachedFile[], isWanted: (checkout: Checkout) => boolean): Promise<Readings> {
    const placed = all.flatMap((file) => {
      const { path, laterOn, foundIn } = file.handoff;
      const checkout =
        path && (foundIn ?? 'repo') === 'repo' && (laterOn || needsDate(file))
          ? checkoutAround(dirname(path))
          : null;
      return checkout && isWanted(checkout) ? { file, checkout } : [];
    });
    this.branches = new Map();
    for (const own of groupBy(placed, ({ checkout }) => checkout.repo.key).values()) {
      const names = own.flatMap(({ file }) => file.handoff.laterOn || []);
      const repo = own[0]?.checkout.repo;
      if (repo && names.length > 0)
        this.branches.set(repo.key, { names, stamp: new BranchLogs(repo).stampOf(names) });
    }
    const asked = [...groupBy(placed, ({ checkout }) => checkout.root).values()].flatMap((own) => {
      const [{ checkout }] = own as [(typeof own)[number]];
      const at = { root: checkout.root, signal: this.signal };
      const files = own.map(({ file }) => file);
      return [
        readDates(at, files.filter(needsDate)),
        readBranches(
          at,
          checkout,
          files.filter(({ handoff }) => handoff.laterOn),
        ),
      ];
    });
    const answers = await Promise.allSettled(asked);
    return new Map(answers.flatMap((answer) => (answer.status === 'fulfilled' ? [...answer.value] : [])));
  }
}
