// A task that was restored or imported follows the worktree and the branch that were made for it.
import { join } from 'node:path';
import type { Restored } from '../../base/store/states';
import type { Baseline } from '../../model/baseline';
import type { Handoff } from '../../model/handoff';
import type { BranchLogs } from '../../repo/branch-logs';
import type { Layouts } from '../layouts';
import type { TipMemory } from '../tip-memory';
import type { Sites } from './own-worktree';
import { placeOf, withBranchRenamed, type Place } from './whereabouts';

interface Task {
  handoff: Handoff;
  /** As it would be without the restore. */
  baseline: Baseline;
  /** Of its file, where that lies in the repo. */
  repoPath: string | null;
}

interface Knowledge {
  sites: Sites;
  layouts: Layouts;
  tips: TipMemory;
}

/** Also for a branch that has been deleted since. */
function hasGained(baseline: Baseline, { commit, at }: Restored, logs: BranchLogs, tips: TipMemory): boolean {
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
  { handoff, baseline: recorded, repoPath }: Task,
  restored: Restored,
  { sites, layouts, tips }: Knowledge,
): { baseline: Baseline; place: Place } | null {
  const found = { handoff, named: restored.folder };
  const since = Date.parse(restored.at);
  const site = sites.byPath(found, since);
  const logs = site.repo && layouts.of(site.repo).logs;
  const own = { ...recorded, branch: restored.branch, formerBranch: null, subject: restored.subject };
  const { branch, formerBranch } = logs
    ? withBranchRenamed({ ...own, commit: restored.commit, sawUntil: since - 1000 }, logs)
    : own;
  const branchWork = recorded.branchWork && { ...recorded.branchWork, branch: branch ?? restored.branch };
  const baseline = { ...own, branch, formerBranch, branchWork };
  const place = placeOf(found, site, baseline, layouts, true);

  const isImported = restored.importedAs !== null;
  const isGone = place.placement.isWithoutWorktree || !logs;
  if (!isImported && isGone && !(logs && hasGained(baseline, restored, logs, tips))) return null;

  const named = recorded.branchWork?.branch ?? recorded.branch;
  const branches = named && branch && named !== branch ? { recorded: named, own: branch } : null;
  const { checkout, placement } = place;
  return {
    baseline: repoPath && checkout ? { ...baseline, file: join(checkout.root, repoPath) } : baseline,
    place: { ...place, placement: { ...placement, worktrees: [], restoration: { isImported, branches } } },
  };
}
