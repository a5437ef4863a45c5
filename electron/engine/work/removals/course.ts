import type { Checkpoint, CheckpointHeader, KeptFile } from '../../model/checkpoint';
import type { PathTest } from '../../repo/objects';
import type { UncommittedPath, WorktreeReader } from '../../repo/reader';
import type { CheckpointStore } from '../checkpoints/store';
import { textLines, type Version } from '../file-change';
import type { Lineages } from '../lineage';
import { bulkAmong } from '../own-work';
import type { Subject } from '../searches';

/** One worktree's checkpoints, and the worktree through which their repo is read now. */
export interface Course {
  root: string;
  reader: WorktreeReader;
  store: CheckpointStore;
  /** Set where that worktree is gone, and `reader` reads another. */
  removed: string | null;
  /** False for a handoff's own file and a rescued copy. */
  isWork: PathTest;
}

/** Without dependencies and build output, which nobody misses. */
export function workIn<File extends UncommittedPath>(
  { files }: { files: File[] },
  { isWork }: Course,
): File[] {
  const isBulk = bulkAmong(files);
  return files.filter((file) => isWork(file.path) && !isBulk(file));
}

export const subjectOn = (
  { reader, removed }: Course,
  checkpoint: Checkpoint,
  lineages: Lineages,
): Subject => ({
  checkpoint,
  reader,
  removed,
  lineages,
  branch: checkpoint.branch,
});

export function keptVersion(file: KeptFile, store: CheckpointStore): Version | null {
  if (file.kind === 'deleted') return null;
  const content = store.contents.of(file);
  return { id: file.hash ?? '', mode: file.mode, lines: content && textLines(content), isUnread: !content };
}

/** A clone that was moved goes on under its new root. */
export const movedTo = ({ root, reader, removed }: Course): string | null =>
  removed || root === reader.root ? null : reader.root;

export function nextOn(course: Course, header: CheckpointHeader): CheckpointHeader | undefined {
  const root = movedTo(course);
  return course.store.next(header) ?? (root ? course.store.next({ root, order: header.order }) : undefined);
}
