// Finds a handoff's repo by its recorded commit, where its path leads nowhere. Each repo is asked once for all of them.
import pLimit from 'p-limit';
import { groupBy } from '../../../../shared/memo';
import { refusedAbove } from '../../base/files';
import { sawUntil } from '../../model/baseline';
import type { Repo } from '../../repo/repo';
import type { RepoOf } from '../../repo/repos';
import { isIntact, type Worktree } from '../../repo/worktrees';
import type { Findings, Found, TaskFolders } from './task-folder';

/** What the searches through git go by. */
export interface RepoLookup {
  taskFolders: TaskFolders;
  repoOf: RepoOf;
  worktrees: Worktree[];
  /** Whether the scope asks for it. */
  isWanted: (worktree: Worktree) => boolean;
}

const PARALLEL_REPOS = 4;

const commitName = (commit: string): string => `${commit}^{commit}`;

/** A repo that cannot be read holds nothing. */
const objectsIn = (repo: Repo, names: string[]): Promise<Map<string, string>> =>
  repo.objectsAmong([...new Set(names)]).catch(() => new Map<string, string>());

/** By commit, one worktree of each clone that holds it. Others than the wanted are asked only about what those hold. */
export async function clonesHolding(
  commits: string[],
  { worktrees, repoOf, isWanted }: Omit<RepoLookup, 'taskFolders'>,
): Promise<(commit: string) => string[]> {
  if (commits.length === 0) return () => [];
  const clones = [...groupBy(worktrees.filter(isIntact), ({ repo }) => repo.key).values()] as [
    Worktree,
    ...Worktree[],
  ][];
  const found = new Map<Worktree, Map<string, string>>();
  const ask = (among: typeof clones, names: string[]): Promise<unknown> =>
    pLimit(PARALLEL_REPOS).map(names.length > 0 ? among : [], async ([first]) =>
      found.set(first, await objectsIn(repoOf(first.repo), names)),
    );
  await ask(
    clones.filter((clone) => clone.some(isWanted)),
    commits.map(commitName),
  );
  await ask(
    clones.filter(([first]) => !found.has(first)),
    [...found.values()].flatMap((objects) => [...objects.keys()]).sort(),
  );
  return (commit) =>
    clones.flatMap(([first]) => (found.get(first)?.has(commitName(commit)) ? first.root : []));
}

export async function findClones(all: Found[], around: RepoLookup): Promise<Map<Found, Findings>> {
  const { taskFolders, repoOf, isWanted } = around;
  const homeless: [Found, commit: string][] = [];
  const suspects: { found: Found; repo: Repo; commit: string; folder: string }[] = [];
  for (const found of all) {
    const { handoff, named } = found;
    const { branch, commit } = handoff.recorded;
    if (!commit || !named) continue;
    const taskFolder = taskFolders.byPath(found, sawUntil(handoff));
    const { worktree } = taskFolder;
    if (!taskFolder.repo && !refusedAbove(named)) homeless.push([found, commit]);
    // A folder that holds the handoff was found in that worktree, and is part of it.
    const folder = handoff.foundIn !== 'repo' && branch && taskFolders.subfolderOf(taskFolder);
    if (!worktree || !folder || !isWanted(worktree)) continue;
    const repo = repoOf(worktree.repo);
    if (repo.branchAt(worktree) !== branch)
      suspects.push({ found, repo, commit: commitName(commit), folder: `${commit}:${folder}` });
  }
  const holders = await clonesHolding(
    homeless.map(([, commit]) => commit),
    around,
  );
  const findings = new Map<Found, Findings>(
    homeless.map(([found, commit]) => [found, { clones: holders(commit) }]),
  );
  for (const [repo, own] of groupBy(suspects, ({ repo }) => repo)) {
    const objects = await objectsIn(
      repo,
      own.flatMap(({ commit, folder }) => [commit, folder]),
    );
    for (const { found, commit, folder } of own)
      findings.set(found, { isLeftover: objects.has(commit) && !objects.has(folder) });
  }
  return findings;
}
