// Follows each file of a snapshot to where it is now.
import type { Fate } from '../../../shared/handoff';
import { changedBetween, changedPaths } from '../git/diff';
import { logPaths, type LoggedCommit } from '../git/history';
import { branchOf, checkoutAround, checkoutsOf } from '../git/layout';
import { listTree } from '../git/objects';
import type { Stash } from '../git/refs';
import { fileNow, isSameFile } from '../snapshots/file-state';
import type { Snapshot, SnapshotFile } from '../snapshots/manifest';
import type { WorktreeReader } from '../git/worktree-reader';
import { EVERY_BRANCH } from './work-proof';

export interface FileFate {
  path: string;
  fate: Exclude<Fate, 'none'>;
  at?: string;
}

const MAX_LATER_COMMITS = 2000;
const MAX_NARROWING_PATHS = 100;
const MAX_MOVE_CANDIDATES = 500;

async function stashedPaths({ worktree }: WorktreeReader, stash: Stash): Promise<string[]> {
  const tracked = await changedBetween(worktree, stash.base, stash.sha);
  return [...tracked, ...(stash.untracked ? await listTree(worktree, stash.untracked) : [])].map(
    ({ path }) => path,
  );
}

/** Branches that other worktrees have checked out. A commit made there cannot hold this tree's work. */
function busyBranches(root: string): string[] {
  const here = checkoutAround(root);
  const others = here ? checkoutsOf(here.repo).filter((other) => other.root !== here.root) : [];
  return others.flatMap((other) => branchOf(other) ?? []);
}

/** The newest commit that touches each path. */
function newestByPath(commits: LoggedCommit[]): Map<string, string> {
  return new Map(commits.toReversed().flatMap(({ sha, paths }) => paths.map((path) => [path, sha] as const)));
}

/** For files that have left the tree's uncommitted work. `lost` needs every other explanation ruled out. */
async function trace(files: SnapshotFile[], snapshot: Snapshot, reader: WorktreeReader): Promise<FileFate[]> {
  const { worktree } = reader;
  const paths = files.length <= MAX_NARROWING_PATHS ? files.map(({ path }) => path) : [];
  const later = (revisions: string[]): Promise<LoggedCommit[]> =>
    logPaths(worktree, revisions, {
      most: MAX_LATER_COMMITS,
      except: [snapshot.commit, ...snapshot.tips],
      paths,
    });
  const [local, anywhere, sinceThen, stashes] = await Promise.all([
    later([
      '--no-merges',
      ...busyBranches(worktree.root).map((name) => `--exclude=${name}`),
      '--branches',
      worktree.head ?? 'HEAD',
    ]),
    later(['--no-merges', ...EVERY_BRANCH]),
    changedPaths(worktree, snapshot.commit),
    reader.stashes(),
  ]);
  const [committed, touched] = [newestByPath(local), newestByPath(anywhere)];
  const differs = new Set(sinceThen.map(({ path }) => path));
  const stashed = new Map<string, Stash>();
  for (const stash of stashes.toReversed()) {
    for (const path of await reader.askHistory(`stash ${stash.sha}`, () => stashedPaths(reader, stash)))
      stashed.set(path, stash);
  }

  // A file that was only moved is still there, under another name.
  const known = new Set(snapshot.files.map(({ path }) => path));
  const newcomers = [...(await reader.uncommitted()), ...sinceThen]
    .filter(({ path }) => !known.has(path))
    .slice(0, MAX_MOVE_CANDIDATES);
  const moved = new Set<string | null>();
  for (const { path } of newcomers) moved.add((await fileNow(reader, path)).hash);

  return files.map(({ path, hash, size }): FileFate => {
    const stash = stashed.get(path);
    const isNewStash = stash && !snapshot.stashes.includes(stash.sha);
    if (isNewStash && !differs.has(path)) return { path, fate: 'stashed', at: stash.name };
    if (committed.has(path)) return { path, fate: 'committed', at: committed.get(path) };
    if (isNewStash) return { path, fate: 'stashed', at: stash.name };
    if (size > 0 && moved.has(hash)) return { path, fate: 'edited' };
    // Someone else's commit, or an older stash, touches it: that neither holds the work nor rules it out.
    const isUnclear =
      differs.has(path) || touched.has(path) || stash || anywhere.length === MAX_LATER_COMMITS;
    return { path, fate: isUnclear ? 'unknown' : 'lost' };
  });
}

export async function followFiles(snapshot: Snapshot, reader: WorktreeReader): Promise<FileFate[]> {
  const uncommitted = new Set((await reader.uncommitted()).map(({ path }) => path));
  const fates: FileFate[] = [];
  const gone: SnapshotFile[] = [];
  const ignored: SnapshotFile[] = [];
  for (const file of snapshot.files.filter(({ kind }) => kind !== 'opaque')) {
    const now = await fileNow(reader, file.path);
    if (uncommitted.has(file.path))
      fates.push({ path: file.path, fate: isSameFile(file, now) ? 'in-tree' : 'edited' });
    else if (!file.isTracked && now.kind !== 'deleted') ignored.push(file);
    else gone.push(file);
  }
  if (gone.length + ignored.length === 0) return fates;

  // An untracked file that is still on disk was either committed or is ignored now.
  const traced = await trace([...gone, ...ignored], snapshot, reader);
  const onDisk = new Set(ignored.map(({ path }) => path));
  return [
    ...fates,
    ...traced.map((file): FileFate =>
      file.fate === 'lost' && onDisk.has(file.path) ? { ...file, fate: 'in-tree' } : file,
    ),
  ];
}
