// One look at a repo's branches, for all the handoffs of a check.
import { DETACHED } from '../../../../shared/handoff';
import { once, upsert } from '../../../../shared/memo';
import { isHash } from '../../../../shared/wording';
import { gathered } from '../../base/gathered';
import { startOf, type Baseline } from '../../model/baseline';
import type { Whereabouts } from '../../model/whereabouts';
import type { Repo } from '../../repo/repo';
import type { Entry } from '../../tasks/entry';
import type { HandoffPaths } from '../../tasks/find/locations';
import type { TipMemory } from '../../tasks/tip-memory';
import { answerAll, commitsOf, type BranchAnswer } from './answers';
import { TipReader, type BranchQuestion, type Tips } from './tips';

export interface BranchFacts extends BranchAnswer {
  /** Null for a branch that is gone. */
  tip: string | null;
  isOnlyOnRemote: boolean;
  /** True where it is gone, and we or a reflog saw it in this clone. */
  wasDeleted: boolean;
  /** The worktree that git has on record for it. Its folder may be gone. */
  worktree: string | null;
}

/** A handoff that names no branch is about the one that is checked out. */
export function questionOf(
  baseline: Baseline,
  { isWithoutWorktree }: Whereabouts,
  branchHere: string,
): BranchQuestion {
  const { baseBranch, sawUntil, branchWork } = baseline;
  const built = branchWork?.head?.ref;
  const commit = startOf(baseline) ?? (built && isHash(built) ? built : null);
  const branch = branchWork?.branch ?? baseline.branch ?? (isWithoutWorktree ? DETACHED : branchHere);
  const isCheckedOut = branch === DETACHED ? !isWithoutWorktree : branch === branchHere;
  return { branch, commit, baseBranch, sawUntil, isCheckedOut };
}

/** For the entry's own worktree, which may be another than the one that is being checked. */
export const questionsIn = (
  repo: Repo,
  entries: Pick<Entry, 'baseline' | 'whereabouts' | 'worktree'>[],
): BranchQuestion[] =>
  entries.flatMap(({ baseline, whereabouts, worktree }) =>
    worktree ? questionOf(baseline, whereabouts, repo.branchAt(worktree) ?? DETACHED) : [],
  );

export class BranchSurvey {
  private readonly answers = new Map<string, Promise<BranchAnswer>>();

  /** The branches of the `expected` are all answered at the first question, with the same few git calls. */
  constructor(
    private readonly repo: Repo,
    private readonly memory: TipMemory,
    private readonly handoffPaths: HandoffPaths,
    private readonly expected: Entry[],
  ) {}

  async factsOf(question: BranchQuestion): Promise<BranchFacts> {
    const reader = await this.start();
    const own = reader.refs.get(`refs/heads/${question.branch}`);
    const tips = reader.read(question);
    return {
      ...(await this.answer(tips)),
      tip: tips.tip,
      isOnlyOnRemote: !own && tips.tip !== null,
      wasDeleted: tips.tip === null && tips.trace !== null,
      worktree: own?.worktree || null,
    };
  }

  private readonly start = once(async (): Promise<TipReader> => {
    const reader = new TipReader(await this.repo.branches(), this.repo, this.memory);
    for (const question of questionsIn(this.repo, this.expected))
      this.answer(reader.read(question)).catch(() => undefined);
    return reader;
  });

  private readonly ask = gathered((all: Tips[]) => answerAll(this.repo, all, this.handoffPaths.has));

  private answer(tips: Tips): Promise<BranchAnswer> {
    const question = `branch ${JSON.stringify(tips)} ${this.handoffPaths.key}`;
    return upsert(this.answers, question, () =>
      this.repo.remember(question, commitsOf(tips), () => this.ask(tips)),
    );
  }
}
