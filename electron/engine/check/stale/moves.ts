// Where files went that are no longer at their paths.
import type { CommitRange } from '../../../../shared/handoff';
import type { Stale } from '../../model/stale';
import { logEdits } from '../../repo/edits';
import type { Content } from '../../repo/objects';
import type { Repo } from '../../repo/repo';
import { countsOf, linesOf, sharedLines, wordLines } from '../../work/lines';
import type { CheckContext } from '../context';
import { contentsAt, contentsThen } from './sides';

const MAX_COMMITS = 500;
const MAX_CANDIDATES = 200;
/** As git counts a rename. */
const MIN_SHARE = 0.5;

/** By each path that a file had, its last. A file that was renamed and later rewritten shows only commit by commit. */
export function renamesIn(
  repo: Repo,
  { from, to }: CommitRange & { from: string },
): Promise<Map<string, string>> {
  return repo.remember('last paths', [from, to], async () => {
    const [commits, overall] = await Promise.all([
      logEdits(repo.at, { tips: [to], except: [from], most: MAX_COMMITS }),
      repo.changedBetween(from, to),
    ]);
    const renames = new Map<string, string>();
    for (const edit of commits.flatMap(({ edits }) => edits).reverse())
      if (edit.from !== edit.path) renames.set(edit.from, renames.get(edit.path) ?? edit.path);
    for (const file of overall) if (file.from) renames.set(file.from, file.path);
    return renames;
  });
}

const linesIn = ({ bytes }: Content): string[] => wordLines(linesOf(bytes) ?? []);

/** Pairs them with the new files that have most of their lines. Git cannot, where one side was never committed. */
export async function lookalikesOf(
  gone: string[],
  added: string[],
  range: Stale['range'],
  context: CheckContext,
): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  if (gone.length === 0 || added.length === 0) return found;
  const [before, after] = await Promise.all([
    contentsThen(range, gone.slice(0, MAX_CANDIDATES), context),
    contentsAt(range.to, added.slice(0, MAX_CANDIDATES), context),
  ]);
  const candidates = [...after].map(([path, content]) => {
    const lines = linesIn(content);
    return { path, length: lines.length, counts: countsOf(lines) };
  });
  for (const [from, content] of before) {
    const lines = linesIn(content);
    const counts = countsOf(lines);
    const [best, second] = candidates
      .map((each) => ({
        ...each,
        share: sharedLines(counts, each.counts) / Math.max(lines.length, each.length, 1),
      }))
      .sort((a, b) => b.share - a.share);
    if (best && best.share >= MIN_SHARE && best.share !== second?.share) found.set(from, best.path);
  }
  return found;
}
