// A squash or a rebase leaves no ancestry. It shows in the base's files, which at some point gained the same changes.
import type { Edit, FileVersion } from '../git/edits';
import { pace } from '../system/pace';
import { countsOf, linesOf, VIEWS, type View } from '../work/lines';
import type { BaseEdit, History } from './history';

/** Of one file in the base, so many versions after the fork are compared line by line. */
const MAX_VERSIONS = 200;

/** Spacing within a line counts, since a change of it can be all that a branch still has to give. */
const EXACT_VIEWS: View[] = [(lines) => lines.filter((line) => line.trim()), ...VIEWS.slice(1)];

const isSame = (a: FileVersion | null, b: FileVersion | null): boolean =>
  a?.oid === b?.oid && a?.mode === b?.mode;

/** By line, how many more of it `after` has than `before`. */
function lineChanges(before: string[], after: string[]): [line: string, change: number][] {
  const changes = countsOf(after);
  for (const line of before) changes.set(line, (changes.get(line) ?? 0) - 1);
  return [...changes].filter(([, change]) => change !== 0);
}

/** The first of the base's `edits` by which it has added and deleted every line that `own` does. */
async function matchByLines(own: Edit, edits: BaseEdit[], history: History): Promise<BaseEdit | undefined> {
  const versions = [edits[0]?.before ?? null, ...edits.map(({ after }) => after)];
  const blobs = await history.blobs([own.before, own.after, ...versions].flatMap((side) => side?.oid ?? []));
  const textOf = (side: FileVersion | null): string[] | null => {
    const bytes = side ? blobs.get(side.oid) : Buffer.alloc(0);
    return bytes ? linesOf(bytes) : null;
  };
  const [before, after] = [textOf(own.before), textOf(own.after)];
  const view =
    before && after && EXACT_VIEWS.find((each) => lineChanges(each(before), each(after)).length > 0);
  if (!view) return undefined;

  const changes = lineChanges(view(before), view(after));
  const earlier: number[][] = [];
  for (const [index, version] of versions.entries()) {
    await pace();
    const text = textOf(version);
    if (!text) continue;
    const counts = countsOf(view(text));
    const now = changes.map(([line]) => counts.get(line) ?? 0);
    // Any earlier version may be the one from before the merge, since others edit the file too.
    const hasGained = (then: number[]): boolean =>
      changes.every(([, change], line) => ((now[line] ?? 0) - (then[line] ?? 0)) / change >= 1);
    if (earlier.some(hasGained)) return edits[index - 1];
    earlier.push(now);
  }
  return undefined;
}

async function matchFile(own: Edit, edits: BaseEdit[], history: History): Promise<BaseEdit | undefined> {
  const { before, after } = own;
  const exact = edits.find((edit) => isSame(edit.after, after));
  if (exact || !after) return exact;
  if (before?.oid === after.oid) return edits.find((edit) => edit.after?.mode === after.mode);
  return matchByLines(own, edits.slice(0, MAX_VERSIONS), history);
}

/** The commit of the base by which it had all of `own`, the edits of a branch since `fork`. Null if it never did. */
export async function commitWithEdits(
  own: Edit[],
  fork: string,
  baseTip: string,
  history: History,
): Promise<string | null> {
  const { graph } = history;
  const line = graph.mainLine(baseTip).filter((sha) => !graph.holds(fork, sha));
  if (line.length === 0) return null;
  const onLine = new Set(line);
  const byPath = await history.baseEdits(own.map(({ path }) => path));
  const files = own.map((edit) => ({
    edit,
    inBase: (byPath.get(edit.path) ?? []).filter(({ sha }) => onLine.has(sha)),
  }));
  if (files.some(({ inBase }) => inBase.length === 0)) return null;
  const matches = await Promise.all(files.map(({ edit, inBase }) => matchFile(edit, inBase, history)));
  const commits = new Set(matches.map((match) => match?.sha));
  return commits.has(undefined) ? null : (line.find((sha) => commits.has(sha)) ?? null);
}
