// The questions about commits that a repo's branches raise. However many ask at once, each kind takes one process.
import { groupBy, once } from '../../../../shared/memo';
import { gathered } from '../../base/gathered';
import { logEdits, withoutRename, type Edit } from '../../repo/edits';
import type { CommitGraph } from '../../repo/graph';
import { revertsIn } from '../../repo/history';
import { readBlobs } from '../../repo/objects';
import type { Repo } from '../../repo/repo';
import { READ_LIMITS } from '../../work/versions';

export type BaseEdit = Edit & { sha: string };

const MAX_BASE_COMMITS = 10_000;

export class History {
  constructor(
    readonly repo: Repo,
    readonly graph: CommitGraph,
    private readonly baseTips: string[],
  ) {}

  /** By path and oldest first, what the bases' commits did to at least these files. */
  readonly baseEdits = gathered(async (lists: string[][]): Promise<Map<string, BaseEdit[]>[]> => {
    const commits = await logEdits(this.repo.at, {
      tips: this.baseTips,
      except: this.graph.floor ? [this.graph.floor] : [],
      paths: [...new Set(lists.flat())],
      most: MAX_BASE_COMMITS,
    });
    const edits = commits.flatMap(({ sha, edits }) =>
      edits.flatMap(withoutRename).map((edit) => ({ ...edit, sha })),
    );
    const byPath = groupBy(edits, ({ path }) => path);
    return lists.map(() => byPath);
  });

  /** By the old path, the new one of each file that a commit renamed. */
  readonly renamesIn = gathered(async (shas: string[]): Promise<Map<string, string>[]> => {
    const commits = await logEdits(this.repo.at, { tips: shas, isShallow: true, most: shas.length });
    return shas.map((sha) => {
      const edits = commits.find((commit) => commit.sha === sha)?.edits ?? [];
      return new Map(edits.flatMap(({ from, path }) => (from === path ? [] : [[from, path]])));
    });
  });

  readonly blobs = gathered(async (lists: string[][]): Promise<Map<string, Buffer>[]> => {
    const { blobs } = await readBlobs(this.repo.at, lists.flat(), READ_LIMITS);
    return lists.map(() => blobs);
  });

  private readonly reverts = once(() => revertsIn(this.repo.at, this.baseTips, this.graph.floor));

  /** A revert that was itself reverted does not count. */
  async isReverted(commit: string, baseTip: string): Promise<boolean> {
    if (commit === baseTip) return false;
    const revert = (await this.reverts()).get(commit);
    return (
      revert !== undefined && this.graph.holds(baseTip, revert) && !(await this.isReverted(revert, baseTip))
    );
  }
}
