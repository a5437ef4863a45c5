// What a scope may say of the stored tasks, given how far it has read.
import { dirname } from 'node:path';
import { once } from '../../../../shared/memo';
import { isInside } from '../../../common/paths';
import { realPath } from '../../base/files';
import type { Revision } from '../../model/task';
import { worktreeAt } from '../../repo/worktrees';
import type { Guarded } from '../../work/checkpoints/store';
import type { Entry } from '../entry';
import type { Found } from '../locate/task-folder';
import type { Selection } from '../store/task-store';
import type { Finder } from './finder';
import { codeFolders } from './scan-folders';
import type { ScopeOptions, ScopeReader } from './scope-reader';

export class Coverage {
  private readonly lastRepos = once(() => new Set(this.reader.lastSearch()?.repos));

  constructor(
    private readonly options: ScopeOptions,
    private readonly reader: ScopeReader,
    private readonly finder: Finder,
  ) {}

  readonly wantsGuard = ({ root, repo }: Guarded): boolean => {
    const moved = this.options.memory.pathNow(root, 0);
    return this.reader.isWanted(
      (moved && worktreeAt(moved)) || { root, gitDir: '', repo: { ...repo, name: '' } },
    );
  };

  /** The stored tasks that it needs. Null for all. */
  selection(found: Found[]): Selection | null {
    const { scope, tasks, memory } = this.options;
    if (scope.kind === 'everything' || scope.kind === 'without-git') return null;
    const taskFolders = this.reader.taskFolders();
    const isWanted = (folder: string): boolean => {
      if (this.reader.isInOther(folder)) return false;
      const { repo } = taskFolders.at(memory.pathNow(folder, 0) ?? folder);
      return !repo || this.reader.isWanted({ root: folder, gitDir: '', repo });
    };
    return { files: found.map(({ handoff }) => handoff.id), folders: tasks.folders().filter(isWanted) };
  }

  /** Whether it has read all that could belong to the entry's task. */
  records({ worktree, handoff }: Entry): boolean {
    const { scope } = this.options;
    if (!this.reader.hasScanned || scope.kind === 'without-git') return false;
    return (
      scope.kind === 'everything' ||
      (worktree ? this.reader.isWanted(worktree) : scope.kind === 'file' && scope.path === handoff.path)
    );
  }

  /** Whether it would list the revision's file, were that there. A file that was only ever named to a command stays unlisted. */
  lists({ path, foundIn, repoPath, checkedIn }: Revision): boolean {
    if (!path || (foundIn !== null && foundIn !== 'repo')) return true;
    const { memory, settings } = this.options;
    const folder = checkedIn ?? dirname(path);
    const { repo } = this.reader.taskFolders().at(memory.pathNow(folder, 0) ?? folder);
    // Before the first scan, the last run's repos stand in.
    if (foundIn === 'repo' && repoPath && repo)
      return this.reader.hasScanned
        ? [...this.finder.worktrees.values()].some((each) => each.repo.key === repo.key)
        : this.lastRepos().has(repo.path);
    const places = [
      ...this.reader.addedPaths(),
      ...(foundIn === 'repo' ? [...codeFolders().map(realPath), ...Object.keys(settings.value.moves)] : []),
    ];
    return places.some((place) => isInside(path, place));
  }
}
