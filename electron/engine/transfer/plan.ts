// What a restore or an import would make. Nothing is written here.
import { DeskError } from '../../../shared/api/errors';
import { DETACHED } from '../../../shared/handoff';
import { shortSha } from '../../../shared/wording';
import { wslPathOf } from '../../common/system/path-forms';
import type { Checked } from '../check/check';
import type { Desk } from '../desk/desk';
import type { Checkpoint } from '../model/checkpoint';
import type { Start } from '../model/restore';
import { packIn } from '../repo/bundle';
import { resolveCommit } from '../repo/history';
import type { WorktreeReader } from '../repo/reader';
import type { Repo } from '../repo/repo';
import { firstWorktreeOf, type Worktree } from '../repo/worktrees';
import type { TaskFile } from './archive';
import { gatherTask, readWork } from './gather';
import { parentsOf } from './paths';
import { startsFor } from './branch';
import { isCarried, type Contents, type PackedTask, type WorkFile } from './task';

export interface Plan {
  desk: Desk;
  task: PackedTask;
  contents: Contents;
  /** Null for an import, and for a checkpoint. */
  source: Checked | null;
  checkpoint?: Checkpoint;
  /** The commits that the repo gains. */
  pack: { bytes: Buffer; commits: number } | null;
  repo: Repo;
  /** Of a worktree that exists, in which git is run. */
  reader: WorktreeReader;
  /** Those that the repo's own config names, while it is not trusted. */
  barredFilters: string[];
  starts: [Start] | [Start, Start];
}

export const isImport = ({ source, checkpoint }: Plan): boolean => !source && !checkpoint;

async function planIn(
  desk: Desk,
  reader: WorktreeReader,
  what: Pick<Plan, 'task' | 'contents' | 'source' | 'pack' | 'checkpoint'>,
): Promise<Plan> {
  const inWsl = wslPathOf(reader.root);
  // Its share can make no link, and no file that can be run.
  if (inWsl)
    throw new DeskError(
      'bad-input',
      `No worktree can be made in WSL from Windows. Run handoff-desk in ${inWsl.distribution}, or rescue the files.`,
    );
  const { ownPrograms, ownFilters } = reader.config;
  const { repo } = reader;
  return {
    ...what,
    desk,
    repo,
    reader,
    barredFilters: reader.trusts(ownPrograms) ? [] : [...new Set(ownFilters)],
    starts: await startsFor(what.task, repo),
  };
}

export async function planRestore(desk: Desk, source: Checked, signal: AbortSignal): Promise<Plan> {
  const { task, contents, reader } = await gatherTask(desk, source, signal);
  return planIn(desk, reader, { task, contents, source, pack: null });
}

export async function planCheckpoint(
  desk: Desk,
  checkpoint: Checkpoint,
  reader: WorktreeReader,
): Promise<Plan> {
  const contents: Contents = new Map();
  const work = await readWork(checkpoint, desk.store, reader.root, contents);
  if (!work || !(await resolveCommit(reader, work.commit)))
    throw new DeskError(
      'nothing-to-give',
      `${work ? `Its commit, ${shortSha(work.commit)}, is not in this clone` : 'The repo had no commit then'}, so no worktree can be made. Its files can still be rescued.`,
    );
  const task: PackedTask = {
    title: `Checkpoint ${checkpoint.id.slice(0, 8)}`,
    branch: checkpoint.branch === DETACHED ? null : checkpoint.branch,
    work,
    commit: work.commit,
    hasOwnCommits: false,
    subfolder: '',
    answers: [],
    handoff: { place: 'loose', format: '', path: 'none', savedAt: 0, files: [] },
  };
  return planIn(desk, reader, { task, contents, checkpoint, source: null, pack: null });
}

export async function planImport(
  desk: Desk,
  { manifest: task, contents, bundle }: TaskFile,
  worktree: Worktree,
  signal: AbortSignal,
): Promise<Plan> {
  const reader = await desk.checker.reader((firstWorktreeOf(worktree.repo) ?? worktree).root, signal);
  const bytes = bundle && !(await resolveCommit(reader, task.commit)) && packIn(bundle);
  const pack = bytes ? { bytes, commits: task.bundle?.commits ?? 0 } : null;
  return planIn(desk, reader, { task, contents, source: null, pack });
}

/** At a branch's tip, a file that the newer commits changed stays as they have it. */
export function filesFor({ work }: PackedTask, { tip }: Start): { laid: WorkFile[]; passedOver: WorkFile[] } {
  const changed = new Set(tip?.changed);
  const around = new Set(tip?.changed.flatMap(parentsOf));
  const isChanged = ({ path }: WorkFile): boolean =>
    around.has(path) || [path, ...parentsOf(path)].some((each) => changed.has(each));
  const carried = (work?.files ?? []).filter(isCarried);
  return { laid: carried.filter((file) => !isChanged(file)), passedOver: carried.filter(isChanged) };
}
