import { resolveCommit } from '../git/history';
import type { Baseline, KnownTree } from '../model/baseline';
import type { Drift, Work } from '../model/drift';
import type { DriftContext } from './context';
import { followFiles, type FileFate } from './work-files';
import { findInHistory } from './work-proof';

/** The fate that most needs the user's attention speaks for all files. */
const GRAVEST_FIRST: FileFate['fate'][] = ['lost', 'unknown', 'stashed', 'edited', 'in-tree', 'committed'];

function summarize(files: FileFate[]): Work {
  const fate = GRAVEST_FIRST.find((candidate) => files.some((file) => file.fate === candidate));
  const affected = files.filter((file) => file.fate === fate);
  const at = affected[0]?.at ?? '';
  const paths = affected.map(({ path }) => path);
  const part = affected.length === files.length ? null : paths;
  switch (fate) {
    case 'lost':
    case 'edited':
      return { fate, paths };
    case 'stashed':
      return { fate, at, part };
    case 'in-tree':
      return { fate, part, restCommittedAt: files.find((file) => file.fate === 'committed')?.at ?? null };
    case 'committed':
      return { fate, at, isExact: false };
    default:
      return { fate: 'unknown', why: 'untraced', part };
  }
}

/** What the verdict alone says about the work, or null if history must be searched. */
export function evidentWork({ tree }: Baseline, drift: Drift): Work | null {
  if (tree.kind === 'unknown') return { fate: 'unknown', why: 'not-recorded' };
  if (tree.isClean) return { fate: 'none' };
  if (drift.tree === 'same') return { fate: 'in-tree', part: null, restCommittedAt: null };
  return drift.tree === 'unknown' ? { fate: 'unknown', why: 'unchecked' } : null;
}

export async function followWork(tree: KnownTree, drift: Drift, context: DriftContext): Promise<Work> {
  const { reader } = context;
  const snapshot = context.snapshot();
  const hasBase =
    snapshot &&
    (drift.range?.from === snapshot.commit || (await resolveCommit(reader.worktree, snapshot.commit)));
  const files = snapshot && hasBase ? await followFiles(snapshot, reader) : null;
  if (files?.length && files.every(({ fate }) => fate === 'in-tree' || fate === 'edited'))
    return summarize(files);

  const found = drift.range?.from ? await findInHistory(tree, drift.range.from, reader) : null;
  if (found?.fate === 'committed') return { fate: 'committed', at: found.at, isExact: true };
  if (found) return { fate: 'stashed', at: found.at, part: null };
  if (files?.length) return summarize(files);
  return { fate: 'unknown', why: snapshot ? 'no-match' : 'no-snapshot' };
}
