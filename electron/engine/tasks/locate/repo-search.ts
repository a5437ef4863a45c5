// Finds the repo of a handoff that names no folder, by handing its format what we know of the repos.
import { fileFormatOf } from '../../formats';
import type { KnownRepos } from '../../formats/common/format';
import type { Handoff } from '../../model/handoff';
import type { Repo } from '../../repo/repo';
import type { RepoOf } from '../../repo/repos';
import { worktreeAround, type Worktree } from '../../repo/worktrees';

interface Leads extends Pick<KnownRepos, 'oldWorktrees' | 'folders'> {
  worktrees: Worktree[];
  repoOf: RepoOf;
}

function knownRepos(
  { worktrees, repoOf, ...rest }: Leads,
  isWanted: (worktree: Worktree) => boolean = () => true,
): KnownRepos {
  const byRoot = new Map(worktrees.map((worktree) => [worktree.root, worktree]));
  /** A repo that cannot be read gives `otherwise`. */
  const ask = async <T>(root: string, question: (repo: Repo) => Promise<T>, otherwise: T): Promise<T> => {
    const worktree = byRoot.get(root) ?? worktreeAround(root);
    return worktree ? question(repoOf(worktree.repo)).catch(() => otherwise) : otherwise;
  };
  return {
    ...rest,
    worktrees: worktrees.filter(isWanted),
    worktreeAround: (folder) => {
      const worktree = worktreeAround(folder);
      return worktree && isWanted(worktree) ? worktree : null;
    },
    remotesOf: (root) => ask(root, async (repo) => (await repo.remotes()).map(({ url }) => url), []),
    hasCommit: (root, commit) =>
      ask(root, async (repo) => (await repo.objectsAmong([`${commit}^{commit}`])).size > 0, false),
  };
}

/** With `isWanted`, the other repos are only asked about a handoff that may belong to a wanted one. */
export async function searchForRepo(
  handoff: Handoff,
  leads: Leads,
  isWanted?: (worktree: Worktree) => boolean,
): Promise<string | null> {
  const search = fileFormatOf(handoff)?.repoSearch;
  if (!search || (isWanted && !(await search.find(handoff, knownRepos(leads, isWanted))))) return null;
  return search.find(handoff, knownRepos(leads));
}
