// Turns a checkpoint's files into changes that can be sought.
import { pace } from '../base/pace';
import type { Checkpoint, KeptFile } from '../model/checkpoint';
import { grepCommit, readBlobs } from '../repo/objects';
import type { WorktreeReader } from '../repo/reader';
import { onlyModeIn } from './checkpoints/patch';
import { copiesIn } from './checkpoints/rescue';
import type { CheckpointStore } from './checkpoints/store';
import type { Surroundings } from './examiner';
import { changeOf, renameFinder, textLines, type FileChange, type Original } from './file-change';
import { wordLines } from './lines';
import type { Subject } from './searches';
import { committedAt, READ_LIMITS } from './versions';

const SAMPLED_LINES = 8;
const MAX_BOILERPLATE_TESTS = 20;
const MAX_GREP_BYTES = 8 << 20;

const hasCommit = async ({ head, repo }: WorktreeReader, commit: string): Promise<boolean> =>
  commit === head || (await repo.commitNamed(commit)) !== null;

async function originalsOf(
  files: KeptFile[],
  { commit }: Checkpoint,
  reader: WorktreeReader,
): Promise<Map<string, Original>> {
  const paths = files.flatMap(({ path, isTracked }) => (isTracked ? path : []));
  if (!commit) return new Map(paths.map((path) => [path, null]));
  if (paths.length === 0 || !(await hasCommit(reader, commit))) return new Map();
  const entries = await committedAt(reader, commit, paths);
  const oids = [...entries.values()].map(({ oid }) => oid);
  const { blobs } = await readBlobs(reader, oids, READ_LIMITS);
  return new Map(
    paths.map((path): [string, Original] => {
      const entry = entries.get(path);
      const bytes = entry && blobs.get(entry.oid);
      return [path, entry ? bytes && { mode: entry.mode, bytes } : null];
    }),
  );
}

export async function changesToSeek(
  files: KeptFile[],
  checkpoint: Checkpoint,
  store: CheckpointStore,
  reader: WorktreeReader,
): Promise<FileChange[]> {
  // One check both seeks and weighs them.
  const known = reader.ask(`changes ${checkpoint.id}`, () => new Map<KeptFile, FileChange>());
  const others = files.filter((file) => !known.has(file));
  const originals = await originalsOf(withDeleted(others, checkpoint), checkpoint, reader);
  for (const change of await changesOver(originals, others, checkpoint, store))
    known.set(change.file, change);
  return files.flatMap((file) => known.get(file) ?? []);
}

/** A new file may be one of the deleted ones, renamed. */
export function withDeleted(files: KeptFile[], checkpoint: Checkpoint): KeptFile[] {
  const present = files.filter(({ kind }) => kind !== 'deleted');
  return present.length > 0 ? [...present, ...checkpoint.files.filter(({ kind }) => kind === 'deleted')] : [];
}

/** `originals` are those of `withDeleted`. */
export async function changesOver(
  originals: Map<string, Original>,
  files: KeptFile[],
  checkpoint: Checkpoint,
  store: CheckpointStore,
): Promise<FileChange[]> {
  const deleted = checkpoint.files.filter(({ kind }) => kind === 'deleted');
  const renamedFrom = renameFinder(new Map(deleted.map(({ path }) => [path, originals.get(path)])));
  const onlyModeOf = (file: KeptFile): string | undefined => onlyModeIn(store.contents.patchOf(file));
  const changes: FileChange[] = [];
  for (const [file, content] of store.contents.ofEach(files)) {
    await pace();
    const original = file.isTracked ? originals.get(file.path) : null;
    changes.push(changeOf(file, checkpoint, [original, content], renamedFrom, onlyModeOf));
  }
  return changes;
}

/** `hasMissing` says whether some tracked file has left its place, which a commit may have renamed. */
export async function surroundingsOf(
  { checkpoint, reader, lineages }: Subject,
  store: CheckpointStore,
  hasMissing: boolean,
): Promise<Surroundings> {
  const { commit } = checkpoint;
  const { head } = reader;
  const mayHaveMoved = hasMissing && commit && head && head !== commit && (await hasCommit(reader, commit));
  const moves = mayHaveMoved ? await reader.repo.changedBetween(commit, head) : [];
  const files = new Map(checkpoint.files.map((file) => [file.path, file]));
  let tests = 0;
  return {
    lineages,
    copies: copiesIn(store, reader.root),
    renames: new Map(moves.flatMap(({ from, path }) => (from ? [[from, path] as const] : []))),
    savedLines(path) {
      const file = files.get(path);
      const content = file && store.contents.of(file);
      return content && textLines(content);
    },
    async isBoilerplate(lines) {
      if (++tests > MAX_BOILERPLATE_TESTS || !commit || !(await hasCommit(reader, commit))) return false;
      const step = Math.ceil(lines.length / SAMPLED_LINES);
      const sample = lines.filter((_, index) => (lines.length - 1 - index) % step === 0);
      return reader.repo.remember(`boilerplate ${sample.join('\n')}`, [commit], async () => {
        const found = new Set(wordLines(await grepCommit(reader, commit, sample, MAX_GREP_BYTES)));
        return sample.every((line) => found.has(line));
      });
    },
  };
}
