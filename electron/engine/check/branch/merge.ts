// Whether a branch's own commits are in a base.
import type { BranchTrace } from '../../model/branch';
import { commitWithEdits } from './contents';
import type { History } from './history';

export interface BaseTip {
  name: string;
  tip: string;
}

/** `nothing` says that the branch is not known to have given the base anything, or to have anything left. */
export type Landing = 'merged' | 'unmerged' | 'nothing';

export interface MergeQuestion {
  trace: BranchTrace;
  /** The handoff's commit, for a branch that was reset to its base after a squash and keeps no log. */
  recorded: string | null;
  isHandoffPath: (repoPath: string) => boolean;
}

async function landingOfCommit(
  commit: string,
  { trace: { made, start }, isHandoffPath }: MergeQuestion,
  baseTip: string,
  history: History,
): Promise<Landing> {
  const { graph } = history;
  if (commit === start) return 'nothing';
  let entry: string | null;
  if (graph.holds(baseTip, commit)) {
    entry = graph.entryOf(baseTip, commit);
    // A branch with no commit of its own lies on the base's line too, just as one that was fast-forwarded does.
    if (entry === commit && commit !== made) return 'nothing';
  } else {
    const fork = graph.fork(baseTip, commit);
    if (!fork) return 'unmerged';
    const own = (await history.editsBetween([fork, commit])).filter(({ path }) => !isHandoffPath(path));
    if (own.length === 0) return 'nothing';
    entry = await commitWithEdits(own, fork, baseTip, history);
  }
  return entry && !(await history.isReverted(entry, baseTip)) ? 'merged' : 'unmerged';
}

/** A branch that has caught up with its base since has nothing at its tip, so its earlier commits are asked too. */
export async function landingIn(
  { tip }: BaseTip,
  question: MergeQuestion,
  history: History,
): Promise<Landing> {
  const { trace, recorded } = question;
  for (const commit of new Set([trace.tip, trace.made ?? recorded ?? trace.tip])) {
    const landing = await landingOfCommit(commit, question, tip, history);
    if (landing !== 'nothing') return landing;
  }
  return 'nothing';
}
