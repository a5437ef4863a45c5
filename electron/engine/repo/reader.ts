import { once, upsert } from '../../../shared/memo';
import { changedPaths, untrackedPaths } from './diff';
import { unmergedPaths } from './files';
import { fingerprintTree, type TreeFingerprint } from './fingerprint';
import { GitError } from './git/errors';
import { peekAtIndex } from './index-file';
import { ownPrograms } from './own-programs';
import { listRefs, listStashes, type Refs, type Stash } from './refs';
import { dirtySubmodules, submodulesOf } from './submodules';
import { openWorktree, type Worktree } from './worktree';

export interface ReaderOptions {
  isTrusted: (worktree: Worktree, programs: string[]) => boolean;
  signal?: AbortSignal;
  /** May be handed from one reader of a folder to the next. It only ever holds facts about commits. */
  history?: Map<string, unknown>;
}

export interface UncommittedPath {
  path: string;
  isTracked: boolean;
}

/** Reads one worktree as it is now, for all its handoffs. Git is asked each question at most once. */
export class WorktreeReader {
  private readonly answers = new Map<string, unknown>();

  private constructor(
    readonly worktree: Worktree,
    private readonly isTrusted: ReaderOptions['isTrusted'],
    private readonly history: Map<string, unknown>,
  ) {}

  static async open(
    folder: string,
    { isTrusted, signal, history = new Map() }: ReaderOptions,
  ): Promise<WorktreeReader> {
    const worktree = await openWorktree(folder, signal);
    if (history.get('head') !== worktree.head) history.clear();
    return new WorktreeReader(worktree, isTrusted, history.set('head', worktree.head));
  }

  /** Another worktree, or a repo inside this one, under the same rules of trust. */
  openOther(folder: string): Promise<WorktreeReader> {
    const options = { isTrusted: this.isTrusted, signal: this.worktree.signal };
    return this.ask(`open ${folder}`, () => WorktreeReader.open(folder, options));
  }

  ask<T>(question: string, answer: () => T): T {
    return upsert(this.answers, question, answer) as T;
  }

  /** For a question about commits that `question` names by hash, whose answer therefore stays true. */
  askHistory<T>(question: string, answer: () => Promise<T>): Promise<T> {
    return this.ask(question, async () => {
      if (!this.history.has(question)) this.history.set(question, await answer());
      return this.history.get(question) as T;
    });
  }

  readonly refs = once((): Promise<Refs> => listRefs(this.worktree));

  readonly stashes = once((): Promise<Stash[]> => listStashes(this.worktree));

  private readonly index = once(() => peekAtIndex(this.worktree.gitDir));

  private readonly untracked = once(() => untrackedPaths(this.worktree));

  readonly unmerged = once(async (): Promise<string[]> =>
    this.index().mayHaveConflicts ? unmergedPaths(this.worktree) : [],
  );

  readonly submodules = once((): Promise<string[]> => submodulesOf(this.worktree, this.index()));

  /** Must come before anything that makes git read the working tree. */
  private readonly requireTrust = once(async (): Promise<void> => {
    const programs = await ownPrograms(this.worktree, await this.submodules());
    if (programs.length > 0 && !this.isTrusted(this.worktree, programs))
      throw new GitError({ kind: 'untrusted', root: this.worktree.root, programs });
  });

  /** Null for a repo without commits. */
  readonly fingerprint = once(async (): Promise<TreeFingerprint | null> => {
    await this.requireTrust();
    const { head, folder, root } = this.worktree;
    return head ? fingerprintTree(this.worktree, head, folder === root ? this.untracked() : undefined) : null;
  });

  readonly dirtySubmodules = once(async (): Promise<string[]> => {
    await this.requireTrust();
    return dirtySubmodules(this.worktree, await this.submodules());
  });

  /** Tracked paths first. */
  readonly uncommitted = once(async (): Promise<UncommittedPath[]> => {
    await this.requireTrust();
    const { head } = this.worktree;
    const [changed, untracked, submodules] = await Promise.all([
      head ? changedPaths(this.worktree, head) : [],
      this.untracked(),
      this.dirtySubmodules(),
    ]);
    const tracked = new Set([...changed.map(({ path }) => path), ...submodules]);
    return [
      ...[...tracked].map((path) => ({ path, isTracked: true })),
      ...untracked.filter((path) => !tracked.has(path)).map((path) => ({ path, isTracked: false })),
    ];
  });
}
