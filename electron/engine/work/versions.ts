// Reads the two sides of edits, from git and from disk, for an examiner.
import { join } from 'node:path';
import type { Holder } from '../model/work';
import type { Edit, FileVersion } from '../repo/edits';
import type { GitTarget } from '../repo/git/limit';
import { entriesAt, readBlobs, SUBMODULE_MODE, type TreeEntry } from '../repo/objects';
import type { WorktreeReader } from '../repo/reader';
import { contentNow, fileNow } from './checkpoints/file-state';
import type { Examiner } from './examiner';
import { textLines, type Version } from './file-change';

export interface HeldEdits {
  holder: Holder;
  edits: Edit[];
}

export const READ_LIMITS = { fileBytes: 16 << 20, totalBytes: 256 << 20 };
const MAX_DISK_FILES = 25_000;

export const committedAt = (
  reader: WorktreeReader,
  commit: string,
  paths: string[],
): Promise<Map<string, TreeEntry>> =>
  reader.repo.remember(`entries ${paths.join('\0')}`, [commit], () => entriesAt(reader, commit, paths));

/** Lines are split on each use, since they take far more room than the bytes. */
async function readVersions(
  at: GitTarget,
  sides: (FileVersion | null)[],
): Promise<{ versionOf: (side: FileVersion | null) => Version | null; isWhole: boolean }> {
  const oids = sides.flatMap((side) => (side && side.mode !== SUBMODULE_MODE ? side.oid : []));
  const { blobs, isWhole } = await readBlobs(at, oids, READ_LIMITS);
  const versionOf = (side: FileVersion | null): Version | null => {
    if (!side) return null;
    const { oid: id, mode } = side;
    const bytes = blobs.get(id);
    return { id, mode, lines: bytes ? textLines({ mode, bytes }) : null, isUnread: !bytes };
  };
  return { versionOf, isWhole };
}

/** Examines the sought files' own edits, exact copies, and what `isWorthReading` picks. Returns whether all was read. */
export async function examineEdits(
  examiner: Examiner,
  at: GitTarget,
  candidates: HeldEdits[],
  isWorthReading: (after: FileVersion, holder: Holder) => boolean,
): Promise<boolean> {
  const picked = candidates.map(({ holder, edits }) => ({
    holder,
    edits: edits.filter(
      (edit) =>
        examiner.isOwn(edit) ||
        (edit.after &&
          (examiner.suspects.withId(edit.after.oid).length > 0 || isWorthReading(edit.after, holder))),
    ),
  }));
  const sides = picked.flatMap(({ edits }) => edits.flatMap(({ before, after }) => [before, after]));
  const { versionOf, isWhole } = await readVersions(at, sides);
  for (const { holder, edits } of picked) {
    const read = edits.map((edit) => ({
      ...edit,
      before: versionOf(edit.before),
      after: versionOf(edit.after),
    }));
    await examiner.examine(holder, read);
  }
  return isWhole;
}

async function versionOnDisk(reader: WorktreeReader, path: string): Promise<Version | null> {
  const state = await fileNow(reader, path);
  if (state.kind === 'deleted') return null;
  const content = contentNow(join(reader.root, path), state, READ_LIMITS.fileBytes);
  return { id: state.hash ?? '', mode: state.mode, lines: content && textLines(content), isUnread: !content };
}

/** Examines `paths` as they are on disk against HEAD. Returns whether all was read. */
export async function examineFiles(
  examiner: Examiner,
  holder: Holder,
  reader: WorktreeReader,
  paths: string[],
): Promise<boolean> {
  const files = new Map<string, Version | null>();
  let budget = READ_LIMITS.totalBytes;
  for (const path of paths.slice(0, MAX_DISK_FILES)) {
    const version = await versionOnDisk(reader, path);
    if (version?.lines && (budget -= (await fileNow(reader, path)).size) < 0) break;
    const isSuspect = version && (examiner.seeksWords || examiner.suspectsIn(version).size > 0);
    if (isSuspect || examiner.isOwn({ from: path, path })) files.set(path, version);
  }
  const { head } = reader;
  const committed = head && files.size > 0 ? await committedAt(reader, head, [...files.keys()]) : null;
  const { versionOf, isWhole } = await readVersions(reader, [...(committed?.values() ?? [])]);
  await examiner.examine(
    holder,
    [...files].map(([path, after]) => ({
      from: path,
      path,
      before: versionOf(committed?.get(path) ?? null),
      after,
    })),
  );
  return isWhole && budget >= 0 && paths.length <= MAX_DISK_FILES;
}
