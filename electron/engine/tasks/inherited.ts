// A new branch inherits the handoffs that were committed before it. Its copies go stale when theirs are rewritten.
import type { Repo } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import { isInside, repoRelative } from '../../common/paths';
import { BLOB_LIMITS, textDigest, textDigestAt } from '../base/text';
import { formatOf } from '../formats';
import { sawUntil } from '../model/baseline';
import { BranchLogs } from '../repo/branch-logs';
import { logEdits } from '../repo/edits';
import type { GitTarget } from '../repo/git/limit';
import { readBlobs } from '../repo/objects';
import type { Checkout } from '../repo/worktrees';
import { branchAt, type Layouts } from './layouts';
import type { Found, Sites } from './locate/own-worktree';

interface Copy {
  found: Found;
  checkout: Checkout;
  path: string;
  /** The branches that it may have come from. */
  sources: string[];
}

const MAX_COMMITS = 2000;

/** The digests of the texts that these paths once had on the branches, and have there no more. */
async function formerTexts(at: GitTarget, branches: string[], paths: string[]): Promise<Set<string>> {
  const tips = branches.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/origin/${name}`]);
  const commits = await logEdits(at, { tips, paths, most: MAX_COMMITS });
  const former: [path: string, oid: string][] = [];
  for (const [path, edits] of groupBy(
    commits.flatMap(({ edits }) => edits),
    ({ from }) => from,
  )) {
    const last = edits.at(-1)?.after?.oid;
    for (const { before } of paths.includes(path) ? edits : [])
      if (before && before.oid !== last) former.push([path, before.oid]);
  }
  const { blobs } = await readBlobs(
    at,
    former.map(([, oid]) => oid),
    BLOB_LIMITS,
  );
  return new Set(
    former.flatMap(([path, oid]) => {
      const digest = textDigest(blobs.get(oid));
      return digest ? `${path} ${digest}` : [];
    }),
  );
}

export class InheritedSearch {
  /** By repo. */
  private known = new Map<
    string,
    { branches: string[]; stamp: string; paths: string; texts: Promise<Set<string>> }
  >();

  constructor(private readonly signal: AbortSignal | undefined) {}

  forget(): void {
    this.known.clear();
  }

  /** Whether a branch that the repo's copies came from has moved since the last search. */
  isOutdated(repo: Repo): boolean {
    const known = this.known.get(repo.key);
    return known !== undefined && known.stamp !== new BranchLogs(repo).stampOf(known.branches);
  }

  /** Those of `all` that a later commit has rewritten or deleted. */
  async find(
    all: Found[],
    { sites, layouts }: { sites: Sites; layouts: Layouts },
    isWanted: (checkout: Checkout) => boolean,
  ): Promise<Set<Found>> {
    const copies = all.flatMap((found): Copy | [] => {
      const { handoff } = found;
      if (handoff.foundIn !== 'repo' || !handoff.path || formatOf(handoff).traits?.isNeverSuperseded)
        return [];
      const { checkout } = sites.byPath(found, sawUntil(handoff));
      if (!checkout || !isWanted(checkout) || !isInside(handoff.path, checkout.root)) return [];
      const layout = layouts.of(checkout.repo);
      const { logs } = layout;
      const here = branchAt(layout, checkout);
      const { branch, commit } = handoff.recorded;
      const recorded = branch && logs.nameNow(branch, commit, sawUntil(handoff));
      const sources = [recorded ?? [], logs.defaultBranch() ?? []].flat();
      const isOwn = sources.length === 0 || here === sources[0] || (here !== null && logs.isShared(here));
      return isOwn ? [] : { found, checkout, path: repoRelative(checkout.root, handoff.path), sources };
    });

    const earlier = this.known;
    this.known = new Map();
    const rewritten = new Set<Found>();
    const search = async (own: Copy[]): Promise<void> => {
      const [
        {
          checkout: { root, repo },
        },
      ] = own as [Copy];
      const branches = [...new Set(own.flatMap(({ sources }) => sources))];
      const paths = [...new Set(own.map(({ path }) => path))];
      const question = { branches, stamp: new BranchLogs(repo).stampOf(branches), paths: paths.join('\0') };
      const last = earlier.get(repo.key);
      const texts =
        last?.stamp === question.stamp && last.paths === question.paths
          ? last.texts
          : formerTexts({ root, signal: this.signal }, branches, paths).catch(() => new Set<string>());
      this.known.set(repo.key, { ...question, texts });
      const former = await texts;
      for (const { found, path } of former.size > 0 ? own : [])
        if (former.has(`${path} ${textDigestAt(found.handoff.path ?? '')}`)) rewritten.add(found);
    };
    await Promise.all([...groupBy(copies, ({ checkout }) => checkout.repo.key).values()].map(search));
    return rewritten;
  }
}
