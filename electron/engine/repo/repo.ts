// The one owner of a repo's HEADs, worktrees, refs, reflogs, stashes, and how its commits stand to each other.
import { join } from 'node:path';
import type { RepoId } from '../../../shared/handoff';
import { once, upsert } from '../../../shared/memo';
import { shortDigest } from '../base/digest';
import { readSmallText, statOf } from '../base/files';
import { gathered } from '../base/gathered';
import { fileStamp } from '../base/stamps';
import type { Answers } from './answers';
import { readConfig, type RepoConfig } from './config';
import { changedBetween, type ChangedPath } from './diff';
import { editsBetween, type Edit, type Pair } from './edits';
import type { GitTarget } from './git/limit';
import { CommitGraph, countApart, mergeBase, type Distance } from './graph';
import { resolveCommit } from './history';
import { resolveAll } from './objects';
import { BranchLogs } from './refs/branch-logs';
import { refsFromFiles } from './refs/from-files';
import { NO_REFS, refsFromGit } from './refs/from-git';
import { BRANCH_SPACES, listRefs, listStashes, type Refs, type Stash } from './refs/list';
import type { Head, PassingRef, RefSource } from './refs/source';
import { RepoState } from './state';
import type { Storable } from './stored-answers';
import { linkedWorktrees, type Worktree, type WorktreePaths } from './worktrees';

/** How one commit stands to another. */
export interface Apart extends Distance {
  /** The full hash of the one that it is counted from. */
  from: string;
  /** True where a shallow clone's history ends before the two meet, so the counts mean little. */
  isCutOff: boolean;
}

export interface Operation {
  name: string;
  beganAt: number;
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk'];

/** Where a repo has one, features are merged here, and reach the default branch only with a release. */
export const INTEGRATION_BRANCH = 'develop';

const MAX_SHALLOW_BYTES = 16 << 20;

/** A rebase and a bisect detach HEAD, and come back to the branch that these files name. */
const RETURN_FILES: [name: string, pattern: RegExp][] = [
  ['rebase-merge/head-name', /^refs\/heads\/(.+)/],
  ['rebase-apply/head-name', /^refs\/heads\/(.+)/],
  ['BISECT_START', /^(?![0-9a-f]{40})(.+)/],
];

/** Each is marked by a file, or by a ref that need not be one. */
const OPERATIONS: { name: string; file: string; ref?: PassingRef }[] = [
  { name: 'rebase', file: 'rebase-merge/onto' },
  { name: 'rebase', file: 'rebase-apply/next' },
  { name: 'merge', file: 'MERGE_HEAD' },
  { name: 'cherry-pick', file: 'CHERRY_PICK_HEAD', ref: 'CHERRY_PICK_HEAD' },
  { name: 'revert', file: 'REVERT_HEAD', ref: 'REVERT_HEAD' },
];

/**
 * A repo as it is now. What can move is read at most once, so open a new one to see what has changed. What follows
 * from commits and refs is passed on to the next, and to the next run, through `remember`.
 */
export class Repo implements RepoId {
  readonly key: string;
  readonly name: string;
  readonly path: string;
  /** Where a shallow clone's history ends. Empty for a whole one. */
  readonly shallowCommits: string[];
  /** Stands for those commits, since deepening a clone changes what all others lead to. */
  readonly depth: string;
  private source: RefSource;
  private knownDefault?: string | null;
  private readonly askedTips = new Map<string, string | null>();
  private readonly returns = new Map<string, string | null>();
  private readonly atRefs = new Set<string>();
  private readonly graphs: CommitGraph[] = [];
  private readonly state: RepoState;
  private readonly remembered = new Map<string, Promise<unknown>>();

  /** `Repos` makes them. */
  constructor(
    { key, name, path }: RepoId,
    /** The main one first. */
    readonly worktrees: Worktree[],
    /** Where git is asked. */
    readonly at: GitTarget,
    private readonly answers: Answers,
  ) {
    [this.key, this.name, this.path] = [key, name, path];
    this.shallowCommits = readSmallText(join(key, 'shallow'), MAX_SHALLOW_BYTES)?.match(/\S+/g) ?? [];
    this.depth = this.shallowCommits.length > 0 ? shortDigest(this.shallowCommits.join()) : '';
    this.source = refsFromFiles(key, worktrees, answers) ?? NO_REFS;
    this.state = new RepoState(key, () => this.depth + this.source.replacements());
  }

  /** Asks git where the layout is not plain. Until then, such a repo has no HEAD, tip or log. */
  readonly load = once(async (): Promise<this> => {
    if (this.source !== NO_REFS) return this;
    this.source = await refsFromGit(this.at, this.key, this.worktrees, this.answers);
    this.knownDefault = undefined;
    return this;
  });

  /** Whether `later` has other worktrees, branches in them or depth, or another tip where this one was asked. */
  differsFrom(later: Repo): boolean {
    const outline = (repo: Repo): string =>
      JSON.stringify([repo.depth, repo.worktrees.map((worktree) => [worktree, repo.branchAt(worktree)])]);
    return (
      outline(this) !== outline(later) || [...this.askedTips].some(([ref, tip]) => later.tipOf(ref) !== tip)
    );
  }

  headOf = (worktree: WorktreePaths): Head | null => this.source.head(worktree);

  /** Null before the first commit. */
  commitAt(worktree: WorktreePaths): string | null {
    const head = this.headOf(worktree);
    return head?.branch ? this.tipOf(`refs/heads/${head.branch}`) : (head?.commit ?? null);
  }

  /** The branch that is checked out there, or that a rebase or a bisect will come back to. */
  branchAt(worktree: WorktreePaths): string | null {
    const named = ([name, pattern]: [string, RegExp]): string | undefined =>
      pattern.exec(readSmallText(join(worktree.gitDir, name)) ?? '')?.[1];
    return (
      this.headOf(worktree)?.branch ??
      upsert(this.returns, worktree.gitDir, () => RETURN_FILES.map(named).find(Boolean) ?? null)
    );
  }

  operationIn(worktree: WorktreePaths): Operation | null {
    const timeOf = (file: string): number | undefined => statOf(join(worktree.gitDir, file))?.mtimeMs;
    for (const { name, file, ref } of OPERATIONS) {
      const beganAt = timeOf(file) ?? (ref && this.source.passingRef(worktree, ref) && timeOf('MERGE_MSG'));
      if (beganAt) return { name, beganAt };
    }
    return null;
  }

  /** For the full name of a branch, here or on origin as last fetched. */
  tipOf = (ref: string): string | null => upsert(this.askedTips, ref, () => this.source.tipOf(ref));

  /** A branch's tips here and on origin, as far as there are any. */
  tipsOf = (branch: string): string[] => [
    ...new Set(
      [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`].flatMap((ref) => this.tipOf(ref) ?? []),
    ),
  ];

  /** The one that work is merged into: origin's, else one with a usual name, else the repo's first. */
  defaultBranch(): string | null {
    if (this.knownDefault === undefined) this.knownDefault = this.findDefault();
    return this.knownDefault;
  }

  private findDefault(): string | null {
    const isHere = (name: string): boolean => this.source.tipOf(`refs/heads/${name}`) !== null;
    const isFetched = (name: string): boolean => this.source.tipOf(`refs/remotes/origin/${name}`) !== null;
    const origins = this.source.originHead();
    if (origins && (isFetched(origins) || isHere(origins))) return origins;
    return USUAL_DEFAULTS.find(isHere) ?? this.logs.firstBranch() ?? USUAL_DEFAULTS.find(isFetched) ?? null;
  }

  /** Whether many tasks share it, so that it is a base and not one task's own. */
  isShared = (branch: string): boolean =>
    USUAL_DEFAULTS.includes(branch) || branch === INTEGRATION_BRANCH || branch === this.defaultBranch();

  get logs(): BranchLogs {
    return new BranchLogs(this.source, this.worktrees);
  }

  /** Local and fetched, with what each tracks. */
  readonly branches = once(async (): Promise<Refs> => {
    const refs = await this.rememberForRefs('branches', () => listRefs(this.at, BRANCH_SPACES));
    for (const { sha } of refs.values()) this.atRefs.add(sha);
    return refs;
  });

  /** With tags and tools' own, of which there can be very many. */
  readonly allRefs = once((): Promise<Refs> => this.rememberForRefs('refs', () => listRefs(this.at)));

  readonly stashes = once((): Promise<Stash[]> =>
    this.rememberForRefs('stashes', () => listStashes(this.at, this.key)),
  );

  /** What a rebase or merge in progress has set aside. No stash list shows it. */
  autostashes(): string[] {
    return this.worktrees.flatMap((worktree) => [
      ...['rebase-merge', 'rebase-apply'].flatMap(
        (folder) => readSmallText(join(worktree.gitDir, folder, 'autostash'))?.match(/^[0-9a-f]{40,}/) ?? [],
      ),
      ...[this.source.passingRef(worktree, 'MERGE_AUTOSTASH') ?? []].flat(),
    ]);
  }

  remotes = (): Promise<RepoConfig['remotes']> =>
    this.answers.ask(
      'remotes',
      fileStamp(join(this.key, 'config')),
      async () => (await readConfig(this.at)).remotes,
    );

  /** For a question that `commits` alone decide. Its answer is stored, so it may quote no file or message. */
  remember<T>(question: string, commits: string[], answer: () => Promise<T & Storable<T>>): Promise<T> {
    // Another name can come to mean another commit.
    if (!commits.every((commit) => /^[0-9a-f]{4,}$/.test(commit))) return answer();
    const key = `${question}\0${commits.join()}`;
    const ask = (): Promise<T> =>
      this.answers.store<T>(shortDigest(key), this.state.ofCommits(commits), answer);
    return upsert(this.remembered, key, ask) as Promise<T>;
  }

  /** The same for one that the refs, the stashes and the worktrees' HEADs decide. */
  rememberForRefs<T>(question: string, answer: () => Promise<T & Storable<T>>): Promise<T> {
    const basis = this.refsState();
    return basis ? this.answers.store<T>(shortDigest(question), basis, answer) : answer();
  }

  private readonly refsState = once((): string | null => {
    const refs = this.state.ofRefs();
    const heads = this.worktrees.map((worktree) => [worktree.root, this.headOf(worktree)]);
    // Git names the worktree that holds a branch, even where its folder is gone.
    const linked = linkedWorktrees(this).map(({ root, gitDir }) => [root, fileStamp(join(gitDir, 'HEAD'))]);
    return refs && shortDigest(refs, JSON.stringify([heads, linked]));
  });

  /** The full hash of the commit that `ref`, which may come from a handoff, names. */
  commitNamed = (ref: string): Promise<string | null> =>
    this.remember('commit', [ref], () => resolveCommit(this.at, ref));

  /** Those of `names` that it has. Each is `COMMIT^{commit}` or `COMMIT:PATH`. */
  objectsAmong(names: string[]): Promise<Map<string, string>> {
    const commits = names.map((name) => name.replace(/[:^].*/s, ''));
    return this.remember(`objects ${names.join('\0')}`, commits, () => resolveAll(this.at, names));
  }

  /** One for all commits that are asked for together. They may be short, or gone. */
  readonly graphOf = gathered(async (lists: string[][]): Promise<CommitGraph[]> => {
    const graph = await CommitGraph.read(this.at, [...new Set(lists.flat())], this.atRefs);
    this.graphs.push(graph);
    return lists.map(() => graph);
  });

  /** One that was read already and has all of the commit's history down to its floor. */
  graphAround = (commit: string): CommitGraph | undefined =>
    this.graphs.find((graph) => graph.floor && graph.spans(commit));

  /** How `to` stands to `from`. Null if the clone lacks one of them. */
  apart(from: string, to: string): Promise<Apart | null> {
    return this.remember('apart', [from, to], async () => {
      const graph =
        this.graphs.find(({ tips }) => tips.has(from) && tips.has(to)) ?? (await this.graphOf([from, to]));
      const [start, end] = [graph.tips.get(from), graph.tips.get(to)];
      if (!start || !end) return null;
      const distance = graph.apart(start, end);
      const isCutOff = !distance && this.depth !== '' && !(await mergeBase(this.at, start, end));
      return { ...(distance ?? (await countApart(this.at, start, end))), from: start, isCutOff };
    });
  }

  /** With renames. */
  changedBetween = (from: string, to: string): Promise<ChangedPath[]> =>
    this.remember('renames', [from, to], () => changedBetween(this.at, from, to, true));

  private readonly askEdits = gathered((pairs: Pair[]) => editsBetween(this.at, pairs));

  /** What turns one commit into the other. A rename reads as a deletion and a new file. */
  editsBetween = (from: string | null, to: string): Promise<Edit[]> =>
    this.remember('diff', from ? [from, to] : [to], () => this.askEdits([from, to]));
}
