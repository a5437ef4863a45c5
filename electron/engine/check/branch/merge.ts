// Whether a branch's own commits are in a base. A squash or a rebase leaves no ancestry, and shows in the base's
// files, which at some point gained the same changes.
import { pace } from '../../base/pace';
import type { BranchTrace } from '../../model/branch';
import type { Edit, FileVersion } from '../../repo/edits';
import { countsOf, linesOf, VIEWS, type View } from '../../work/lines';
import type { BaseEdit, History } from './history';

/** Of one file in the base, so many versions after the fork are compared line by line. */
const MAX_VERSIONS = 200;
const MAX_RENAMES = 3;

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

/** Each line with the one before it, and the last with the file's end. */
const pairsOf = (lines: string[]): Set<string> =>
  new Set([...lines, ''].map((line, index) => `${lines[index - 1] ?? ''}\n${line}`));

/** The first of the base's `edits` by which it has added and deleted every line that `own` does, in the same places. */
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
  const oldPairs = pairsOf(view(before));
  const newPairs = [...pairsOf(view(after))].filter((pair) => !oldPairs.has(pair));
  // Half will do, since the base may have its own new lines on one side of ours.
  const isInPlace = (pairs: Set<string>): boolean =>
    newPairs.filter((pair) => pairs.has(pair)).length * 2 >= newPairs.length;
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
    if (earlier.some(hasGained) && isInPlace(pairsOf(view(text)))) return edits[index - 1];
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
async function commitWithEdits(
  own: Edit[],
  fork: string,
  baseTip: string,
  history: History,
): Promise<string | null> {
  const { graph } = history;
  const line = graph.mainLine(baseTip).filter((sha) => !graph.holds(fork, sha));
  if (line.length === 0) return null;
  const onLine = new Set(line);
  const editsOf = async (path: string): Promise<BaseEdit[]> =>
    ((await history.baseEdits([path])).get(path) ?? []).filter(({ sha }) => onLine.has(sha));
  const files = await Promise.all(own.map(async (edit) => ({ edit, inBase: await editsOf(edit.path) })));
  if (files.some(({ inBase }) => inBase.length === 0)) return null;

  // A merge carries the branch's edits over to a file that the base has renamed.
  const match = async (edit: Edit, inBase: BaseEdit[], renames = 0): Promise<BaseEdit | undefined> => {
    const [found, last] = [await matchFile(edit, inBase, history), inBase.at(-1)];
    if (found || !last || last.after || renames >= MAX_RENAMES) return found;
    const path = (await history.renamesIn(last.sha)).get(last.path);
    const [first, ...later] = path ? await editsOf(path) : [];
    return (
      first && match(edit, [...inBase.slice(0, -1), { ...first, before: last.before }, ...later], renames + 1)
    );
  };
  const matches = await Promise.all(files.map(({ edit, inBase }) => match(edit, inBase)));
  const commits = new Set(matches.map((found) => found?.sha));
  return commits.has(undefined) ? null : (line.find((sha) => commits.has(sha)) ?? null);
}

export interface BaseTip {
  name: string;
  /** With its remote, where this is its tip as fetched. */
  ref: string;
  tip: string;
}

/** `nothing` says that the branch is not known to have given the base anything, or to have anything left. */
type Landing = 'merged' | 'unmerged' | 'nothing';

interface MergeQuestion {
  trace: BranchTrace;
  /** The handoff's commit, for a branch that was reset to its base after a squash and keeps no log. */
  recorded: string | null;
  isHandoffPath: (repoPath: string) => boolean;
}

async function landingOfCommit(
  commit: string,
  { trace: { made, start }, isHandoffPath }: MergeQuestion,
  baseTip: string,
  history: History,
): Promise<Landing> {
  const { graph } = history;
  if (commit === start) return 'nothing';
  let entry: string | null;
  if (graph.holds(baseTip, commit)) {
    entry = graph.entryOf(baseTip, commit);
    // A branch with no commit of its own lies on the base's line too, just as one that was fast-forwarded does.
    if (entry === commit && commit !== made) return 'nothing';
  } else {
    const fork = graph.fork(baseTip, commit);
    if (!fork) return 'unmerged';
    const own = (await history.repo.editsBetween(fork, commit)).filter(({ path }) => !isHandoffPath(path));
    if (own.length === 0) return 'nothing';
    entry = await commitWithEdits(own, fork, baseTip, history);
  }
  return entry && !(await history.isReverted(entry, baseTip)) ? 'merged' : 'unmerged';
}

/** A branch that has caught up with its base since has nothing at its tip, so its earlier commits are asked too. */
export async function landingIn(
  { tip }: BaseTip,
  question: MergeQuestion,
  history: History,
): Promise<Landing> {
  const { trace, recorded } = question;
  for (const commit of new Set([trace.tip, trace.made ?? recorded ?? trace.tip])) {
    const landing = await landingOfCommit(commit, question, tip, history);
    if (landing !== 'nothing') return landing;
  }
  return 'nothing';
}
