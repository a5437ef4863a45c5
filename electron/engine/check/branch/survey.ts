// One look at a repo's branches, shared by all its worktrees and handoffs.
import { once, upsert } from '../../../../shared/memo';
import { gathered } from '../../base/gathered';
import { BranchLogs } from '../../repo/branch-logs';
import type { GitTarget } from '../../repo/git/limit';
import { listRefs } from '../../repo/refs';
import { shallowCommits, type RepoPlace } from '../../repo/worktrees';
import type { TipMemory } from '../../tasks/tip-memory';
import { answerAll, type BranchAnswer } from './answers';
import { TipReader, type BranchQuestion, type Tips } from './tips';

export interface BranchFacts extends BranchAnswer {
  /** Null for a branch that is gone. */
  tip: string | null;
  isOnlyOnRemote: boolean;
  /** The worktree that git has on record for it. Its folder may be gone. */
  worktree: string | null;
}

export interface SurveyOptions {
  at: GitTarget;
  repo: RepoPlace;
  memory: TipMemory;
  isHandoffPath: (repoPath: string) => boolean;
  /** Those of all the repo's handoffs. Their branches' tips are remembered. */
  expected: () => BranchQuestion[];
  /** Whether they are likely to be asked, and are best answered together. */
  answersAhead: boolean;
}

export class BranchSurvey {
  readonly beganAt = performance.now();
  readonly logs: BranchLogs;
  private readonly answers = new Map<string, Promise<BranchAnswer>>();
  private readonly earlier: Map<string, Promise<BranchAnswer>>;
  /** Deepening a shallow clone changes what its commits lead to. */
  private readonly depth: string;

  /** Of `last`'s answers, those that are asked for again are kept. */
  constructor(
    private readonly options: SurveyOptions,
    last?: BranchSurvey,
  ) {
    this.logs = new BranchLogs(options.repo);
    this.depth = shallowCommits(options.repo.key);
    this.earlier = new Map(
      last?.depth === this.depth ? (last.answers.size > 0 ? last.answers : last.earlier) : [],
    );
  }

  async factsOf(question: BranchQuestion): Promise<BranchFacts> {
    const reader = await this.start();
    const own = reader.refs.get(`refs/heads/${question.branch}`);
    const tips = this.tipsOf(question, reader);
    const answer = await this.answer(tips);
    return {
      ...answer,
      tip: tips.tip,
      isOnlyOnRemote: !own && tips.tip !== null,
      worktree: own?.worktree || null,
    };
  }

  private readonly start = once(async (): Promise<TipReader> => {
    const { at, memory, expected, answersAhead } = this.options;
    const reader = new TipReader(await listRefs(at, ['refs/heads', 'refs/remotes']), this.logs, memory);
    const allTips = expected().map((question) => this.tipsOf(question, reader));
    for (const tips of answersAhead ? allTips : []) this.answer(tips).catch(() => undefined);
    return reader;
  });

  private readonly ask = gathered((all: Tips[]) =>
    answerAll(this.options.at, all, this.options.isHandoffPath),
  );

  private tipsOf(question: BranchQuestion, reader: TipReader): Tips {
    const tips = reader.read(question);
    const isHere = reader.refs.has(`refs/heads/${question.branch}`);
    if (isHere && tips.trace) this.options.memory.note(question, tips.trace);
    return tips;
  }

  private answer(tips: Tips): Promise<BranchAnswer> {
    const key = JSON.stringify(tips);
    return upsert(this.answers, key, async () => {
      const known = await this.earlier.get(key)?.catch(() => undefined);
      // A commit that was missing may have been fetched since.
      return known && (known.recorded || !tips.recorded) ? known : this.ask(tips);
    });
  }
}
