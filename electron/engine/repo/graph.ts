// The part of history in which some commits differ, read once so that all questions about them need no more git.
import { upsert } from '../../../shared/memo';
import type { GitTarget } from './git/limit';
import { gitLines } from './git/run';
import { batchesOf, FULL_HASH, resolveAll } from './objects';

export interface Distance {
  ahead: number;
  behind: number;
}

const MAX_COMMITS = 20_000;
/** Reading this many costs less than one more git call. */
const RECENT_COMMITS = 300;
const MAX_CACHED_TIPS = 16;

async function commonAncestor(at: GitTarget, [first = '', ...others]: string[]): Promise<string | null> {
  let common: string | undefined = first;
  for (const batch of batchesOf(others))
    if (common)
      [common] = await gitLines(at, ['merge-base', '--octopus', common, ...batch], { accept: [0, 1] });
  return common ?? null;
}

const parentsIn = (lines: string[]): Map<string, string[]> =>
  new Map(lines.map((line) => line.split(' ')).map(([sha = '', ...parents]) => [sha, parents]));

/** Git does this only after it has walked all of history. */
function childrenFirst(parents: Map<string, string[]>): Map<string, string[]> {
  const ordered = new Map<string, string[]>();
  const add = (sha: string): void => {
    const own = parents.get(sha);
    if (!own || ordered.has(sha)) return;
    own.forEach(add);
    ordered.set(sha, own);
  };
  [...parents.keys()].reverse().forEach(add);
  return new Map([...ordered].reverse());
}

/** It answers only about the tips that it was read for, and the commits between them. */
export class CommitGraph {
  private readonly reached = new Map<string, Set<string>>();

  private constructor(
    /** Children before their parents. */
    private readonly parents: Map<string, string[]>,
    /** An ancestor of all tips, and the newest commit that is left out. Null where they share none. */
    readonly floor: string | null,
    /** By each name that it was read for, the commit's full hash. Null for one that the clone lacks. */
    readonly tips: Map<string, string | null> = new Map(),
  ) {}

  /** `names` may be short, or gone. Those in `atRefs` are neither. */
  static async read(at: GitTarget, names: string[], atRefs: ReadonlySet<string>): Promise<CommitGraph> {
    const recent = names.length > 1 && (await CommitGraph.readRecent(at, names));
    if (recent) return recent;
    const found = await resolveAll(
      at,
      names.flatMap((name) => (atRefs.has(name) ? [] : `${name}^{commit}`)),
    );
    const tips = new Map(
      names.map((name) => [name, atRefs.has(name) ? name : (found.get(`${name}^{commit}`) ?? null)]),
    );
    const distinct = [...new Set(tips.values())].filter((tip) => tip !== null);
    const floor = await commonAncestor(at, distinct);
    const args = ['rev-list', '--parents', '--date-order', `-${MAX_COMMITS}`, '--stdin'];
    const input = [`${[...distinct, ...(floor ? [`^${floor}`] : [])].join('\n')}\n`];
    const lines = distinct.length > 1 ? await gitLines(at, args, { input }) : [];
    return new CommitGraph(parentsIn(lines), floor, tips);
  }

  /** The same with one call. Null if one of them is not among the newest commits, or they part before those. */
  static async readRecent(at: GitTarget, names: string[]): Promise<CommitGraph | null> {
    const starts = names.filter((name) => FULL_HASH.test(name));
    if (starts.length === 0) return null;
    const args = ['rev-list', '--parents', `-${RECENT_COMMITS}`, '--ignore-missing', '--stdin'];
    const lines = await gitLines(at, args, { input: [`${starts.join('\n')}\n`] });
    const recent = new CommitGraph(childrenFirst(parentsIn(lines)), null);
    const all = [...recent.parents.keys()];
    const tips = new Map(names.map((name) => [name, all.find((sha) => sha.startsWith(name)) ?? null]));
    const [floor] = [...tips.values()].reduce(
      (common, tip) => common.filter((sha) => tip && recent.holds(tip, sha)),
      all,
    );
    if (!floor) return null;
    const above = [...recent.parents].filter(([sha]) => !recent.holds(floor, sha));
    const isClosed = above.every(([, parents]) => parents.every((sha) => recent.parents.has(sha)));
    return isClosed ? new CommitGraph(new Map(above), floor, tips) : null;
  }

  /** Whether it has all of the commit's history down to the floor. */
  spans = (commit: string): boolean => this.isWhole && (commit === this.floor || this.parents.has(commit));

  private get isWhole(): boolean {
    return this.parents.size < MAX_COMMITS;
  }

  holds = (tip: string, commit: string): boolean =>
    tip === commit || commit === this.floor || this.reach(tip).has(commit);

  /** Their newest common ancestor. Null if there is none, or it lies beyond the cap. */
  fork(a: string, b: string): string | null {
    const [ours, theirs] = [this.reach(a), this.reach(b)];
    for (const sha of this.parents.keys()) if (ours.has(sha) && theirs.has(sha)) return sha;
    return this.isWhole ? this.floor : null;
  }

  /** How `to` stands to `from`. Null where the graph cannot tell. */
  apart(from: string, to: string): Distance | null {
    if (from === to) return { ahead: 0, behind: 0 };
    if (!this.isWhole || !this.fork(from, to)) return null;
    const beyond = (tip: string, other: string): number =>
      [...this.reach(tip)].filter((sha) => !this.reach(other).has(sha)).length;
    return { ahead: beyond(to, from), behind: beyond(from, to) };
  }

  /** `tip` and its first parents, newest first, down to the first that is left out. */
  mainLine(tip: string): string[] {
    const line: string[] = [];
    for (let sha: string | undefined = tip; sha; sha = this.parents.get(sha)?.[0]) line.push(sha);
    return line;
  }

  /** The oldest commit of `tip`'s main line that holds `commit`: itself, or the merge that brought it in. */
  entryOf(tip: string, commit: string): string {
    const heirs = new Set([commit]);
    for (const [sha, parents] of [...this.parents].reverse())
      if (parents.some((parent) => heirs.has(parent))) heirs.add(sha);
    return this.mainLine(tip).findLast((sha) => heirs.has(sha)) ?? commit;
  }

  private reach(tip: string): Set<string> {
    if (this.reached.size > MAX_CACHED_TIPS) this.reached.clear();
    return upsert(this.reached, tip, () => {
      const found = new Set(this.parents.has(tip) ? [tip] : []);
      for (const sha of found)
        for (const parent of this.parents.get(sha) ?? []) if (this.parents.has(parent)) found.add(parent);
      return found;
    });
  }
}

/** For what lies beyond a graph. */
export async function countApart(at: GitTarget, from: string, to: string): Promise<Distance> {
  const [line = ''] = await gitLines(at, ['rev-list', '--left-right', '--count', `${from}...${to}`, '--']);
  const [behind = 0, ahead = 0] = line.split('\t').map(Number);
  return { behind, ahead };
}

export async function mergeBase(at: GitTarget, a: string, b: string): Promise<string | null> {
  return (await gitLines(at, ['merge-base', a, b], { accept: [0, 1] }))[0] ?? null;
}
