// Places a handoff by its recorded commit, where its path leads nowhere. Each repo is asked once for all of them.
import pLimit from 'p-limit';
import { groupBy } from '../../../../shared/memo';
import { sawUntil } from '../../model/baseline';
import { resolveAll } from '../../repo/objects';
import { isIntact, type Checkout } from '../../repo/worktrees';
import { branchAt, type Layouts } from '../layouts';
import type { Findings, Found, Sites } from './own-worktree';

const PARALLEL_REPOS = 4;

const commitName = (commit: string): string => `${commit}^{commit}`;

export class CloneSearch {
  /** By repo and name, whether the repo has that object. */
  private readonly answers = new Map<string, boolean>();

  constructor(private readonly signal: AbortSignal | undefined) {}

  /** A fetch may have brought them. */
  forgetMissing(): void {
    for (const [key, isThere] of this.answers) if (!isThere) this.answers.delete(key);
  }

  /** By commit, one worktree of each clone that holds it. Others than the wanted are asked only about what those hold. */
  async holders(
    commits: string[],
    checkouts: Checkout[],
    isWanted: (checkout: Checkout) => boolean = () => true,
  ): Promise<(commit: string) => string[]> {
    const clones = [...groupBy(checkouts.filter(isIntact), ({ repo }) => repo.key).values()];
    const firstOf = (all: Checkout[][]): Checkout[] => all.flatMap(([first]) => first ?? []);
    const [all, wanted] = [firstOf(clones), firstOf(clones.filter((clone) => clone.some(isWanted)))];
    const names = commits.map(commitName);
    await pLimit(PARALLEL_REPOS).map(wanted, (clone) => this.ask(clone, names));
    const held = names.filter((name) => wanted.some((clone) => this.has(clone, name)));
    await pLimit(PARALLEL_REPOS).map(all, (clone) => this.ask(clone, held));
    return (commit) => all.filter((clone) => this.has(clone, commitName(commit))).map(({ root }) => root);
  }

  async find(
    all: Found[],
    { sites, layouts, checkouts }: { sites: Sites; layouts: Layouts; checkouts: Checkout[] },
    isWanted: (checkout: Checkout) => boolean,
  ): Promise<Map<Found, Findings>> {
    const homeless: [Found, commit: string][] = [];
    const suspects: { found: Found; checkout: Checkout; commit: string; folder: string }[] = [];
    for (const found of all) {
      const { handoff, named } = found;
      const { branch, commit } = handoff.recorded;
      if (!commit || !named) continue;
      const site = sites.byPath(found, sawUntil(handoff));
      const { checkout } = site;
      if (!site.repo) homeless.push([found, commit]);
      // A folder that holds the handoff was found in that checkout, and is part of it.
      const folder = handoff.foundIn !== 'repo' && branch && sites.subfolderOf(site);
      if (!checkout || !folder || !isWanted(checkout)) continue;
      if (branchAt(layouts.of(checkout.repo), checkout) !== branch)
        suspects.push({ found, checkout, commit, folder: `${commit}:${folder}` });
    }

    const holdersOf = await this.holders(
      homeless.map(([, commit]) => commit),
      checkouts,
      isWanted,
    );
    for (const own of groupBy(suspects, ({ checkout }) => checkout.repo.key).values())
      if (own[0])
        await this.ask(
          own[0].checkout,
          own.flatMap(({ commit, folder }) => [commitName(commit), folder]),
        );
    return new Map<Found, Findings>([
      ...homeless.map(([found, commit]) => [found, { clones: holdersOf(commit) }] as const),
      ...suspects.map(({ found, checkout, commit, folder }) => {
        const isLeftover = this.has(checkout, commitName(commit)) && !this.has(checkout, folder);
        return [found, { isLeftover }] as const;
      }),
    ]);
  }

  private has = ({ repo }: Checkout, name: string): boolean =>
    this.answers.get(`${repo.key} ${name}`) ?? false;

  /** A repo that cannot be read holds nothing. */
  private async ask({ root, repo }: Checkout, names: string[]): Promise<void> {
    const unknown = names.filter((name) => !this.answers.has(`${repo.key} ${name}`));
    const found = await resolveAll({ root, signal: this.signal }, unknown).catch(() => new Map());
    for (const name of unknown) this.answers.set(`${repo.key} ${name}`, found.has(name));
  }
}
