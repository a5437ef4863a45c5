// What history says of many branches of one repo. It rests on commit hashes alone, so it can be kept.
import type { Remote } from '../../../../shared/handoff';
import type { BranchTrace } from '../../model/branch';
import type { GitTarget } from '../../repo/git/limit';
import { CommitGraph, type Apart } from '../../repo/graph';
import { countApart } from '../../repo/history';
import { FULL_HASH, resolveAll, type PathTest } from '../../repo/objects';
import { History } from './history';
import { landingIn } from './merge';
import type { Tips } from './tips';

export interface Landed {
  into: string;
  /** False where no commit of the branch is known. Only its uncommitted work, found in the base, can show a merge. */
  isProven: boolean;
  /** Whether a commit is the branch's or a base's. */
  holds: (commit: string) => boolean;
}

export interface BranchAnswer {
  /** The recorded commit's full hash. Null if the clone lacks it. */
  recorded: string | null;
  /** How the tip stands to the recorded commit. Null where either is missing, or they share no history. */
  apart: Apart | null;
  remote: (Remote & { theirPaths: string[]; ourPaths: string[] }) | null;
  landed: Landed | null;
  /** What all this was read from. */
  graph: CommitGraph;
}

/** `tips` without the commits that the clone lacks, and with the recorded one by its full hash. */
function present(tips: Tips, full: (commit: string | null) => string | null): Tips {
  const { trace } = tips;
  const tip = full(trace?.tip ?? null);
  return {
    ...tips,
    recorded: full(tips.recorded),
    trace: trace && tip ? { ...trace, tip, made: full(trace.made) } : null,
  };
}

const commitsOf = ({ recorded, tip, pushed, upstream, bases, trace }: Tips): string[] =>
  [recorded, tip, pushed, upstream?.tip, trace?.tip, trace?.made, ...bases.map((base) => base.tip)].flatMap(
    (commit) => commit ?? [],
  );

async function remoteOf(
  { tip, upstream }: Tips,
  history: History,
  at: GitTarget,
): Promise<BranchAnswer['remote']> {
  if (!tip || !upstream) return null;
  const apart = history.graph.apart(upstream.tip, tip) ?? (await countApart(at, upstream.tip, tip));
  const fork = apart.behind > 0 && history.graph.fork(upstream.tip, tip);
  const pathsTo = async (to: string): Promise<string[]> =>
    fork && fork !== to ? (await history.editsBetween([fork, to])).map(({ path }) => path) : [];
  const [theirPaths, ourPaths] = await Promise.all([pathsTo(upstream.tip), pathsTo(tip)]);
  return { upstream: upstream.name, ...apart, theirPaths, ourPaths };
}

/** A pull request is merged as the remote has it, which can be further on than this clone's branch. */
function traceOf({ trace, recorded, pushed }: Tips, graph: CommitGraph): BranchTrace | null {
  const tip = trace?.tip ?? recorded;
  const known = trace ?? { made: null, start: null };
  if (pushed && (!tip || graph.holds(pushed, tip))) return { ...known, tip: pushed };
  return tip ? { ...known, tip } : null;
}

async function landedOf(tips: Tips, history: History, isHandoffPath: PathTest): Promise<Landed | null> {
  const { bases, recorded, mayHaveGrown } = tips;
  const { graph } = history;
  const trace = traceOf(tips, graph);
  if (!trace) return null;
  const landings = await Promise.all(
    bases.map((base) => landingIn(base, { trace, recorded, isHandoffPath }, history)),
  );
  const merged = bases[landings.indexOf('merged')];
  const base = merged ?? (mayHaveGrown ? bases[landings.indexOf('nothing')] : undefined);
  if (!base) return null;
  const holders = [...bases.filter(({ name }) => name === base.name), ...(merged ? [trace] : [])];
  return {
    into: base.name,
    isProven: merged !== undefined,
    holds: (commit) => holders.some(({ tip }) => graph.holds(tip, commit)),
  };
}

/** Refs lead to commits that are there. What a handoff or a log names may be short, or gone. */
async function readGraph(at: GitTarget, asked: Tips[]): Promise<{ all: Tips[]; graph: CommitGraph }> {
  const named = [...new Set(asked.flatMap(commitsOf))];
  const mayBeRecent = named.length > 1 && named.every((commit) => FULL_HASH.test(commit));
  const recent = mayBeRecent && (await CommitGraph.readRecent(at, named));
  if (recent) return { all: asked, graph: recent };

  const atRefs = new Set(asked.flatMap((tips) => commitsOf({ ...tips, recorded: null, trace: null })));
  const found = await resolveAll(
    at,
    named.flatMap((commit) => (atRefs.has(commit) ? [] : `${commit}^{commit}`)),
  );
  const full = (commit: string | null): string | null =>
    commit && atRefs.has(commit) ? commit : (found.get(`${commit}^{commit}`) ?? null);
  const all = asked.map((tips) => present(tips, full));
  return { all, graph: await CommitGraph.read(at, all.flatMap(commitsOf)) };
}

export async function answerAll(
  at: GitTarget,
  asked: Tips[],
  isHandoffPath: PathTest,
): Promise<BranchAnswer[]> {
  const { all, graph } = await readGraph(at, asked);
  const history = new History(at, graph, [
    ...new Set(all.flatMap(({ bases }) => bases.map(({ tip }) => tip))),
  ]);
  return Promise.all(
    all.map(async (tips) => {
      const { recorded, tip } = tips;
      const [remote, landed] = await Promise.all([
        remoteOf(tips, history, at),
        landedOf(tips, history, isHandoffPath),
      ]);
      return { recorded, apart: recorded && tip ? graph.apart(recorded, tip) : null, remote, landed, graph };
    }),
  );
}
