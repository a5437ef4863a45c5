// What a repo's reflogs say of its branches: their renames, their own commits, and where a deleted one ended.
import { join } from 'node:path';
import { DETACHED } from '../../../shared/handoff';
import { once, upsert } from '../../../shared/memo';
import { entriesOf, readSmallText } from '../base/files';
import type { BranchTrace } from '../model/branch';
import { isRepoPath } from './objects';
import { readReflog, type RefMove } from './reflog';
import { branchOf, checkoutsOf, type Checkout, type RepoPlace } from './worktrees';

export const USUAL_DEFAULTS = ['main', 'master', 'trunk'];
/** Where a repo has one, features are merged here, and reach the default branch only with a release. */
export const INTEGRATION_BRANCH = 'develop';

const MAKES_COMMIT = /^(commit|cherry-pick|revert|am)\b|^[^:]*\((pick|continue|squash|fixup|reword)\):/;
const REBASED_ONTO = /: refs\/heads\/\S+ onto ([0-9a-f]+)$/;
const SWITCH = /^checkout: moving from (\S+) to (\S+)$/;
const RENAME = /^Branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/;
const FIRST_BRANCH = /^(commit \(initial\)|clone):/;

/** A rebase that ends on its new base has dropped every commit. */
const makesCommit = ({ message, to }: RefMove): boolean =>
  MAKES_COMMIT.test(message) || (REBASED_ONTO.exec(message)?.[1] ?? to) !== to;

function namesUnder(folder: string, prefix = ''): string[] {
  return entriesOf(folder).flatMap((entry) =>
    entry.isDirectory()
      ? namesUnder(join(folder, entry.name), `${prefix}${entry.name}/`)
      : prefix + entry.name,
  );
}

/** The last that one worktree's HEAD saw of a branch after `since`: leaving it, or merging it. */
function traceIn(moves: RefMove[], branch: string, since: number): (BranchTrace & { at: number })[] {
  const traces: (BranchTrace & { at: number })[] = [];
  let start: string | null | undefined;
  let made: string | null = null;
  const formerNames = new Set<string | undefined>();
  for (const { message } of moves.toReversed()) {
    const [, from, to] = RENAME.exec(message) ?? [];
    if (to && (to === branch || formerNames.has(to))) formerNames.add(from);
  }
  for (const move of moves) {
    const [, left, entered] = SWITCH.exec(move.message) ?? [];
    const earlier = traces.at(-1)?.made ?? null;
    if (move.at >= since && left === branch && entered !== branch)
      traces.push({ tip: move.from, made: made ?? earlier, start: start ?? null, at: move.at });
    else if (move.at >= since && move.message.startsWith(`merge ${branch}: `))
      traces.push({ tip: move.to, made: move.to, start: null, at: move.at });
    // A first switch that moves no commit is, as a rule, the one that made the branch.
    if ((entered === branch || formerNames.has(entered)) && start === undefined)
      start = move.from === move.to ? move.to : null;
    if (left !== entered) made = null;
    else if (makesCommit(move)) made = move.to;
  }
  return traces.slice(-1);
}

/** The branch that a worktree was on at `until`, if it was switched between `since` and then. */
export function branchSwitchedTo(checkout: Checkout, since: number, until: number): string | null {
  const switches = readReflog(join(checkout.gitDir, 'logs', 'HEAD')).flatMap(({ message, at, from }) => {
    const left = SWITCH.exec(message)?.[1];
    return left && at >= since ? { at, left: left === from ? DETACHED : left } : [];
  });
  if (!switches.some(({ at }) => at <= until)) return null;
  // What a switch went to may be a tag or a hash, but what the next one left is always a branch or a commit.
  return switches.find(({ at }) => at > until)?.left ?? branchOf(checkout) ?? DETACHED;
}

/** Reads each log at most once, so make a new one to see what has changed. */
export class BranchLogs {
  private readonly folder: string;
  private readonly moves = new Map<string, RefMove[]>();
  private readonly names = once(() => namesUnder(this.folder));
  private readonly headLogs = once(() =>
    checkoutsOf(this.repo).map(({ gitDir }) => readReflog(join(gitDir, 'logs', 'HEAD'))),
  );

  constructor(private readonly repo: RepoPlace) {
    this.folder = join(repo.key, 'logs', 'refs', 'heads');
  }

  /** The one that origin names, else one with a usual name, else the repo's first. */
  readonly defaultBranch = once((): string | null => {
    const originHead = readSmallText(join(this.repo.key, 'refs', 'remotes', 'origin', 'HEAD')) ?? '';
    return (
      /^ref: refs\/remotes\/origin\/(.+)/.exec(originHead)?.[1] ??
      USUAL_DEFAULTS.find((name) => this.movesOf(name).length > 0) ??
      this.names().find((name) => FIRST_BRANCH.test(this.movesOf(name)[0]?.message ?? '')) ??
      null
    );
  });

  /** Whether many tasks share it, so that it is a base and not one task's own. */
  isShared = (branch: string): boolean =>
    [...USUAL_DEFAULTS, INTEGRATION_BRANCH].includes(branch) || branch === this.defaultBranch();

  /** The name of the branch that was called `branch`, and was at `commit`, at the time `since`. */
  nameNow(branch: string, commit: string | null, since: number): string {
    const moves = this.movesOf(branch);
    const beganAt = moves[0]?.at ?? Infinity;
    // Git's times are whole seconds, so within that second the commit has to tell.
    const wasThere = beganAt < since + 1000 && (!commit || moves.some(({ to }) => to.startsWith(commit)));
    if (beganAt < since || wasThere) return branch;
    const renamesIn = (log: RefMove[]): { from?: string; to: string; at: number }[] =>
      log.flatMap(({ message, at }) => {
        const [, from, to] = (at >= since && RENAME.exec(message)) || [];
        return to ? { from, to, at } : [];
      });
    const heirs = this.names().flatMap((name) =>
      renamesIn(this.movesOf(name)).flatMap(({ from, at }) => (from === branch ? { name, at } : [])),
    );
    if (heirs.length > 0 || moves.length > 0) return heirs.sort((a, b) => a.at - b.at)[0]?.name ?? branch;
    // A deleted branch takes its log along, but the log of HEAD tells of its renames too.
    return renamesIn(this.headLogs().flat()).reduce(
      (name, { from, to }) => (from === name ? to : name),
      branch,
    );
  }

  /** Changes when one of the branches moves, here or on origin as last fetched. */
  stampOf(branches: string[]): string {
    const fetched = join(this.repo.key, 'logs', 'refs', 'remotes', 'origin');
    const tipsOf = (branch: string): unknown[] =>
      [this.folder, fetched].map((folder) => this.movesOf(branch, folder).at(-1)?.to);
    return branches.map((name) => [name, ...tipsOf(name)]).join();
  }

  /** For a branch that exists. */
  trace(branch: string, tip: string): BranchTrace {
    const moves = this.movesOf(branch);
    const source = /^branch: Created from (.+)/.exec(moves[0]?.message ?? '')?.[1];
    // A branch that was made from its namesake on a remote came with commits of its own.
    const isNew = source && !source.endsWith(`/${branch}`) && source !== 'FETCH_HEAD';
    return { tip, made: moves.findLast(makesCommit)?.to ?? null, start: (isNew && moves[0]?.to) || null };
  }

  /** For one that was deleted, and its own log with it. */
  lastTrace(branch: string, since: number): (BranchTrace & { at: number }) | null {
    const traces = this.headLogs().flatMap((moves) => traceIn(moves, branch, since));
    return traces.sort((a, b) => b.at - a.at)[0] ?? null;
  }

  private movesOf(branch: string, folder = this.folder): RefMove[] {
    return upsert(this.moves, `${folder}\0${branch}`, () =>
      isRepoPath(branch) ? readReflog(join(folder, branch)) : [],
    );
  }
}
