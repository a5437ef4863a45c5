// How the repo's files differ from the handoff's: in the task's own checkout, and on the branches that are ahead of it.
import type { ChangedFile } from '../../../../shared/handoff';
import { withoutReturns } from '../../base/text';
import { listedIn } from '../../model/baseline';
import type { Incoming } from '../../model/branch';
import type { Stale } from '../../model/stale';
import { statusOf, type Edit } from '../../repo/edits';
import { blobId } from '../../repo/objects';
import { editedNow } from '../branch/check';
import { changesInWorktree } from '../changes/against-worktree';
import type { Check } from '../check';
import type { CheckContext } from '../context';
import { lookalikesOf, renamesIn } from './moves';

export interface Difference extends Pick<Stale, 'on' | 'range'> {
  /** By the path that each had, or for a new file has. */
  files: Map<string, ChangedFile>;
  /** By those of `gone` that were moved, where to. */
  movesOf(gone: string[]): Promise<Map<string, string>>;
}

export type Range = { from: string; to: string };

const byOldPath = (files: ChangedFile[]): Difference['files'] =>
  new Map(files.map((file) => [file.from ?? file.path, file]));

/** From the commit that the handoff's paths belong to, to the task's present one. */
export async function rangeSince(
  { baseline, drift }: Check,
  { reader }: CheckContext,
): Promise<Range | null> {
  const { accepted, commit, branchWork } = baseline;
  // What the user has accepted is no drift, but the handoff still names the old paths.
  const from =
    accepted && commit
      ? await reader.repo.commitNamed(commit)
      : branchWork && branchWork.stage !== 'planned'
        ? drift.range?.to
        : drift.range?.from;
  const to = drift.now?.commit;
  return from && to ? { from, to } : null;
}

/** Uncommitted work that is stashed, elsewhere or lost. That is told as its fate, and not as a change. */
function absentWork({ work, removals }: Check): Set<string> {
  const away = work?.files.filter(
    ({ holder }) => holder && holder.kind !== 'tree' && holder.kind !== 'commit',
  );
  const lost = removals?.flatMap(({ isAlarm, files }) => (isAlarm ? files : []));
  return new Set([...(away ?? []), ...(lost ?? [])].map(({ path }) => path));
}

/** Committing the handoff's uncommitted work changes nothing in it. */
function changesInCommits(edits: Edit[], { baseline, drift }: Check, context: CheckContext): ChangedFile[] {
  const saved = new Map(context.snapshot()?.files.map((file) => [file.path, file]));
  const listed = listedIn(baseline);
  return edits.flatMap((edit): ChangedFile | [] => {
    const { path, after } = edit;
    const file = saved.get(path);
    if (!after || !(file || listed.has(path))) return { path, status: statusOf(edit) };
    const bytes = file && drift.tree !== 'same' && context.store.contents.of(file)?.bytes;
    const isSame =
      !bytes || [bytes, withoutReturns(bytes)].some((each) => blobId(each, after.oid) === after.oid);
    return isSame ? [] : { path, status: 'modified' };
  });
}

async function changesInTree(
  from: string,
  edits: Edit[],
  check: Check,
  context: CheckContext,
): Promise<ChangedFile[]> {
  const {
    drift,
    baseline: { tree },
  } = check;
  const { reader, store, snapshot, isHandoffPath } = context;
  const committed = changesInCommits(edits, check, context);
  if (drift.tree === 'same' || !(await editedNow(drift, context))) return committed;
  const absent = absentWork(check);
  const saved = snapshot()?.files.filter(({ path }) => !absent.has(path));
  const { files } = await changesInWorktree(reader, store, from, saved ?? [], isHandoffPath);
  if (tree.kind !== 'unknown' && (tree.isClean || saved)) return files;
  // An uncommitted edit may be older than the handoff, but a path that leads nowhere is worth telling either way.
  const [byCommits, listed] = [byOldPath(committed), listedIn(check.baseline)];
  return files.filter(
    ({ status, path, from = path }) => byCommits.has(from) || (status !== 'modified' && !listed.has(from)),
  );
}

/** `edits` are those of `range`. */
export async function differenceHere(
  range: Range,
  edits: Edit[],
  check: Check,
  context: CheckContext,
): Promise<Difference> {
  const { drift } = check;
  const { reader } = context;
  const isCheckedOut = !drift.isAway && drift.now?.branch === reader.branch;
  const files =
    isCheckedOut && (edits.length > 0 || drift.tree === 'changed')
      ? await changesInTree(range.from, edits, check, context)
      : changesInCommits(edits, check, context);
  const sides = { from: range.from, to: isCheckedOut ? null : range.to };
  const added = files.filter(({ status }) => status === 'added').map(({ path }) => path);
  return {
    on: null,
    range: sides,
    files: byOldPath(files),
    async movesOf(gone) {
      const renames = added.length > 0 && edits.length > 0 ? await renamesIn(reader.repo, range) : null;
      const moves = gone.flatMap((path): [string, string][] => {
        const to = renames?.get(path);
        return to && added.includes(to) ? [[path, to]] : [];
      });
      const rest = gone.filter((path) => !moves.some(([from]) => from === path));
      const others = added.filter((path) => !moves.some(([, to]) => to === path));
      return new Map([...moves, ...(await lookalikesOf(rest, others, sides, context))]);
    },
  };
}

export function differenceOn({ ref, range, files }: Incoming, { reader }: CheckContext): Difference {
  const changes = byOldPath(files);
  return {
    on: ref,
    range,
    files: changes,
    movesOf: async () =>
      new Map(
        [...(await renamesIn(reader.repo, range))].filter(([, to]) => changes.get(to)?.status === 'added'),
      ),
  };
}
