import { once, upsert } from '../../../shared/memo';
import { clip, someOf } from '../../../shared/wording';
import { changedPaths, untrackedPaths } from './diff';
import { GitError } from './errors';
import { fingerprintTree, type TreeFingerprint } from './fingerprint';
import { ownPrograms } from './own-programs';
import { openWorktree, type Worktree } from './worktree';
import type { Snapshot } from '../snapshots/manifest';
import type { Handoff } from '../formats/format';
import { shellWord } from '../../common/shell';

export interface ReaderContext {
  isTrusted(worktree: Worktree, programs: string[]): boolean;
  isHandoffPath: (repoPath: string) => boolean;
  snapshotOf(handoff: Handoff): Snapshot | null;
}

export interface UncommittedPath {
  path: string;
  isTracked: boolean;
}

/** One look at a worktree, shared by all its handoffs. Git is asked each question at most once. */
export class WorktreeReader {
  readonly isHandoffPath: ReaderContext['isHandoffPath'];
  private readonly answers = new Map<string, unknown>();

  private constructor(
    readonly worktree: Worktree,
    private readonly context: ReaderContext,
    private readonly history: Map<string, unknown>,
  ) {
    this.isHandoffPath = context.isHandoffPath;
  }

  /** `history` may be handed from one look at a folder to the next. It only ever holds facts about commits. */
  static async at(
    folder: string,
    context: ReaderContext,
    history = new Map<string, unknown>(),
  ): Promise<WorktreeReader> {
    const worktree = await openWorktree(folder);
    if (history.get('head') !== worktree.head) history.clear();
    return new WorktreeReader(worktree, context, history.set('head', worktree.head));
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

  /** Must come before anything that makes git read the working tree. */
  readonly requireTrust = once(async (): Promise<void> => {
    const programs = await ownPrograms(this.worktree);
    if (programs.length === 0 || this.context.isTrusted(this.worktree, programs)) return;
    throw new GitError(
      'untrusted',
      "Not trusted yet: the repo's own config names a program",
      `Checking it would let git run ${someOf(
        programs.map((program) => clip(program, 160)),
        8,
      )}. If you trust the repo, say so in the window or run: handoff-desk add --trust ${shellWord(this.worktree.root)}`,
    );
  });

  /** Null for a repo without commits. */
  readonly fingerprint = once(async (): Promise<TreeFingerprint | null> => {
    await this.requireTrust();
    return this.worktree.head ? fingerprintTree(this.worktree, this.worktree.head) : null;
  });

  /** Tracked paths first. */
  readonly uncommitted = once(async (): Promise<UncommittedPath[]> => {
    await this.requireTrust();
    const { root, head } = this.worktree;
    const [changed, untracked] = await Promise.all([
      head ? changedPaths(this.worktree, head) : [],
      untrackedPaths(root),
    ]);
    const tracked = new Set(changed.map(({ path }) => path));
    return [
      ...[...tracked].map((path) => ({ path, isTracked: true })),
      ...untracked.filter((path) => !tracked.has(path)).map((path) => ({ path, isTracked: false })),
    ];
  });

  snapshotOf(handoff: Handoff): Snapshot | null {
    return this.context.snapshotOf(handoff);
  }
}
