import type { RepoId } from '../../../shared/handoff';
import { groupBy, upsert } from '../../../shared/memo';
import type { Cache } from '../base/store/cache';
import type { GitTarget } from './git/limit';
import { Answers } from './answers';
import { Repo } from './repo';
import { ANSWERS_PREFIX, StoredAnswers } from './stored-answers';
import { worktreesOf, type Worktree } from './worktrees';

/** Gives the same `Repo` each time, so that one pass sees one state of it. It is not loaded yet. */
export type RepoOf = (id: RepoId) => Repo;

/** Opens repos, and holds the answers that outlast one look at them. */
export class Repos {
  /** By key. */
  private known = new Map<string, Worktree[]>();
  private readonly answers = new Map<string, Answers>();

  /** Without a cache, no answer outlasts the process. */
  constructor(
    private readonly signal?: AbortSignal,
    private readonly cache?: Cache,
  ) {}

  /** Tells of all worktrees that were found, since git does not know of one that was renamed behind its back. */
  know(worktrees: Iterable<Worktree>): void {
    this.known = groupBy(worktrees, ({ repo }) => repo.key);
  }

  /** The repo of `worktree`, with git run there. */
  open(worktree: Worktree, signal = this.signal): Promise<Repo> {
    const all = this.worktreesOf(worktree.repo);
    const isListed = all.some(({ root }) => root === worktree.root);
    return this.make(worktree.repo, isListed ? all : [...all, worktree], {
      root: worktree.root,
      signal,
    }).load();
  }

  forOnePass(): RepoOf {
    const made = new Map<string, Repo>();
    return (id) =>
      upsert(made, id.key, () => {
        const all = this.worktreesOf(id);
        return this.make(id, all, { root: all[0]?.root ?? id.key, signal: this.signal });
      });
  }

  /** Drops the answers of all repos but these. */
  keepOnly(keys: Set<string>): void {
    for (const key of this.answers.keys()) if (!keys.has(key)) this.answers.delete(key);
    this.cache?.keepOnly(ANSWERS_PREFIX, keys);
  }

  forgetAll = (): void => this.keepOnly(new Set());

  private worktreesOf = (id: RepoId): Worktree[] => worktreesOf(id, this.known.get(id.key));

  private make(id: RepoId, worktrees: Worktree[], at: GitTarget): Repo {
    return new Repo(
      id,
      worktrees,
      at,
      upsert(this.answers, id.key, () => new Answers(this.cache && new StoredAnswers(this.cache, id.key))),
    );
  }
}
