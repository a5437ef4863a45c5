// What a repo's reflogs say of its branches: their renames, their own commits, and where a deleted one ended.
import { DETACHED } from '../../../../shared/handoff';
import type { BranchTrace } from '../../model/branch';
import type { Worktree, WorktreePaths } from '../worktrees';
import type { RefMove, RefSource } from './source';

const MAKES_COMMIT = /^(commit|cherry-pick|revert|am)\b|^[^:]*\((pick|continue|squash|fixup|reword)\):/;
const REBASED_ONTO = /: refs\/heads\/\S+ onto ([0-9a-f]+)$/;
const SWITCH = /^checkout: moving from (\S+) to (\S+)$/;
const RENAME = /^Branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/;
const FIRST_BRANCH = /^(commit \(initial\)|clone):/;

/** A rebase that ends on its new base has dropped every commit. */
export const makesCommit = ({ message, to }: RefMove): boolean =>
  MAKES_COMMIT.test(message) || (REBASED_ONTO.exec(message)?.[1] ?? to) !== to;

/** The last that one worktree's HEAD saw of a branch after `since`: leaving it, or merging it. */
function traceIn(moves: RefMove[], branch: string, since: number): (BranchTrace & { at: number })[] {
  const traces: (BranchTrace & { at: number })[] = [];
  let start: string | null | undefined;
  let made: string | null = null;
  const oldNames = new Set<string | undefined>();
  for (const { message } of moves.toReversed()) {
    const [, from, to] = RENAME.exec(message) ?? [];
    if (to && (to === branch || oldNames.has(to))) oldNames.add(from);
  }
  for (const move of moves) {
    const [, left, entered] = SWITCH.exec(move.message) ?? [];
    const earlier = traces.at(-1)?.made ?? null;
    if (move.at >= since && left === branch && entered !== branch)
      traces.push({ tip: move.from, made: made ?? earlier, start: start ?? null, at: move.at });
    else if (move.at >= since && move.message.startsWith(`merge ${branch}: `))
      traces.push({ tip: move.to, made: move.to, start: null, at: move.at });
    // A first switch that moves no commit is, as a rule, the one that made the branch.
    if ((entered === branch || oldNames.has(entered)) && start === undefined)
      start = move.from === move.to ? move.to : null;
    if (left !== entered) made = null;
    else if (makesCommit(move)) made = move.to;
  }
  return traces.slice(-1);
}

export class BranchLogs {
  constructor(
    private readonly source: RefSource,
    private readonly worktrees: Worktree[],
  ) {}

  ofHead = (worktree: WorktreePaths): RefMove[] => this.source.headLog(worktree);

  ofBranch = (branch: string): RefMove[] => this.source.branchLog(branch);

  /** The one that the repo was made or cloned with. */
  firstBranch = (): string | undefined =>
    this.source.loggedBranches().find((name) => FIRST_BRANCH.test(this.ofBranch(name)[0]?.message ?? ''));

  /** Of a worktree that was switched between `since` and `until`, its branch then. `now` is its present one. */
  branchSwitchedTo(worktree: Worktree, since: number, until: number, now: string): string | null {
    const switches = this.ofHead(worktree).flatMap(({ message, at, from }) => {
      const left = SWITCH.exec(message)?.[1];
      return left && at >= since ? { at, left: left === from ? DETACHED : left } : [];
    });
    if (!switches.some(({ at }) => at <= until)) return null;
    // What a switch went to may be a tag or a hash, but what the next one left is always a branch or a commit.
    return switches.find(({ at }) => at > until)?.left ?? now;
  }

  /** The worktree's branch at that time. `now` is its present one. A switch within that second counts as earlier. */
  branchAt(worktree: Worktree, time: number, now: string): string {
    const next = this.ofHead(worktree).find(({ message, at }) => at >= time + 1000 && SWITCH.test(message));
    const left = next && SWITCH.exec(next.message)?.[1];
    return !left ? now : left === next.from ? DETACHED : left;
  }

  /** The name of the branch that was called `branch`, and was at `commit`, at the time `since`. */
  nameNow(branch: string, commit: string | null, since: number): string {
    const moves = this.ofBranch(branch);
    const beganAt = moves[0]?.at ?? Infinity;
    // Git's times are whole seconds, so within that second the commit has to tell.
    const wasThere = beganAt < since + 1000 && (!commit || moves.some(({ to }) => to.startsWith(commit)));
    if (beganAt < since || wasThere) return branch;
    const renamesIn = (log: RefMove[]): { from?: string; to: string; at: number }[] =>
      log.flatMap(({ message, at }) => {
        const [, from, to] = (at >= since && RENAME.exec(message)) || [];
        return to ? { from, to, at } : [];
      });
    const heirs = this.source
      .loggedBranches()
      .flatMap((name) =>
        renamesIn(this.ofBranch(name)).flatMap(({ from, at }) => (from === branch ? { name, at } : [])),
      );
    if (heirs.length > 0 || moves.length > 0) return heirs.sort((a, b) => a.at - b.at)[0]?.name ?? branch;
    // A deleted branch takes its log along, but the log of HEAD tells of its renames too.
    return renamesIn(this.worktrees.flatMap(this.ofHead)).reduce(
      (name, { from, to }) => (from === name ? to : name),
      branch,
    );
  }

  /** For a branch that exists. */
  trace(branch: string, tip: string): BranchTrace {
    const moves = this.ofBranch(branch);
    const source = /^branch: Created from (.+)/.exec(moves[0]?.message ?? '')?.[1];
    // A branch that was made from its namesake on a remote came with commits of its own.
    const isNew = source && !source.endsWith(`/${branch}`) && source !== 'FETCH_HEAD';
    return { tip, made: moves.findLast(makesCommit)?.to ?? null, start: (isNew && moves[0]?.to) || null };
  }

  /** For one that was deleted, and its own log with it. */
  lastTrace(branch: string, since: number): (BranchTrace & { at: number }) | null {
    const traces = this.worktrees.flatMap((worktree) => traceIn(this.ofHead(worktree), branch, since));
    return traces.sort((a, b) => b.at - a.at)[0] ?? null;
  }
}
