// Every place where work can be, in the order in which a find is preferred.
import type { Checkpoint } from '../model/checkpoint';
import type { Holder } from '../model/work';
import { logEdits, scanAddedLines, stagedEdits, type Walk } from '../repo/edits';
import type { WorktreeReader } from '../repo/reader';
import { isUsersRef } from '../repo/refs/list';
import type { Worktree } from '../repo/worktrees';
import type { Examiner } from './examiner';
import type { Lineages } from './lineage';
import { bulkAmong, pathsToKeep } from './own-work';
import { examineEdits, examineFiles, READ_LIMITS, type HeldEdits } from './versions';

export interface Search {
  /** Set where commits alone decide the outcome, which can then be kept. It names the search and those commits. */
  key?: string[];
  /** Returns false if it stopped at a cap. */
  run(examiner: Examiner): Promise<boolean>;
  seeksWords?: boolean;
}

/** Whose work is sought, and from where. */
export interface Subject {
  checkpoint: Checkpoint;
  branch: string | null;
  reader: WorktreeReader;
  /** The root of the work's own worktree, where that is gone and `reader` reads another of its repo. */
  removed: string | null;
  lineages: Lineages;
}

const MAX_COMMITS = 10_000;
const MAX_STASHES = 200;
const MAX_WORKTREES = 50;
const MAX_RECENT_HEADS = 100;

const MAX_WORDED_COMMITS = 50;
const MAX_WORDED_FILES = 500;

const baseOf = ({ commit }: Checkpoint): string[] => (commit ? [commit] : []);
const pathsOf = ({ changes }: Examiner): string[] => changes.map(({ file }) => file.path);

const uncommittedIn = async (reader: WorktreeReader): Promise<string[]> =>
  (await pathsToKeep(reader)).map(({ path }) => path);

/** The sought files first. The other uncommitted ones are read only for what those do not hold. */
function inTree({ reader }: Subject, ignored: string[]): Search[] {
  const search = (isPicked: (examiner: Examiner, path: string) => boolean): Search => ({
    run: async (examiner) => {
      const paths = [...(await uncommittedIn(reader)), ...ignored].filter((path) => isPicked(examiner, path));
      return examineFiles(examiner, { kind: 'tree' }, reader, paths);
    },
  });
  return [search((examiner, path) => examiner.isOwn({ from: path, path })), search(() => true)];
}

/** By name first. Reading every commit's patch, for lines that went to other files, is the second search. */
function inCommits({ reader }: Subject, tips: string[], except: string[], rank: number): Search[] {
  if (tips.every((tip) => except.includes(tip))) return [];
  const walk: Walk = { tips, except, most: MAX_COMMITS };
  const examine = async (examiner: Examiner, oids: Set<string>): Promise<boolean> => {
    const commits = await reader.ask(`edits ${JSON.stringify(walk)}`, () => logEdits(reader, walk));
    const candidates = commits.map(({ sha, edits }, index): HeldEdits => ({
      holder: { kind: 'commit', sha, order: rank * MAX_COMMITS - index },
      edits,
    }));
    return (
      (await examineEdits(examiner, reader, candidates, ({ oid }) => oids.has(oid))) &&
      commits.length < MAX_COMMITS
    );
  };
  const byLines = async (examiner: Examiner): Promise<boolean> => {
    if (!examiner.suspects.seeksLines) return true;
    const oids = new Set<string>();
    const isWhole = await scanAddedLines(reader, walk, READ_LIMITS.totalBytes, (oid, lines) => {
      if (examiner.suspects.withLines(lines).length > 0) oids.add(oid);
    });
    return (oids.size === 0 || (await examine(examiner, oids))) && isWhole;
  };
  const key = [`${rank}`, ...tips, 'except', ...except];
  return [
    { key: ['by name', ...key], run: (examiner) => examine(examiner, new Set()) },
    { key: ['by lines', ...key], run: byLines },
  ];
}

/** For commits that have nothing to do with the work as a rule, of which there can be very many. */
function atSamePaths(
  { reader, checkpoint }: Subject,
  name: string,
  tips: string[],
  holderOf: (sha: string, source: string) => Holder,
): Search[] {
  if (tips.every((tip) => tip === checkpoint.commit)) return [];
  const run = async (examiner: Examiner): Promise<boolean> => {
    const walk = { tips, except: baseOf(checkpoint), paths: pathsOf(examiner), most: MAX_COMMITS };
    const commits = await logEdits(reader, walk);
    const deleted = new Set(
      examiner.changes.flatMap(({ file }) => (file.kind === 'deleted' ? file.path : [])),
    );
    const candidates = commits.map(({ sha, source, edits }) => ({
      holder: holderOf(sha, source),
      // That an old branch lacks a file says nothing of lines that the work deleted from it.
      edits: edits.filter(({ path, after }) => after || deleted.has(path)),
    }));
    return (await examineEdits(examiner, reader, candidates, () => false)) && commits.length < MAX_COMMITS;
  };
  return [{ key: [name, ...tips], run }];
}

async function inStashes({ reader, checkpoint }: Subject): Promise<Search[]> {
  const all = await reader.repo.stashes();
  const stashes = [
    ...reader.repo
      .autostashes()
      .map((sha) => ({ holder: { kind: 'autostash', sha } as const, sides: [[sha]] })),
    ...all.slice(0, MAX_STASHES).map(({ name, sha, staged, untracked }) => ({
      holder: { kind: 'stash', name } as const,
      sides: [untracked ? [sha, untracked] : [sha], [staged]],
    })),
  ];
  const tips = stashes.flatMap(({ sides }) => sides.flat());
  const older = new Set(all.flatMap(({ name, at }) => (at < checkpoint.at ? name : [])));
  const run = async (examiner: Examiner): Promise<boolean> => {
    const commits = await logEdits(reader, { tips, isShallow: true, most: tips.length });
    const edits = new Map(commits.map((commit) => [commit.sha, commit.edits]));
    const candidates = stashes.flatMap(({ holder, sides }) =>
      sides.map((shas) => ({ holder, edits: shas.flatMap((sha) => edits.get(sha) ?? []) })),
    );
    const isLater = (_: unknown, holder: Holder): boolean =>
      holder.kind !== 'stash' || !older.has(holder.name);
    return (await examineEdits(examiner, reader, candidates, isLater)) && all.length <= MAX_STASHES;
  };
  return tips.length > 0
    ? [{ key: ['stashes', ...stashes.map(({ holder }) => holder.kind), ...tips], run }]
    : [];
}

function inIndex({ reader }: Subject): Search {
  return {
    run: async (examiner) => {
      const edits = reader.head ? await stagedEdits(reader, reader.head) : [];
      return examineEdits(examiner, reader, [{ holder: { kind: 'index' }, edits }], () => true);
    },
  };
}

function inWorktree({ reader }: Subject, { root }: Worktree, index: number): Search {
  return {
    run: async (examiner) => {
      if (index >= MAX_WORKTREES) return false;
      const other = root === reader.root ? reader : await reader.openOther(root);
      return examineFiles(examiner, { kind: 'worktree', root }, other, await uncommittedIn(other));
    },
  };
}

/** Lazily, so that work which is still in the tree costs no look at history. */
export async function* searchesFor(subject: Subject, ignored: string[]): AsyncGenerator<Search> {
  const { reader, checkpoint, branch, removed } = subject;
  if (!removed) yield* inTree(subject, ignored);

  const { repo } = reader;
  const { worktrees } = repo;
  const refs = await repo.allRefs();
  const own = [refs.get(`refs/heads/${branch}`)?.sha ?? []].flat();
  const here = [reader.head ?? []].flat();
  const all = [
    ...new Set([
      ...[...refs].flatMap(([name, { sha }]) => (isUsersRef(name) ? sha : [])),
      ...worktrees.flatMap((worktree) => repo.headOf(worktree)?.commit ?? []),
    ]),
  ];
  const base = baseOf(checkpoint);
  const unmoved = [...refs.values()].flatMap(({ sha, at }) => (at < checkpoint.at ? sha : []));
  yield* inCommits(subject, own, base, 1);
  yield* inCommits(subject, here, [...base, ...own], 2);
  yield* inCommits(subject, all, [...new Set([...base, ...own, ...here, ...unmoved])], 3);
  yield* await inStashes(subject);
  if (!removed) yield inIndex(subject);
  const others = worktrees.filter(({ root }) => removed || root !== reader.root);
  yield* others.map((worktree, index) => inWorktree(subject, worktree, index));
  const older = all.filter((tip) => !own.includes(tip) && !here.includes(tip));
  yield* atSamePaths(subject, 'older', older, (sha) => ({ kind: 'commit', sha, order: 4 * MAX_COMMITS }));
}

/** Tools' own refs, and commits that were reset away. A find there is only a hint. */
export async function straySearches(subject: Subject): Promise<Search[]> {
  const { reader } = subject;
  const names = new Map<string, string>();
  for (const [name, { sha }] of await reader.repo.allRefs())
    if (!isUsersRef(name) && !/^refs\/(stash$|notes\/)/.test(name)) names.set(sha, name);
  const recent = reader.repo.logs
    .ofHead(reader)
    .slice(-MAX_RECENT_HEADS)
    .map(({ to }) => to);
  const tips = [...new Set([...names.keys(), ...recent.reverse()])];
  return atSamePaths(subject, `stray ${[...names.values()].join()}`, tips, (sha, source) => ({
    kind: 'stray',
    sha,
    ref: names.get(source) ?? null,
  }));
}

/** For what no search by lines has found: the files that were written or committed next, whatever their names. */
export function searchesByWords({ reader, checkpoint, branch, removed }: Subject): Search[] {
  const tips = [...new Set([branch && reader.repo.tipOf(`refs/heads/${branch}`), reader.head])].flatMap(
    (tip) => tip || [],
  );
  const walk: Walk = { tips, except: baseOf(checkpoint), most: MAX_COMMITS };
  const inFiles = async (examiner: Examiner): Promise<boolean> => {
    const listed = await pathsToKeep(reader);
    const isBulk = bulkAmong(listed);
    const paths = listed.flatMap((each) => (isBulk(each) ? [] : each.path));
    await examineFiles(examiner, { kind: 'tree' }, reader, paths.slice(0, MAX_WORDED_FILES));
    return true;
  };
  const inNextCommits = async (examiner: Examiner): Promise<boolean> => {
    const commits = await reader.ask(`edits ${JSON.stringify(walk)}`, () => logEdits(reader, walk));
    const candidates = commits.slice(0, MAX_WORDED_COMMITS).map(({ sha, edits }, index): HeldEdits => ({
      holder: { kind: 'commit', sha, order: MAX_COMMITS - index },
      edits,
    }));
    let left = MAX_WORDED_FILES;
    await examineEdits(examiner, reader, candidates, () => left-- > 0);
    return true;
  };
  return [
    ...(removed ? [] : [{ run: inFiles, seeksWords: true }]),
    ...(tips.some((tip) => tip !== checkpoint.commit)
      ? [{ key: ['by words', ...tips], run: inNextCommits, seeksWords: true }]
      : []),
  ];
}
