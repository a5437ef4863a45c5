import type { Drift } from '../../../shared/handoff';
import { someOf } from '../../../shared/wording';
import { isAsInSnapshot } from '../snapshots/file-state';
import type { Handoff } from '../formats/format';
import type { WorktreeReader } from '../git/worktree-reader';

export interface TreeFinding {
  tree: Drift['tree'];
  /** False where the tree looks the same but an edit could have been missed. */
  isProven: boolean;
  notes: string[];
}

const DISAGREES = "so mstack's own checker will report a changed tree";

export async function compareTree(
  handoff: Handoff,
  recorded: string,
  reader: WorktreeReader,
): Promise<TreeFinding> {
  const now = await reader.fingerprint();
  if (!now) return { tree: 'unknown', isProven: false, notes: [] };
  const changed: TreeFinding = { tree: 'changed', isProven: true, notes: [] };

  if (now.value !== recorded && !now.earlier.includes(recorded)) {
    const snapshot = reader.snapshotOf(handoff);
    if (!snapshot || snapshot.omitted > 0 || snapshot.files.some(({ kind }) => kind === 'opaque'))
      return changed;
    const note = `Every file equals the snapshot. Staging or diff settings changed the fingerprint, ${DISAGREES}.`;
    return (await isAsInSnapshot(snapshot, reader))
      ? { tree: 'same', isProven: true, notes: [note] }
      : changed;
  }

  const notes =
    now.value === recorded
      ? []
      : [`No file changed, but git's abbreviated hashes grew longer, ${DISAGREES}.`];
  if (now.blindSpots.length === 0) return { tree: 'same', isProven: true, notes };

  const snapshot = reader.snapshotOf(handoff);
  const isUsable = snapshot !== null && snapshot.omitted === 0;
  if (isUsable && !(await isAsInSnapshot(snapshot, reader))) return changed;
  const covered = new Set(
    isUsable ? snapshot.files.filter(({ kind }) => kind !== 'opaque').map(({ path }) => path) : [],
  );
  const unseen = now.blindSpots
    .filter(({ path }) => !covered.has(path))
    .map(({ path, reason }) => `${path} (${reason})`);
  if (unseen.length > 0) notes.push(`The fingerprint matches, but it cannot see edits to ${someOf(unseen)}.`);
  return { tree: 'same', isProven: unseen.length === 0, notes };
}
