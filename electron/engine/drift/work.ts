import type { Drift, Fate, Work } from '../../../shared/handoff';
import { shortSha, someOf } from '../../../shared/wording';
import { CLEAN_FINGERPRINT } from '../git/fingerprint-hash';
import { resolveCommit } from '../git/history';
import type { Handoff } from '../formats/format';
import type { WorktreeReader } from '../git/worktree-reader';
import { followFiles, type FileFate } from './work-files';
import { findInHistory } from './work-proof';

/** The fate that most needs the user's attention speaks for all files. */
const GRAVEST_FIRST: FileFate['fate'][] = ['lost', 'unknown', 'stashed', 'edited', 'in-tree', 'committed'];

const work = (fate: Fate, sentence: string, at: string | null = null): Work => ({ fate, at, sentence });

export const unknownWork = (reason: string): Work => work('unknown', reason);

const IN_TREE = work('in-tree', 'The uncommitted work is still in the tree.');

function summarize(files: FileFate[]): Work {
  const fate = GRAVEST_FIRST.find((candidate) => files.some((file) => file.fate === candidate));
  const affected = files.filter((file) => file.fate === fate);
  const at = affected[0]?.at ?? null;
  const names = someOf(affected.map(({ path }) => path));
  const subject =
    affected.length === files.length ? 'The uncommitted work' : `Part of the uncommitted work (${names})`;
  const commit = files.find((file) => file.fate === 'committed')?.at;
  switch (fate) {
    case 'lost':
      return work(
        fate,
        `Uncommitted work was lost: ${names} ${affected.length === 1 ? 'is' : 'are'} in no later commit and no stash.`,
      );
    case 'stashed':
      return work(fate, `${subject} was stashed as ${at}.`, at);
    case 'edited':
      return work(fate, `The uncommitted work has been edited since: ${names}.`);
    case 'in-tree':
      return commit
        ? work(fate, `${subject} is still in the tree; the rest was committed in ${shortSha(commit)}.`)
        : IN_TREE;
    case 'committed':
      return work(
        fate,
        `The uncommitted files were committed in ${shortSha(at ?? '')}, with later changes.`,
        at,
      );
    default:
      return unknownWork(`${subject} is no longer in the tree as it was, and we cannot tell where it went.`);
  }
}

/** What the verdict alone says about the work, or null if history must be searched. */
export function evidentWork({ recorded }: Handoff, drift: Drift): Work | null {
  if (!recorded.fingerprint) return unknownWork('This handoff records nothing about uncommitted work.');
  if (recorded.fingerprint === CLEAN_FINGERPRINT)
    return work('none', 'The handoff left no uncommitted work.');
  if (drift.tree === 'same') return IN_TREE;
  return drift.tree === 'unknown'
    ? unknownWork('The uncommitted work cannot be followed until the repo can be checked.')
    : null;
}

export async function followWork(handoff: Handoff, drift: Drift, reader: WorktreeReader): Promise<Work> {
  const snapshot = reader.snapshotOf(handoff);
  const hasBase =
    snapshot &&
    (drift.range?.from === snapshot.commit || (await resolveCommit(reader.worktree.root, snapshot.commit)));
  const files = snapshot && hasBase ? await followFiles(snapshot, reader) : null;
  if (files?.length && files.every(({ fate }) => fate === 'in-tree' || fate === 'edited'))
    return summarize(files);

  const found = drift.range?.from ? await findInHistory(handoff, drift.range.from, reader) : null;
  if (found?.fate === 'committed')
    return work('committed', `The uncommitted work was committed in ${shortSha(found.at)}.`, found.at);
  if (found) return work('stashed', `The uncommitted work was stashed as ${found.at}.`, found.at);
  if (files?.length) return summarize(files);
  return unknownWork(
    `The tree has changed and no commit or stash matches the uncommitted work${snapshot ? '' : '; with no snapshot, that is all we can know'}.`,
  );
}
