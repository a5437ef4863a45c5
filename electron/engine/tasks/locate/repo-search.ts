import { upsert } from '../../../../shared/memo';
import { fileFormatOf } from '../../formats';
import type { KnownRepos } from '../../formats/common/format';
import type { Handoff } from '../../model/handoff';
import { readConfig } from '../../repo/config';
import { resolveCommit } from '../../repo/history';
import { checkoutAround, type Checkout } from '../../repo/worktrees';
import type { Finder } from '../find/finder';
import type { RepoMemory } from './repo-memory';

/** Finds the repo of a handoff that names no folder, by handing its format what we know of the repos. */
export class RepoSearch {
  private readonly remotes = new Map<string, Promise<string[]>>();

  constructor(
    private readonly finder: Finder,
    private readonly memory: RepoMemory,
    private readonly signal: AbortSignal | undefined,
  ) {}

  forgetRemotes(): void {
    this.remotes.clear();
  }

  /** With `isWanted`, the other repos are only asked about a handoff that may belong to a wanted one. */
  async find(handoff: Handoff, isWanted?: (checkout: Checkout) => boolean): Promise<string | null> {
    const search = fileFormatOf(handoff)?.repoSearch;
    if (!search || (isWanted && !(await search.find(handoff, this.known(isWanted))))) return null;
    return search.find(handoff, this.known());
  }

  private known(isWanted: (checkout: Checkout) => boolean = () => true): KnownRepos {
    const { finder, signal } = this;
    return {
      checkouts: [...finder.checkouts.values()].filter(isWanted),
      formerCheckouts: this.memory.formerCheckouts(),
      folders: finder.plainFolders,
      checkoutAround: (folder) => {
        const checkout = checkoutAround(folder);
        return checkout && isWanted(checkout) ? checkout : null;
      },
      remotesOf: (root) =>
        upsert(this.remotes, root, () =>
          readConfig({ root, signal }).then(
            ({ remotes }) => remotes.map(({ url }) => url),
            () => [],
          ),
        ),
      hasCommit: (root, commit) => resolveCommit({ root, signal }, commit).then(Boolean, () => false),
    };
  }
}
