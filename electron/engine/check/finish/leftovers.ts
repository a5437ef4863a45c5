// Whether a task's uncommitted work has all gone in. An untracked file that has nothing to do with it does not count.
import { join, posix } from 'node:path';
import { statOf } from '../../base/files';
import type { CheckpointHeader } from '../../model/checkpoint';
import type { Work } from '../../model/work';
import { editedNow } from '../branch/check';
import type { Check } from '../check';
import type { CheckContext } from '../context';

const MAX_TURNS = 50;

/** Whether one of the last turns of an agent made the file. */
function isAgents(path: string, { reader, store }: CheckContext): boolean {
  const lists = (header: CheckpointHeader | undefined): boolean =>
    store.read(header?.id ?? '')?.files.some((file) => file.path === path) ?? false;
  let header = store.newest(reader.root);
  for (let left = MAX_TURNS; left > 0 && header && lists(header); left--) {
    const before = store.newest(reader.root, header.order);
    if (!lists(before))
      return header.cause === 'turn-end' && before !== undefined && header.branch === reader.ownBranch;
    header = before;
  }
  return false;
}

/** When the task's branch was made or, on a shared one, when the commit was that the handoff starts from. */
function beganAt({ baseline, drift }: Check, { reader: { repo } }: CheckContext): number {
  const branch = baseline.branch ?? drift.now?.branch ?? '';
  const moves = repo.logs.ofBranch(branch);
  const move = repo.isShared(branch)
    ? moves.findLast(({ to }) => baseline.commit && to.startsWith(baseline.commit))
    : moves[0];
  return move?.at ?? 0;
}

/** The handoff names it or was written with it, or an agent has made it since. */
function isTasks(path: string, check: Check, context: CheckContext): boolean {
  const left = context.snapshot()?.files.find((file) => file.path === path);
  const changedAt = statOf(join(context.reader.root, path))?.mtimeMs ?? Infinity;
  if (changedAt < beganAt(check, context) - 1000) return false;
  return (
    left !== undefined || check.handoff.document.includes(posix.basename(path)) || isAgents(path, context)
  );
}

interface Leftovers {
  /** Whether any of the handoff's uncommitted work was found in commits that count. */
  isAnyIn: boolean;
  /** Whether all of it was, but for any that is lost. */
  isWorkIn: boolean;
  /** Whether the worktree has nothing more of the task. */
  isClean: boolean;
}

export async function leftoversOf(
  check: Check,
  work: Work,
  counts: (commit: string) => boolean,
  context: CheckContext,
): Promise<Leftovers> {
  const edited = await editedNow(check.drift, context);
  const unrelated = new Set(
    edited?.flatMap(({ path, isTracked }) => (isTracked || isTasks(path, check, context) ? [] : path)),
  );
  const wentIn = ({ fate, holder }: Pick<Work, 'fate' | 'holder'>): boolean =>
    fate === 'committed' && holder?.kind === 'commit' && counts(holder.sha);
  const known =
    work.files.length > 0
      ? work.files
      : (work.fate === 'in-tree' && context.snapshot()?.files.map(({ path }) => ({ ...work, path }))) || [
          { ...work, path: '' },
        ];
  const parts = known.filter(({ path }) => !unrelated.has(path));
  const hadNone = check.baseline.tree.kind === 'unknown' || work.fate === 'none';
  return {
    isAnyIn: parts.some(wentIn),
    isWorkIn: hadNone || (!work.doubt && parts.every((part) => wentIn(part) || part.fate === 'lost')),
    isClean: edited?.length === unrelated.size,
  };
}
