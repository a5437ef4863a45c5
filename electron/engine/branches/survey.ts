// One look at a repo's branches, shared by all its worktrees and handoffs.
import { once, upsert } from '../../../shared/memo';
import { BranchLogs } from '../git/branch-logs';
import { shallowCommits, type RepoPlace } from '../git/layout';
import type { GitTarget } from '../git/limit';
import { listRefs } from '../git/refs';
import { gathered } from '../system/gathered';
import { answerAll, type BranchAnswer } from './answers';
import type { TipMemory } from './tip-memory';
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
  /** The questions that are likely to be asked, so that they can be answered together. */
  expected: () => BranchQuestion[];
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
    const tips = reader.read(question);
    const answer = await this.answer(question, tips, reader);
    return {
      ...answer,
      tip: tips.tip,
      isOnlyOnRemote: !own && tips.tip !== null,
      worktree: own?.worktree || null,
    };
  }

  private readonly start = once(async (): Promise<TipReader> => {
    const { at, memory, expected } = this.options;
    const reader = new TipReader(await listRefs(at, ['refs/heads', 'refs/remotes']), this.logs, memory);
    for (const question of expected())
      this.answer(question, reader.read(question), reader).catch(() => undefined);
    return reader;
  });

  private readonly ask = gathered((all: Tips[]) =>
    answerAll(this.options.at, all, this.options.isHandoffPath),
  );

  private answer(question: BranchQuestion, tips: Tips, { refs }: TipReader): Promise<BranchAnswer> {
    const own = refs.get(`refs/heads/${question.branch}`);
    if (own && tips.trace) this.options.memory.note(question, tips.trace);
    const key = JSON.stringify(tips);
    return upsert(this.answers, key, async () => {
      const known = await this.earlier.get(key)?.catch(() => undefined);
      // A commit that was missing may have been fetched since.
      return known && (known.recorded || !tips.recorded) ? known : this.ask(tips);
    });
  }
}
