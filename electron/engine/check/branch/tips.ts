// From a repo's refs and reflogs to the commits that matter for one task's branch.
import { DETACHED } from '../../../../shared/handoff';
import { once } from '../../../../shared/memo';
import type { Baseline } from '../../model/baseline';
import type { BranchTrace } from '../../model/branch';
import type { Refs } from '../../repo/refs/list';
import { INTEGRATION_BRANCH, type Repo } from '../../repo/repo';
import type { TipMemory } from '../../tasks/tip-memory';
import type { BaseTip } from './merge';

export interface BranchQuestion extends Pick<Baseline, 'commit' | 'baseBranch' | 'sawUntil'> {
  branch: string;
  /** Then the recorded commit is compared with HEAD, and matters here only for a merge. */
  isCheckedOut: boolean;
}

/** All that a branch's facts depend on, so answers can be kept under it. */
export interface Tips {
  /** As the handoff spells it. Null where it is not needed. */
  recorded: string | null;
  /** Null for a branch that is gone. */
  tip: string | null;
  /** The branch of the same name on a remote. */
  pushed: string | null;
  upstream: { name: string; tip: string } | null;
  /** Empty for a branch that is merged into no other. */
  bases: BaseTip[];
  /** Null where only the recorded commit is known. */
  trace: BranchTrace | null;
  /** True for a deleted branch whose end nothing recorded. */
  mayHaveGrown: boolean;
}

const REMOTE_SPACE = 'refs/remotes/';
const MAX_REMOTES = 4;

export class TipReader {
  /** Origin first. */
  private readonly remotes = once((): string[] => {
    const names = [...this.refs.keys()].flatMap((name) => /^refs\/remotes\/([^/]+)\//.exec(name)?.[1] ?? []);
    return [...new Set(names)].sort((a, b) => Number(b === 'origin') - Number(a === 'origin'));
  });

  constructor(
    readonly refs: Refs,
    private readonly repo: Repo,
    private readonly memory: TipMemory,
  ) {}

  read(question: BranchQuestion): Tips {
    const { branch, commit, sawUntil, isCheckedOut } = question;
    const own = this.refs.get(`refs/heads/${branch}`);
    const pushed = this.tipsOnRemotes(branch)[0]?.tip ?? null;
    const tracked = own?.upstream ?? '';
    const upstreamTip = tracked.startsWith(REMOTE_SPACE) && this.refs.get(tracked)?.sha;
    const bases = this.basesOf(question);
    const tips = {
      recorded: isCheckedOut && bases.length === 0 ? null : commit,
      tip: own?.sha ?? pushed,
      pushed,
      upstream: upstreamTip ? { name: tracked.slice(REMOTE_SPACE.length), tip: upstreamTip } : null,
      bases,
    };
    if (bases.length === 0 || branch === DETACHED) return { ...tips, trace: null, mayHaveGrown: !own };
    if (own) return { ...tips, trace: this.repo.logs.trace(branch, own.sha), mayHaveGrown: false };

    const [left, seen] = [this.repo.logs.lastTrace(branch, sawUntil), this.memory.recall(question)];
    const isEndKnown = left !== null && left.at >= (seen?.at ?? 0);
    const last = isEndKnown ? left : seen;
    const trace = last && {
      tip: last.tip,
      made: last.made ?? seen?.made ?? null,
      start: seen ? seen.start : last.start,
    };
    return { ...tips, trace, mayHaveGrown: !isEndKnown };
  }

  private tipIn(space: string, ref: string, name: string): BaseTip | [] {
    const tip = this.refs.get(space + ref)?.sha;
    return tip ? { name, ref, tip } : [];
  }

  private tipsOnRemotes(branch: string): BaseTip[] {
    return this.remotes()
      .flatMap((remote) => this.tipIn(REMOTE_SPACE, `${remote}/${branch}`, branch))
      .slice(0, MAX_REMOTES);
  }

  /** The one that the handoff names, then the usual ones. Each is there locally, as fetched, or both. */
  private basesOf({ branch, baseBranch }: BranchQuestion): BaseTip[] {
    if (this.repo.isShared(branch)) return [];
    const named = this.refs.has(REMOTE_SPACE + baseBranch) ? baseBranch?.replace(/^[^/]+\//, '') : baseBranch;
    return [...new Set([named, this.repo.defaultBranch(), INTEGRATION_BRANCH])].flatMap((name) => {
      if (!name || name === branch) return [];
      const tips = [this.tipIn('refs/heads/', name, name), this.tipsOnRemotes(name)].flat();
      return tips.filter(({ tip }, index) => tips.findIndex((each) => each.tip === tip) === index);
    });
  }
}
