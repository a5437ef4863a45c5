// Whether a task on a base branch has gone beyond its handoff, and is pushed. Other tasks commit there too.
import { posix } from 'node:path';
import type { CommitRange } from '../../../../shared/handoff';
import { isShipped } from '../../model/drift';
import { logEdits, type Edit } from '../../repo/edits';
import { readBlobs } from '../../repo/objects';
import { patchesIn } from '../../repo/patches';
import { makesCommit } from '../../repo/refs/branch-logs';
import type { Entry } from '../../tasks/entry';
import { topicWords } from '../../tasks/same-task';
import { READ_LIMITS } from '../../work/versions';
import type { Check } from '../check';
import type { CheckContext } from '../context';
import { leftoversOf } from './leftovers';

const MAX_COMMITS = 200;
const MIN_WORD_CHARS = 3;

interface Pushed {
  branch: string;
  upstream: string;
  range: CommitRange;
}

/** What the refs alone say. */
export function pushedRange(
  { baseline, drift, branchFacts, remote }: Check,
  { reader: { repo }, snapshot }: CheckContext,
): Pushed | null {
  const branch = baseline.branch ?? drift.now?.branch;
  const tip = branchFacts?.tip;
  if (!branch || !tip || !drift.range || baseline.branchWork || !repo.isShared(branch)) return null;
  const upstream = remote
    ? remote.ahead === 0 && remote.upstream
    : repo.tipOf(`refs/remotes/origin/${branch}`) === tip && `origin/${branch}`;
  if (!upstream || (drift.head === 'same' && !isShipped(drift))) return null;
  const from = snapshot()?.commit ?? drift.range.from;
  return from && from !== tip ? { branch, upstream, range: { from, to: tip } } : null;
}

const squeezed = (bytes: Buffer | undefined): string | undefined =>
  bytes?.toString('latin1').replace(/\s+/g, '');

/** The commits that were made in this clone and do more than the handoff had done, oldest first. */
async function commitsBeyond(
  { branch, range }: Pushed,
  { baseline, drift }: Check,
  context: CheckContext,
): Promise<{ sha: string; paths: string[] }[]> {
  const { reader, store, isHandoffPath } = context;
  const { repo } = reader;
  const moves = [repo.logs.ofBranch(branch), ...repo.worktrees.map(repo.logs.ofHead)].flat();
  const made = new Set(moves.filter(makesCommit).map(({ to }) => to));
  const all = await repo.remember('edits', [range.from ?? '', range.to], () =>
    logEdits(reader, { tips: [range.to], except: [range.from ?? ''], most: MAX_COMMITS }),
  );
  const own = all
    .map(({ sha, edits }) => ({ sha, edits: edits.filter(({ path }) => !isHandoffPath(path)) }))
    .filter(({ sha, edits }) => made.has(sha) && edits.length > 0);
  const snapshot = context.snapshot();
  const left = new Map(snapshot?.files.map((file) => [file.path, file]));
  const oids = own.flatMap(({ edits }) =>
    edits.flatMap(({ path, after }) => (left.has(path) && after?.oid) || []),
  );
  const { blobs } = await readBlobs(reader, oids, READ_LIMITS);
  const isAsLeft = ({ path, after }: Edit): boolean => {
    const file = left.get(path);
    return (
      file !== undefined &&
      squeezed(store.contents.of(file)?.bytes) === squeezed(after ? blobs.get(after.oid) : undefined)
    );
  };
  // With nothing to compare, the first may be the pause itself.
  const isKnown =
    snapshot || isShipped(drift) || (baseline.tree.kind === 'recorded' && baseline.tree.isClean);
  return own
    .slice(isKnown ? 0 : 1)
    .flatMap(({ sha, edits }) =>
      edits.every(isAsLeft) ? [] : { sha, paths: edits.map(({ path }) => path) },
    );
}

/** By a file of the task, or a word of its title. */
async function isAnyItsOwn(
  commits: { sha: string; paths: string[] }[],
  { range }: Pushed,
  { handoff }: Check,
  context: CheckContext,
): Promise<boolean> {
  const left = new Set(context.snapshot()?.files.map(({ path }) => path));
  const isNamed = (path: string): boolean =>
    left.has(path) || handoff.document.includes(posix.basename(path));
  if (commits.some(({ paths }) => paths.some(isNamed))) return true;
  const title = topicWords(handoff.title).filter((word) => word.length >= MIN_WORD_CHARS);
  const { repo } = context.reader;
  const about = await repo.remember(`about ${title.join()}`, [range.from ?? '', range.to], async () =>
    ((await patchesIn(repo.at, range)) ?? []).flatMap(({ sha, subject, files }) => {
      const words = new Set(
        topicWords([subject, ...[...files.values()].flat().filter((line) => line.startsWith('+'))].join(' ')),
      );
      const found = title.filter((word) => words.has(word)).length;
      return found > 0 && found * 2 >= title.length ? sha : [];
    }),
  );
  return commits.some(({ sha }) => about.includes(sha));
}

export async function pushedOf(
  { mark }: Entry,
  check: Check,
  context: CheckContext,
): Promise<Check['pushed']> {
  const pushed = pushedRange(check, context);
  if (!pushed || !check.work || check.handoff.session) return null;
  const { isWorkIn, isClean } = await leftoversOf(check, check.work, () => true, context);
  const commits = isWorkIn && isClean ? await commitsBeyond(pushed, check, context) : [];
  const isOwn =
    commits.length > 0 &&
    (mark.resumedAt !== undefined || (await isAnyItsOwn(commits, pushed, check, context)));
  return isOwn ? { kind: 'pushed', upstream: pushed.upstream, commits: commits.length } : null;
}
