// From the folder that a handoff names to its repo and its own worktree, wherever those have gone. The user may
// have chosen where a recorded folder is on this machine, and one such choice may stand for all that lies below it.
import { basename, join } from 'node:path';
import type { RepoId } from '../../../../shared/handoff';
import { upsert } from '../../../../shared/memo';
import { isInside, repoRelative } from '../../../common/paths';
import { isFolder, realPath, realPathOfAny } from '../../base/files';
import type { Settings } from '../../base/store/settings';
import type { Handoff } from '../../model/handoff';
import type { Revision } from '../../model/task';
import type { Relocation, Whereabouts } from '../../model/whereabouts';
import {
  isIntact,
  mayStillExist,
  linkedWorktrees,
  worktreeAround,
  worktreeAt,
  type Worktree,
} from '../../repo/worktrees';
import type { HandoffCopy } from '../../work/checkpoints/handoff-copies';
import type { Kept } from '../store/kept';
import type { RepoMemory } from './repo-memory';

export type Choice = NonNullable<Whereabouts['choice']>;

/** For a path that may come from another system. Null at its top. */
export const parentOf = (path: string): string | null =>
  /^(.*[^\\/])[\\/]+[^\\/]+[\\/]*$/.exec(path)?.[1] ?? null;

/** The folders that the choices make of `origin`, the most exact choice first. */
export function chosenFolders(
  origin: string,
  moves: Settings['moves'],
): { choice: Choice; folder: string }[] {
  const folders = [];
  for (let from: string | null = origin; from; from = parentOf(from)) {
    const to = Object.hasOwn(moves, from) && moves[from];
    if (to)
      folders.push({ choice: { from, to }, folder: join(to, ...origin.slice(from.length).split(/[\\/]/)) });
  }
  return folders;
}

/** What git has said about a handoff that paths alone could not place. */
export interface Findings {
  /** The main worktree of each clone that holds the recorded commit. */
  clones?: string[];
  /** True where the recorded commit has no such folder as the handoff names inside a worktree. */
  isLeftover?: boolean;
  /** True where a later commit rewrote the handoff, on the branch that this copy was inherited from. */
  isRewritten?: boolean;
  /** True where the default branch has this very text, so that it was not written on the branch that is checked out. */
  isInherited?: boolean;
}

export interface Found {
  handoff: Handoff;
  /** The folder that the handoff names, or that its format found for it. */
  named: string | null;
  findings?: Findings;
  /** Set where its file is out of sight. `revision` is the stored one, unless it comes from a `copy`. */
  kept?: Kept;
  revision?: Revision;
  copy?: HandoffCopy & { key: string };
}

export interface TaskFolder {
  folder: string | null;
  /** Null where `folder` is not in a worktree of the task's own. */
  worktree: Worktree | null;
  repo: RepoId | null;
  /** The root of the task's worktree, where that is none any more. */
  removedWorktree: string | null;
  relocation: Relocation | null;
  choice: Choice | null;
}

const NOWHERE: TaskFolder = {
  folder: null,
  worktree: null,
  repo: null,
  removedWorktree: null,
  relocation: null,
  choice: null,
};

export const originOf = ({ handoff, named }: Found): string => named ?? handoff.path ?? handoff.id;

/** A worktree that only a hook has seen is not remembered, but its checkpoints name its repo. */
function withRepoOfGuard(taskFolder: TaskFolder, { guards }: Handoff): TaskFolder {
  if (!guards || taskFolder.worktree?.root === taskFolder.folder || guards.root === guards.repo.path)
    return taskFolder;
  const { root, repo } = guards;
  if (!isFolder(repo.key) || worktreeAt(root) || mayStillExist(repo, root)) return taskFolder;
  return { ...NOWHERE, folder: root, repo: { ...repo, name: basename(repo.path) }, removedWorktree: root };
}

/** Looks at each folder once, so make a new one to see what has changed. */
export class TaskFolders {
  private readonly byFolder = new Map<string, TaskFolder>();

  constructor(
    private readonly memory: RepoMemory,
    private readonly moves: Settings['moves'],
  ) {}

  /** By paths and by what was remembered or chosen. Its repo is null where that is not enough. */
  byPath(found: Found, time: number): TaskFolder {
    const { named } = found;
    const moved = named && this.memory.pathNow(named, time);
    const own = named ? withRepoOfGuard(this.at(moved ?? named), found.handoff) : NOWHERE;
    if (own.worktree && !moved) return own;

    const from = originOf(found);
    const chosen = chosenFolders(from, this.moves);
    for (const { choice, folder } of chosen) {
      const taskFolder = this.at(this.memory.pathNow(folder, Infinity) ?? folder);
      if (taskFolder.worktree || taskFolder.removedWorktree)
        return { ...taskFolder, choice, relocation: { kind: 'chosen', from } };
    }
    const choice = chosen.find((each) => each.choice.from === from)?.choice ?? null;
    const kind = own.removedWorktree ? 'removed' : moved && own.repo && 'moved';
    return { ...own, choice, relocation: kind ? { kind, from } : null };
  }

  /** The same, with what git has found. */
  of(found: Found, time: number): TaskFolder {
    const { named, findings: { clones = [], isLeftover } = {} } = found;
    const taskFolder = this.byPath(found, time);
    if (!named || (taskFolder.repo && !isLeftover)) return taskFolder;
    const path = realPathOfAny(named);
    const around = taskFolder.worktree?.repo ?? this.memory.around(path)?.repo;
    const holders = clones.flatMap((root) => worktreeAt(root)?.repo ?? []);
    // A folder inside a clone that holds the commit was that clone's, whichever others hold it too.
    const outer = isLeftover ? around : holders.find(({ key }) => key === around?.key);
    const repo = outer ?? (holders.length === 1 ? holders[0] : undefined);
    if (!repo) return taskFolder;
    const relocation: Relocation = { kind: outer ? 'removed' : 'by-commit', from: named };
    return { ...taskFolder, worktree: null, repo, removedWorktree: path, relocation };
  }

  /** For a folder below a worktree's root, its path there. It may be what an unseen worktree left behind. */
  subfolderOf({ worktree, folder }: TaskFolder): string | null {
    return (worktree && folder && repoRelative(worktree.root, realPath(folder))) || null;
  }

  /** By that path alone. */
  at(folder: string): TaskFolder {
    return upsert(this.byFolder, folder, () => {
      const worktree = worktreeAround(folder);
      const seen = this.memory.around(folder);
      // Git takes what is left of a removed worktree for a folder of the worktree around it.
      const isLeftover =
        seen?.isLinked && worktree && seen.root !== worktree.root && isInside(seen.root, worktree.root);
      const taskFolder = { ...NOWHERE, folder };
      if (worktree && isIntact(worktree) && !isLeftover)
        return { ...taskFolder, worktree, repo: worktree.repo };
      if (!seen?.isLinked || !isFolder(seen.repo.key)) return taskFolder;

      const { root, repo } = seen;
      const own = worktreeAt(root);
      if (own && isIntact(own)) return taskFolder;
      const needsRepair =
        own && linkedWorktrees(repo).some(({ gitDir }) => basename(gitDir) === basename(own.gitDir));
      return { ...taskFolder, repo, removedWorktree: needsRepair || mayStillExist(repo, root) ? null : root };
    });
  }
}
