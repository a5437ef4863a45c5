// What history says of many branches of one repo. It rests on commit hashes alone, so it can be kept.
import type { CommitRange, Remote } from '../../../../shared/handoff';
import type { BranchTrace, Incoming } from '../../model/branch';
import type { CommitGraph } from '../../repo/graph';
import type { PathTest } from '../../repo/objects';
import type { Apart, Repo } from '../../repo/repo';
import { History } from './history';
import { incomingOf } from './incoming';
import { landingIn } from './merge';
import type { Tips } from './tips';

export interface Landed {
  into: string;
  /** False where no commit of the branch is known. Only its uncommitted work, found in the base, can show a merge. */
  isProven: boolean;
  /** The tips of the base and, once that is proven, of the branch. */
  tips: string[];
  /** The branch's own commits. `from` may be on the base, and no ancestor of theirs. */
  range: CommitRange;
}

export interface BranchAnswer {
  /** The recorded commit's full hash. Null if the clone lacks it. */
  recorded: string | null;
  /** How the tip stands to the recorded commit. Null where either is missing. */
  apart: Apart | null;
  remote: Remote | null;
  incoming: Incoming[];
  /** What its own commits had changed by the recorded one. */
  ownPaths: string[];
  landed: Landed | null;
  /** True where the clone no longer has the last commit that we know of it. */
  isPruned: boolean;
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

export const commitsOf = ({ recorded, tip, pushed, upstream, bases, trace }: Tips): string[] =>
  [recorded, tip, pushed, upstream?.tip, trace?.tip, trace?.made, ...bases.map((base) => base.tip)].flatMap(
    (commit) => commit ?? [],
  );

async function remoteOf({ tip, upstream }: Tips, repo: Repo): Promise<Remote | null> {
  if (!tip || !upstream) return null;
  const { ahead = 0, behind = 0 } = (await repo.apart(upstream.tip, tip)) ?? {};
  return { upstream: upstream.name, ahead, behind };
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
  // After a true merge the base holds the tip, so the two part before that merge.
  const line = graph.holds(base.tip, trace.tip) ? graph.mainLine(graph.entryOf(base.tip, trace.tip)) : [];
  const before = line.length === 0 ? base.tip : line[0] === trace.tip ? null : line[1];
  return {
    range: {
      from: before ?? trace.start ?? recorded ?? trace.tip,
      to: trace.tip,
    },
    into: base.name,
    isProven: merged !== undefined,
    tips: holders.map(({ tip }) => tip),
  };
}

export async function answerAll(repo: Repo, asked: Tips[], isHandoffPath: PathTest): Promise<BranchAnswer[]> {
  const graph = await repo.graphOf(asked.flatMap(commitsOf));
  const all = asked.map((tips) => present(tips, (commit) => (commit && graph.tips.get(commit)) || null));
  const history = new History(repo, graph, [
    ...new Set(all.flatMap(({ bases }) => bases.map(({ tip }) => tip))),
  ]);
  return Promise.all(
    all.map(async (tips, index) => {
      const { recorded, tip } = tips;
      const spelled = asked[index]?.recorded;
      const [apart, remote, landed, changes] = await Promise.all([
        spelled && tip ? repo.apart(spelled, tip) : null,
        remoteOf(tips, repo),
        landedOf(tips, history, isHandoffPath),
        incomingOf(tips, history),
      ]);
      const isPruned = !tip && (asked[index]?.trace ? !tips.trace : !recorded);
      return { recorded, apart, remote, landed, ...changes, isPruned };
    }),
  );
}
