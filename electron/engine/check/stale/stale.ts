// Which of a task's files have gone stale: those that its handoff cites, and those that it changed.
import { isInside, repoRelative } from '../../../common/paths';
import { listedIn } from '../../model/baseline';
import { MAX_STALE_FILES, NOTHING_STALE, type Stale, type Staleness } from '../../model/stale';
import { GitError } from '../../repo/git/errors';
import { listTree } from '../../repo/objects';
import { linesOf } from '../../work/lines';
import { editedNow } from '../branch/check';
import type { Check } from '../check';
import type { CheckContext } from '../context';
import { finishOf } from '../standing';
import { citationsOf, nameOf, resolveCitations, type Cited } from './citations';
import { differenceHere, differenceOn, rangeSince, type Difference, type Range } from './differences';
import { followLines } from './lines';
import { contentsAt, contentsThen } from './sides';

const MAX_FILES_WITH_LINES = 30;

type Finding = Stale & Pick<Cited, 'isInNextStep'> & { citedLines: number[] };

/** Among the files of the commit and the snapshot. */
function citedAt(commit: string, { handoff }: Check, context: CheckContext): Promise<Cited[]> {
  const { reader, whereabouts, isHandoffPath } = context;
  const { root } = reader;
  const snapshot = context.snapshot();
  const named = handoff.folder ?? root;
  const origin = isInside(named, root)
    ? { roots: [root], folder: repoRelative(root, named) }
    : { roots: [root, snapshot?.root ?? whereabouts.relocation?.from ?? named, named], folder: '' };
  const question = `cited ${handoff.revision} ${snapshot?.id} ${JSON.stringify(origin)} ${context.handoffPathsKey}`;
  return reader.repo.remember(question, [commit], async () => {
    const tree = await reader.ask(`tree ${commit}`, () => listTree(reader, commit));
    const files = new Set(tree.map(({ path }) => path));
    for (const { path, kind } of snapshot?.files ?? []) files[kind === 'deleted' ? 'delete' : 'add'](path);
    return resolveCitations(citationsOf(handoff), [...files], origin).filter(
      ({ path }) => !isHandoffPath(path),
    );
  });
}

/** A folder is stale only once all of it has gone. It has moved if its files went together. */
function folderFate(
  { path, contents = [] }: Cited,
  { files }: Difference,
  placeOf: (file: string) => string | null,
): Pick<Stale, 'change' | 'to'> | null {
  const isInIt = (file: string): boolean => file.startsWith(`${path}/`);
  const isGone = (file: string): boolean => ['deleted', 'renamed'].includes(files.get(file)?.status ?? '');
  if (
    !contents.every(isGone) ||
    [...files.values()].some((file) => file.status !== 'deleted' && isInIt(file.path))
  )
    return null;
  const homes = contents.flatMap((file) => {
    const [to, rest] = [placeOf(file), file.slice(path.length)];
    return to ? (to.endsWith(rest) ? to.slice(0, -rest.length) : '') : [];
  });
  const [to] = homes;
  if (to && homes.every((home) => home === to)) return { change: 'moved', to };
  return { change: homes.length > 0 ? 'moved' : 'deleted', to: null };
}

async function staleIn(difference: Difference, cited: Cited[], own: Set<string>): Promise<Finding[]> {
  const { files, on, range } = difference;
  const named = new Set(cited.map(({ path }) => path));
  const subjects: Cited[] = [
    ...cited,
    ...[...files.keys()]
      .filter((path) => own.has(path) && !named.has(path))
      .map((path) => ({ path, spellings: [], lines: [], isInNextStep: false })),
  ];
  const gone = subjects
    .flatMap(({ path, contents = [path] }) => contents)
    .filter((path) => files.get(path)?.status === 'deleted');
  const moves = gone.length > 0 ? await difference.movesOf([...new Set(gone)]) : null;
  const placeOf = (path: string): string | null => {
    const file = files.get(path);
    return file?.from ? file.path : (file?.status === 'deleted' && moves?.get(path)) || null;
  };
  const fileFate = ({ path }: Cited): Pick<Stale, 'change' | 'to'> | null => {
    const [status, to] = [files.get(path)?.status, placeOf(path)];
    // Where the task has no such file yet, a new one is only its work, come back or committed.
    if (!status || (status === 'added' && !on)) return null;
    return { change: to ? 'moved' : status === 'deleted' ? 'deleted' : 'changed', to };
  };
  return subjects.flatMap((subject) => {
    const fate = subject.contents ? folderFate(subject, difference, placeOf) : fileFate(subject);
    const isCited = subject.spellings.length > 0;
    return fate ? { ...subject, ...fate, on, range, isCited, lines: [], citedLines: subject.lines } : [];
  });
}

async function withLines(files: Finding[], range: Stale['range'], context: CheckContext): Promise<Finding[]> {
  const sought = files
    .filter(({ citedLines, change, contents }) => citedLines.length > 0 && change !== 'deleted' && !contents)
    .slice(0, MAX_FILES_WITH_LINES);
  const [before, after] = await Promise.all([
    contentsThen(
      range,
      sought.map(({ path }) => path),
      context,
    ),
    contentsAt(
      range.to,
      sought.map(({ path, to }) => to ?? path),
      context,
    ),
  ]);
  return files.map((file) => {
    const [was, is] = [before.get(file.path), after.get(file.to ?? file.path)].map(
      (content) => content && linesOf(content.bytes),
    );
    return was && is ? { ...file, lines: followLines(file.citedLines, was, is) } : file;
  });
}

/** The next step's first, then the other cited ones. Among those, a path that leads nowhere matters most. */
const rankOf = ({ isInNextStep, isCited, change }: Finding): number =>
  (isInNextStep ? 0 : isCited ? 2 : 4) + Number(change === 'changed');

async function compare(range: Range, check: Check, context: CheckContext): Promise<Staleness> {
  const { drift, baseline, branchFacts, handoff } = check;
  const { reader, isWork } = context;
  const incoming = branchFacts?.incoming ?? [];

  const left = context.snapshot()?.files.map(({ path }) => path) ?? listedIn(baseline);
  const own = new Set([...left, ...(branchFacts?.ownPaths ?? [])].filter(isWork));

  const edits = range.from === range.to ? [] : await reader.repo.editsBetween(range.from, range.to);
  const here = await differenceHere(range, edits, check, context);
  const ahead = incoming.map((each) => ({ ...differenceOn(each, context), ours: each.ours }));

  // Listing the commit's files is the costly part, and most changes have none of the cited names.
  const paths = [
    ...edits.map(({ path }) => path),
    ...[here, ...ahead].flatMap(({ files }) => [...files.keys()]),
  ];
  const needsAll = own.size === 0 && range.from !== range.to;
  const question = `cites ${JSON.stringify([handoff.revision, needsAll, paths])}`;
  const mayMatter = await reader.repo.remember(question, [], () => {
    const names = new Set(citationsOf(handoff).map(nameOf));
    const isNamed = (path: string): boolean => path.split('/').some((name) => names.has(name));
    return Promise.resolve(paths.some(isNamed) || (needsAll && names.size > 0));
  });
  const cited = mayMatter ? await citedAt(range.from, check, context) : [];
  const found = await withLines(await staleIn(here, cited, own), here.range, context);
  const edited = ahead.length > 0 ? ((await editedNow(drift, context)) ?? []).map(({ path }) => path) : [];
  for (const { ours, ...difference } of ahead)
    found.push(...(await staleIn(difference, cited, new Set([...own, ...ours, ...edited].filter(isWork)))));

  const all = new Set([...own, ...cited.flatMap(({ path, contents = [path] }) => contents)]);
  return {
    files: found.sort((a, b) => rankOf(a) - rankOf(b)).slice(0, MAX_STALE_FILES),
    isUntouched: all.size > 0 && !edits.some(({ path }) => all.has(path)),
  };
}

async function stalenessOf(check: Check, context: CheckContext): Promise<Staleness> {
  const { drift, branchFacts, handoff } = check;
  const { reader, handoffPathsKey, whereabouts } = context;
  const range = await rangeSince(check, context);
  const { incoming = [], ownPaths } = branchFacts ?? {};
  const hasMoved = range?.from !== range?.to || drift.tree === 'changed';
  if (!range || (!hasMoved && incoming.length === 0)) return NOTHING_STALE;
  if (!drift.isAway) return compare(range, check, context);
  // No worktree has a part in what is checked out nowhere.
  const { id, listed } = context.snapshot() ?? {};
  const place = [reader.root, handoff.folder, whereabouts.relocation, handoffPathsKey];
  const question = JSON.stringify([handoff.revision, id, listed, drift.tree, incoming, ownPaths, place]);
  return reader.repo.remember(`stale ${question}`, [range.from, range.to], () =>
    compare(range, check, context),
  );
}

/** A failure leaves the verdict standing, and nothing is then said of the files. */
export async function withStaleness(check: Check, context: CheckContext): Promise<Check> {
  const { drift } = check;
  // Half way through a rebase, or on another task's branch, the files say nothing of this one.
  const isComparable =
    !drift.obstacle && !drift.reasons.some(({ kind }) => kind === 'operation' || kind === 'other-branch');
  try {
    return {
      ...check,
      stale: isComparable && !finishOf(check) ? await stalenessOf(check, context) : NOTHING_STALE,
    };
  } catch (error) {
    if (error instanceof GitError) return { ...check, stale: NOTHING_STALE };
    throw error;
  }
}
