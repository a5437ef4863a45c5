// A task that was restored or imported follows the worktree and the branch that were made for it.
import { join } from 'node:path';
import type { Baseline } from '../../model/baseline';
import type { Handoff } from '../../model/handoff';
import type { Restored } from '../../model/task';
import type { Repo } from '../../repo/repo';
import type { RepoOf } from '../../repo/repos';
import type { TipMemory } from '../tip-memory';
import type { TaskFolders } from './task-folder';
import { locate, withBranchRenamed, type Located } from './whereabouts';

interface Unrestored {
  handoff: Handoff;
  /** As it would be without the restore. */
  baseline: Baseline;
  /** Of its file, where that lies in the repo. */
  repoPath: string | null;
}

interface Knowledge {
  taskFolders: TaskFolders;
  repoOf: RepoOf;
  tips: TipMemory;
}

/** Also for a branch that has been deleted since. */
function hasGained(baseline: Baseline, { commit, at }: Restored, { logs }: Repo, tips: TipMemory): boolean {
  const branch = baseline.branch ?? '';
  const seen = [
    logs.lastTrace(branch, Date.parse(at) - 1000),
    tips.recall(baseline),
    tips.recall({ ...baseline, commit }),
  ];
  return logs.trace(branch, commit).made !== null || seen.some((trace) => trace && trace.tip !== commit);
}

/** Null where the worktree was given up with nothing committed, so that the task is back where it was. */
export function followRestored(
  { handoff, baseline: recorded, repoPath }: Unrestored,
  restored: Restored,
  { taskFolders, repoOf, tips }: Knowledge,
): { baseline: Baseline; located: Located } | null {
  const found = { handoff, named: restored.folder };
  const since = Date.parse(restored.at);
  const taskFolder = taskFolders.byPath(found, since);
  const repo = taskFolder.repo && repoOf(taskFolder.repo);
  const own = { ...recorded, branch: restored.branch, renamedFrom: null, subject: restored.subject };
  const { branch, renamedFrom } = repo
    ? withBranchRenamed({ ...own, commit: restored.commit, sawUntil: since - 1000 }, repo)
    : own;
  const branchWork = recorded.branchWork && { ...recorded.branchWork, branch: branch ?? restored.branch };
  const baseline = { ...own, branch, renamedFrom, branchWork };
  const located = locate(found, taskFolder, baseline, repoOf, true);

  const isImported = restored.importedAs !== null;
  const isGone = located.whereabouts.isWithoutWorktree || !repo;
  if (!isImported && isGone && !(repo && hasGained(baseline, restored, repo, tips))) return null;

  const named = recorded.branchWork?.branch ?? recorded.branch;
  const branches = named && branch && named !== branch ? { recorded: named, own: branch } : null;
  const { worktree, whereabouts } = located;
  return {
    baseline: repoPath && worktree ? { ...baseline, file: join(worktree.root, repoPath) } : baseline,
    located: {
      ...located,
      whereabouts: { ...whereabouts, worktrees: [], restoration: { isImported, branches } },
    },
  };
}
