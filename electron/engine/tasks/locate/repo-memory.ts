// Which repo each worktree belongs or belonged to, and where a renamed one went.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { RepoId } from '../../../../shared/handoff';
import { groupBy } from '../../../../shared/memo';
import { ancestorsOf } from '../../../common/paths';
import { isFolder, realPathOfAny } from '../../base/files';
import type { JsonFile } from '../../base/store/json-file';
import type { SeenRepos, SeenWorktree } from '../../base/store/repos';
import { afterMoves, type Settings } from '../../base/store/settings';
import type { KnownWorktree } from '../../formats/common/format';
import type { RepoOf } from '../../repo/repos';
import type { Worktree } from '../../repo/worktrees';
import { updateUnlessDrift } from '../unless-drift';
import { besideOldRoot, isLinked, newsOf, type Seen } from './sightings';

interface Remembered {
  root: string;
  gitDir: string;
  /** Under its present name. */
  repo: RepoId;
  isLinked: boolean;
}

type Move = SeenWorktree['formerly'][number] & { to: string };

const MAX_WORKTREES = 10_000;

function withNews(seen: Seen, news: Map<string, SeenWorktree | null>): Seen {
  const next = new Map(seen);
  for (const [root, worktree] of news) {
    next.delete(root);
    if (worktree) next.set(root, worktree);
  }
  for (const root of next.keys()) if (next.size > MAX_WORKTREES && !isFolder(root)) next.delete(root);
  return next;
}

export class RepoMemory {
  private seen: Seen = new Map();
  /** By the root that was left. */
  private moves = new Map<string, Move[]>();

  constructor(
    private readonly file: JsonFile<SeenRepos>,
    private readonly settings: JsonFile<Settings>,
  ) {
    this.adopt(new Map(Object.entries(file.value.checkouts)));
  }

  async learn(worktrees: Worktree[], repoOf: RepoOf): Promise<void> {
    const news = await newsOf(worktrees, this.seen, repoOf);
    if (news.size === 0) return;
    await this.moveChoices(news, worktrees);
    this.adopt(withNews(this.seen, news));
    await updateUnlessDrift(this.file, worktrees, (stored) => ({
      ...stored,
      checkouts: Object.fromEntries(withNews(new Map(Object.entries(stored.checkouts)), news)),
    }));
  }

  /** Takes in what another process has learned. */
  reload(): void {
    if (this.file.reload()) this.adopt(new Map(Object.entries(this.file.value.checkouts)));
  }

  /** Other folders in which the repo that `folder` was part of may be found. */
  leadsFrom(folder: string): string[] {
    const moved = this.pathNow(folder, 0);
    const known = this.around(moved ?? folder);
    if (!known) return [];
    const roots = [...new Set([known.root, known.repo.path])];
    const renamed = roots.flatMap((root) => {
      const seen = this.seen.get(root);
      return seen ? besideOldRoot(root, seen) : [];
    });
    return [...roots, ...renamed];
  }

  /** Where the folder that was at `path` at that time is now, if its worktree has moved since. */
  pathNow(path: string, time: number): string | null {
    if (this.moves.size === 0) return null;
    const real = realPathOfAny(path);
    for (const root of ancestorsOf(real)) {
      // Another clone may have been made there since, and later handoffs mean that one.
      const takenAt = this.seen.get(root)?.bornAt ?? Infinity;
      const move = time < takenAt && this.moves.get(root)?.find(({ to }) => to !== root);
      if (move) return move.to + real.slice(root.length);
    }
    return null;
  }

  /** What a path inside this worktree was when we first saw it. */
  firstPathOf(path: string): string {
    const root = this.moves.size > 0 ? this.around(path)?.root : undefined;
    const first = root && this.seen.get(root)?.formerly[0];
    return first ? first.root + realPathOfAny(path).slice(root.length) : path;
  }

  /** The innermost worktree that was seen at or above `path`. */
  around(path: string): Remembered | null {
    for (const root of ancestorsOf(realPathOfAny(path))) {
      const seen = this.seen.get(root);
      if (seen) return { root, gitDir: seen.gitDir, repo: this.repoNow(seen), isLinked: isLinked(seen) };
    }
    return null;
  }

  /** The keys that the repo had under its former names. */
  oldKeysOf = ({ path }: RepoId): string[] => this.seen.get(path)?.formerly.map(({ key }) => key) ?? [];

  oldWorktrees = (): KnownWorktree[] =>
    [...this.moves.values()].flat().map(({ root, key }) => ({ root, repo: { key } }));

  /** It comes before the move is stored, since until then a hook knows the worktree by its old folder. */
  private async moveChoices(news: Map<string, SeenWorktree | null>, worktrees: Worktree[]): Promise<void> {
    const moved = new Map<string, string>();
    for (const [root, now] of news) {
      const from = now?.formerly.at(-1);
      if (from && !isDeepStrictEqual(now?.formerly, this.seen.get(root)?.formerly))
        moved.set(from.root, root);
    }
    const { settings } = this;
    if (!isDeepStrictEqual(settings.value, afterMoves(settings.value, moved)))
      await updateUnlessDrift(settings, worktrees, (stored) => afterMoves(stored, moved));
  }

  private adopt(seen: Seen): void {
    this.seen = seen;
    const moves = [...seen].flatMap(([to, { formerly }]) => formerly.map((former) => ({ ...former, to })));
    this.moves = groupBy(moves, ({ root }) => root);
  }

  private repoNow(seen: SeenWorktree): RepoId {
    const movedTo = isLinked(seen) ? this.pathNow(seen.repo.path, seen.bornAt) : null;
    const { key, path } = (movedTo && this.seen.get(movedTo)?.repo) || seen.repo;
    return { key, path, name: basename(path) };
  }
}
