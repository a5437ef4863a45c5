// What a restore or an import would make. Nothing is written here.
import type { Repo } from '../../../shared/handoff';
import type { Checked, Desk } from '../desk/desk';
import { isTrusted } from '../desk/trust';
import type { Start } from '../model/restore';
import { packIn } from '../repo/bundle';
import { resolveCommit } from '../repo/history';
import { openWorktree, type Worktree } from '../repo/worktree';
import { workingCheckoutOf, type Checkout } from '../repo/worktrees';
import type { TaskFile } from './archive';
import { gatherTask } from './gather';
import { parentsOf } from './paths';
import { startsFor } from './start';
import { isCarried, type Contents, type Task, type WorkFile } from './task';

export interface Plan {
  desk: Desk;
  task: Task;
  contents: Contents;
  /** Null for an import. */
  source: Checked | null;
  /** The commits that the repo gains. */
  pack: { bytes: Buffer; commits: number } | null;
  repo: Repo;
  /** One that exists, in which git is run. */
  worktree: Worktree;
  /** Those that the repo's own config names, while it is not trusted. */
  barredFilters: string[];
  starts: [Start] | [Start, Start];
}

async function planIn(
  desk: Desk,
  { repo }: Checkout,
  worktree: Worktree,
  what: Pick<Plan, 'task' | 'contents' | 'source' | 'pack'>,
): Promise<Plan> {
  const { ownPrograms, ownFilters } = worktree.config;
  const known = [...desk.catalog.finder.checkouts.values()];
  return {
    ...{ desk, repo, worktree, ...what },
    barredFilters: isTrusted(desk.settings.value, worktree, ownPrograms) ? [] : [...new Set(ownFilters)],
    starts: await startsFor(what.task, { worktree, repo, known }),
  };
}

export async function planRestore(desk: Desk, source: Checked, signal: AbortSignal): Promise<Plan> {
  const { task, contents, reader, checkout } = await gatherTask(desk, source, signal);
  return planIn(desk, checkout, reader.worktree, { task, contents, source, pack: null });
}

export async function planImport(
  desk: Desk,
  { manifest: task, contents, bundle }: TaskFile,
  checkout: Checkout,
  signal: AbortSignal,
): Promise<Plan> {
  const worktree = await openWorktree((workingCheckoutOf(checkout.repo) ?? checkout).root, signal);
  const bytes = bundle && !(await resolveCommit(worktree, task.commit)) && packIn(bundle);
  const pack = bytes ? { bytes, commits: task.bundle?.commits ?? 0 } : null;
  return planIn(desk, checkout, worktree, { task, contents, source: null, pack });
}

/** At a branch's tip, a file that the newer commits changed stays as they have it. */
export function filesFor({ work }: Task, { tip }: Start): { laid: WorkFile[]; passedOver: WorkFile[] } {
  const changed = new Set(tip?.changed);
  const around = new Set(tip?.changed.flatMap(parentsOf));
  const isChanged = ({ path }: WorkFile): boolean =>
    around.has(path) || [path, ...parentsOf(path)].some((each) => changed.has(each));
  const carried = (work?.files ?? []).filter(isCarried);
  return { laid: carried.filter((file) => !isChanged(file)), passedOver: carried.filter(isChanged) };
}
