// What a repo's reflogs say of its branches: their renames, their own commits, and where a deleted one ended.
import { join } from 'node:path';
import { once } from '../../../shared/memo';
import type { BranchTrace } from '../model/branch';
import { entriesOf, readSmallText } from '../system/files';
import { checkoutsOf, type RepoPlace } from './layout';
import { isRepoPath } from './objects';
import { readReflog, type RefMove } from './reflog';

export const USUAL_DEFAULTS = ['main', 'master', 'trunk'];

const MAKES_COMMIT = /^(commit|cherry-pick|revert|am)\b|^[^:]*\((pick|continue|squash|fixup|reword)\):/;
const REBASED_ONTO = /: refs\/heads\/\S+ onto ([0-9a-f]+)$/;
const SWITCH = /^checkout: moving from (\S+) to (\S+)$/;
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
  for (const move of moves) {
    const [, left, entered] = SWITCH.exec(move.message) ?? [];
    const earlier = traces.at(-1)?.made ?? null;
    if (move.at >= since && left === branch && entered !== branch)
      traces.push({ tip: move.from, made: made ?? earlier, start: start ?? null, at: move.at });
    else if (move.at >= since && move.message.startsWith(`merge ${branch}: `))
      traces.push({ tip: move.to, made: move.to, start: null, at: move.at });
    // A first switch that moves no commit is, as a rule, the one that made the branch.
    if (entered === branch && start === undefined) start = move.from === move.to ? move.to : null;
    if (left !== entered) made = null;
    else if (makesCommit(move)) made = move.to;
  }
  return traces.slice(-1);
}

/** Lists the branches at most once, so make a new one to see what has changed. */
export class BranchLogs {
  private readonly folder: string;
  private readonly names = once(() => namesUnder(this.folder));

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

  isDefault = (branch: string): boolean => USUAL_DEFAULTS.includes(branch) || branch === this.defaultBranch();

  /** The name of the branch that was called `branch` at the time `since`. */
  nameNow(branch: string, since: number): string {
    const beganAt = this.movesOf(branch)[0]?.at;
    if (beganAt !== undefined && beganAt < since + 1000) return branch;
    const message = `Branch: renamed refs/heads/${branch} to `;
    const renames = this.names().flatMap((name) =>
      this.movesOf(name).flatMap((move) =>
        move.at >= since && move.message.startsWith(message) ? { name, at: move.at } : [],
      ),
    );
    return renames.sort((a, b) => a.at - b.at)[0]?.name ?? branch;
  }

  /** Where it is here, and on origin as last fetched. */
  tipsOf(branch: string): (string | undefined)[] {
    const fetched = join(this.repo.key, 'logs', 'refs', 'remotes', 'origin');
    return [this.folder, fetched].map((folder) => this.movesOf(branch, folder).at(-1)?.to);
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
    const traces = checkoutsOf(this.repo).flatMap(({ gitDir }) =>
      traceIn(readReflog(join(gitDir, 'logs', 'HEAD')), branch, since),
    );
    return traces.sort((a, b) => b.at - a.at)[0] ?? null;
  }

  private movesOf(branch: string, folder = this.folder): RefMove[] {
    return isRepoPath(branch) ? readReflog(join(folder, branch)) : [];
  }
}
