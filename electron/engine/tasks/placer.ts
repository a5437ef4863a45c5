// All that it takes to place the handoffs that were found: what we remember of the repos, and what git must be asked.
import { isDeepStrictEqual } from 'node:util';
import type { Repo } from '../../../shared/handoff';
import type { JsonFile } from '../base/store/json-file';
import type { Settings } from '../base/store/settings';
import { sawUntil } from '../model/baseline';
import type { Handoff } from '../model/handoff';
import type { Checkout } from '../repo/worktrees';
import { arrange, type Arrangement } from './entries';
import type { Entry } from './entry';
import type { Finder } from './find/finder';
import { InheritedSearch } from './inherited';
import { Layouts } from './layouts';
import { CloneSearch } from './locate/clone-search';
import { chosenFolders, Sites, type Findings, type Found } from './locate/own-worktree';
import type { RepoMemory } from './locate/repo-memory';

export class Placer {
  readonly clones: CloneSearch;
  private readonly inherited: InheritedSearch;
  /** As they were when the entries were last arranged. */
  private layouts = new Layouts([]);

  constructor(
    private readonly finder: Finder,
    readonly memory: RepoMemory,
    private readonly settings: JsonFile<Settings>,
    signal: AbortSignal | undefined,
  ) {
    this.clones = new CloneSearch(signal);
    this.inherited = new InheritedSearch(signal);
  }

  /** Has the finder learn the repos that these folders lead or led to, and remembers them. */
  async learnRepos(folders: string[]): Promise<void> {
    const { moves, hidden } = this.settings.value;
    this.memory.reload();
    const chosen = [...new Set(folders)].flatMap((named) => [
      named,
      ...chosenFolders(named, moves).map(({ folder }) => folder),
    ]);
    await this.finder.learnRepos(
      chosen.flatMap((folder) => [folder, ...this.memory.leadsFrom(folder)]),
      hidden,
    );
    await this.memory.learn([...this.finder.checkouts.values()]);
  }

  /** Null where no path leads to it. */
  repoOf(handoff: Handoff): Repo | null {
    return this.sites().byPath({ handoff, named: handoff.folder }, sawUntil(handoff)).repo;
  }

  /** The test for a folder that is part of a repo which is not wanted, and was so whenever a handoff named it. */
  testOfOthers(isWanted: (checkout: Checkout) => boolean): (folder: string) => boolean {
    const sites = this.sites();
    return (folder) => {
      const { checkout } = sites.at(folder);
      return checkout !== null && !isWanted(checkout) && this.memory.pathNow(folder, 0) === null;
    };
  }

  forgetAnswers(): void {
    this.clones.forgetMissing();
    this.inherited.forget();
  }

  /** Asks git, in the wanted repos and for their handoffs, and gives the findings that have changed. */
  async search(
    all: Found[],
    isWanted: (checkout: Checkout) => boolean,
  ): Promise<Map<Found, Findings | undefined>> {
    const checkouts = [...this.finder.checkouts.values()];
    const known = { sites: this.sites(), layouts: new Layouts(checkouts), checkouts };
    const [placed, rewritten] = await Promise.all([
      this.clones.find(all, known, isWanted),
      this.inherited.find(all, known, isWanted),
    ]);
    const findings = all.map(
      (found) => [found, rewritten.has(found) ? { isRewritten: true } : placed.get(found)] as const,
    );
    return new Map(findings.filter(([found, now]) => !isDeepStrictEqual(found.findings, now)));
  }

  arrange(
    found: Found[],
    rest: Pick<Arrangement, 'marks' | 'pins' | 'tips' | 'requestedId'>,
  ): Promise<Map<string, Entry>> {
    const layouts = new Layouts(this.finder.checkouts.values());
    const arranged = arrange(found, { ...rest, settings: this.settings.value, memory: this.memory, layouts });
    return arranged.finally(() => (this.layouts = layouts));
  }

  /** Whether the repo's handoffs may now belong elsewhere, or have been rewritten. It starts no git. */
  isOutdated = (repo: Repo): boolean => this.layouts.hasChanged(repo) || this.inherited.isOutdated(repo);

  private sites = (): Sites => new Sites(this.memory, this.settings.value.moves);
}
