import { basename, join, resolve } from 'node:path';
import { DETACHED, type ChangedFile } from '../../../shared/handoff';
import { once, upsert } from '../../../shared/memo';
import { localPath } from '../../common/system/path-forms';
import { sha256 } from '../base/digest';
import { isFolder, realPath } from '../base/files';
import type { Settings } from '../base/store/settings';
import { readConfig, type RepoConfig } from './config';
import { addUp, changedPaths, emptyTree, untrackedPaths } from './diff';
import { statusOf } from './edits';
import { unmergedPaths } from './files';
import { fingerprintTree, type TreeFingerprint } from './fingerprint';
import { faultIn, folderFault, GitError } from './git/errors';
import { logFailure, type GitTarget } from './git/limit';
import { git } from './git/run';
import { peekAtIndex } from './index-file';
import type { Operation, Repo } from './repo';
import type { Repos } from './repos';
import { dirtySubmodules, MAX_SUBMODULE_DEPTH, submodulesOf } from './submodules';
import { worktreeAt, type Worktree } from './worktrees';

export interface ReaderOptions {
  repos: Repos;
  trusted: Settings['trusted'];
  signal?: AbortSignal;
}

export interface UncommittedPath {
  path: string;
  isTracked: boolean;
  /** Set where git takes it for deleted, whatever the disk finds there. */
  isDeleted?: boolean;
}

/** Git's own word on where the worktree around a folder lies, and on its commit. */
async function askWhere(at: GitTarget): Promise<{ worktree: Worktree; head: string | null }> {
  const args = ['rev-parse', '--show-toplevel', '--absolute-git-dir', '--git-common-dir', 'HEAD', '--'];
  const { stdout, stderr, code } = await git(at, args, { accept: [0, 128] });
  const [top, gitDir, commonDir, head] = stdout.toString().split('\n');
  if (!top || !gitDir || !commonDir) {
    const error = new GitError(faultIn(at.root, stderr), { args, stderr, exitCode: code });
    logFailure(at.root, error);
    throw error;
  }
  const named = (path: string): string => resolve(at.root, localPath(path, at.root));
  const root = named(top);
  // Its config can put a repo's files in a folder that has no .git.
  const repo = { key: named(commonDir), path: root, name: basename(root) };
  return {
    worktree: worktreeAt(root) ?? { root, gitDir: named(gitDir), repo },
    head: (code === 0 && head) || null,
  };
}

/** Reads one worktree as it is now, for all its handoffs. Git is asked each question at most once. */
export class WorktreeReader implements Worktree, GitTarget {
  readonly root: string;
  readonly gitDir: string;
  readonly signal: AbortSignal | undefined;
  /** As git has it, so detached during a rebase or a bisect. */
  readonly branch: string;
  /** The same, but for the branch that those will come back to. */
  readonly ownBranch: string;
  readonly operation: Operation | null;
  private readonly answers = new Map<string, unknown>();
  private fingerprinting: Promise<TreeFingerprint> | undefined;

  private constructor(
    /** Where the handoff says to look: the root, or a folder below it. */
    readonly folder: string,
    worktree: Worktree,
    readonly repo: Repo,
    /** Null before the first commit. */
    readonly head: string | null,
    readonly config: RepoConfig,
    private readonly options: ReaderOptions,
  ) {
    this.root = worktree.root;
    this.gitDir = worktree.gitDir;
    this.signal = options.signal;
    this.branch = repo.headOf(worktree)?.branch ?? DETACHED;
    this.ownBranch = repo.branchAt(worktree) ?? DETACHED;
    this.operation = repo.operationIn(worktree);
  }

  static async open(folder: string, options: ReaderOptions): Promise<WorktreeReader> {
    const fault = folderFault(folder);
    if (fault) throw new GitError(fault);
    const at = { root: folder, signal: options.signal };
    const config = await readConfig(at);
    // Where the layout is plain, the files say what git would, and save a process.
    const here = config.isPlain && worktreeAt(realPath(folder));
    if (here && isFolder(join(here.repo.key, 'objects'))) {
      const repo = await options.repos.open(here, options.signal);
      const head = repo.commitAt(here);
      if (head) return new WorktreeReader(folder, here, repo, head, config, options);
    }
    const { worktree, head } = await askWhere(at);
    const repo = await options.repos.open(worktree, options.signal);
    return new WorktreeReader(folder, worktree, repo, head, config, options);
  }

  /** Another worktree, or a repo inside this one, under the same rules of trust. */
  openOther(folder: string): Promise<WorktreeReader> {
    return this.ask(`open ${folder}`, () => WorktreeReader.open(folder, this.options));
  }

  ask<T>(question: string, answer: () => T): T {
    return upsert(this.answers, question, answer) as T;
  }

  /** The programs that reading this tree could start. Git looks into submodules, so theirs count too. */
  async ownPrograms(depth = 0): Promise<string[]> {
    const programs = [...this.config.ownPrograms];
    for (const path of depth < MAX_SUBMODULE_DEPTH ? await this.submodules() : [])
      programs.push(...(await (await this.openOther(join(this.root, path))).ownPrograms(depth + 1)));
    return [...new Set(programs)];
  }

  /** Trust covers the programs that a repo named when the user gave it. A program named later asks again. */
  trusts(programs: string[]): boolean {
    return programs.every((program) =>
      this.options.trusted[realPath(this.repo.key)]?.includes(sha256(program)),
    );
  }

  private readonly index = once(() => peekAtIndex(this.gitDir));

  private readonly untracked = once(() => untrackedPaths(this));

  /** Relative to that folder, as a fingerprint has them. */
  readonly untrackedInFolder = once(() =>
    this.folder === this.root ? this.untracked() : untrackedPaths({ ...this, root: this.folder }),
  );

  readonly unmerged = once(async (): Promise<string[]> =>
    this.index().mayHaveConflicts ? unmergedPaths(this) : [],
  );

  readonly submodules = once((): Promise<string[]> => submodulesOf(this, this.index()));

  /** Must come before anything that makes git read the working tree. */
  private readonly requireTrust = once(async (): Promise<void> => {
    const programs = await this.ownPrograms();
    if (!this.trusts(programs)) throw new GitError({ kind: 'untrusted', root: this.root, programs });
  });

  /** Null for a repo without commits. */
  readonly fingerprint = once(async (): Promise<TreeFingerprint | null> => {
    await this.requireTrust();
    return this.head
      ? (this.fingerprinting = fingerprintTree(this, this.head, this.untrackedInFolder()))
      : null;
  });

  readonly dirtySubmodules = once(async (): Promise<string[]> => {
    await this.requireTrust();
    return dirtySubmodules(this, await this.submodules());
  });

  readonly emptyTree = once(() => emptyTree(this));

  private readonly changed = once(async (): Promise<ChangedFile[]> => {
    await this.requireTrust();
    // A fingerprint has read them already.
    const edits = (await this.fingerprinting?.catch(() => null))?.edits;
    if (!edits || (await this.submodules()).length > 0)
      return changedPaths(this, this.head ?? (await this.emptyTree()));
    return edits
      .map((edit) => ({ path: edit.path, status: statusOf(edit) }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  });

  /** The tracked files whose working copy differs from `commit`, with renames. */
  changedSince(commit: string): Promise<ChangedFile[]> {
    return this.ask(`changed ${commit}`, async () => {
      const { head, repo } = this;
      const changed = await this.changed();
      if (!head) return changedPaths(this, commit, true);
      const committed = commit === head ? [] : await repo.changedBetween(commit, head);
      return addUp(committed, changed) ?? changedPaths(this, commit, true);
    });
  }

  /** The tracked paths that differ from HEAD. */
  readonly edited = once(async (): Promise<UncommittedPath[]> => {
    const [changed, submodules] = await Promise.all([this.changed(), this.dirtySubmodules()]);
    const deleted = new Set(changed.flatMap(({ path, status }) => (status === 'deleted' ? path : [])));
    return [...new Set([...changed.map(({ path }) => path), ...submodules])].map((path) => ({
      path,
      isTracked: true,
      ...(deleted.has(path) && { isDeleted: true }),
    }));
  });

  /** Tracked paths first. */
  readonly uncommitted = once(async (): Promise<UncommittedPath[]> => {
    await this.requireTrust();
    const [edited, untracked] = await Promise.all([this.edited(), this.untracked()]);
    const tracked = new Set(edited.map(({ path }) => path));
    return [
      ...edited,
      ...untracked.filter((path) => !tracked.has(path)).map((path) => ({ path, isTracked: false })),
    ];
  });
}
