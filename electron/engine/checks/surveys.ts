// Lets all worktrees of a repo share one survey of its branches.
import { dirname } from 'node:path';
import type { Repo } from '../../../shared/handoff';
import { upsert } from '../../../shared/memo';
import { BranchSurvey, type SurveyOptions } from '../branches/survey';
import type { TipMemory } from '../branches/tip-memory';
import type { BranchQuestion } from '../branches/tips';
import { isHandoffPath } from '../catalog/locations';
import { checkoutAround } from '../git/layout';
import type { Worktree } from '../git/worktree';
import type { Entry } from '../tasks/entry';
import { branchIn, questionOf } from './branch-check';

export class Surveys {
  private readonly last = new Map<string, BranchSurvey>();

  constructor(
    private readonly memory: TipMemory,
    private readonly entriesOf: (repo: Repo) => Entry[],
  ) {}

  /** One that reads the refs after the time `since`. */
  of(worktree: Worktree, since: number, { answersAhead }: Pick<SurveyOptions, 'answersAhead'>): BranchSurvey {
    const { root, commonDir } = worktree;
    const repo = checkoutAround(root)?.repo ?? { key: commonDir, path: dirname(commonDir), name: '' };
    const last = this.last.get(repo.key);
    if (last && last.beganAt >= since) return last;
    const expected = (): BranchQuestion[] => this.questionsOf(repo);
    const survey = new BranchSurvey(
      { at: worktree, repo, memory: this.memory, isHandoffPath, expected, answersAhead },
      last,
    );
    this.last.set(repo.key, survey);
    return survey;
  }

  /** Stores where the surveys have seen each task's branch. */
  saveTips = (): Promise<void> => this.memory.save();

  forget(): void {
    this.last.clear();
  }

  private questionsOf(repo: Repo): BranchQuestion[] {
    const branches = new Map<string, string>();
    return this.entriesOf(repo).flatMap(({ baseline, placement, checkout }) =>
      checkout
        ? questionOf(
            baseline,
            placement,
            upsert(branches, checkout.root, () => branchIn(checkout)),
          )
        : [],
    );
  }
}
