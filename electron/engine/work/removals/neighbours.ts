// Compares each checkpoint with the next. Most work is carried on or committed, and that takes no search to see.
import { sha256 } from '../../base/digest';
import { pace } from '../../base/pace';
import type { Checkpoint, KeptFile } from '../../model/checkpoint';
import { readBlobs, resolveAll } from '../../repo/objects';
import { changesOver, withDeleted } from '../changes';
import { isSameFile } from '../checkpoints/file-state';
import {
  amountsTo,
  HOLDING_SHARE,
  partsHeld,
  type FileChange,
  type Original,
  type Version,
} from '../file-change';
import { lineagesAfter } from '../lineage';
import { linesOf, wordLines } from '../lines';
import { isReworked, type Lineage } from '../rework';
import { READ_LIMITS } from '../versions';
import { keptVersion, workIn, type Course } from './course';

export type Neighbours = [before: Checkpoint, after: Checkpoint];

export interface Compared {
  committed: string[];
  /** Those that were put back, deleted or moved. */
  missing: KeptFile[];
  /** Whether something was written or committed. */
  isAdvanced: boolean;
}

type FileAt = (commit: string | null, path: string) => Original;

/** Two git processes serve all pairs. The mode is not known, and a link reads as a text. */
async function readCommitted(names: string[], { reader }: Course): Promise<FileAt> {
  const oids = await resolveAll(reader, names);
  const { blobs } = await readBlobs(reader, oids.values(), READ_LIMITS);
  return (commit, path) => {
    const oid = commit && oids.get(`${commit}:${path}`);
    const bytes = oid ? blobs.get(oid) : undefined;
    return oid ? bytes && { mode: '', bytes } : null;
  };
}

const versionOf = (content: Original): Version | null =>
  content === null
    ? null
    : { id: content ? sha256(content.bytes) : '', mode: '', lines: content ? linesOf(content.bytes) : null };

export const isCarriedOn = (
  change: FileChange,
  before: Version | null,
  after: Version | null,
  lineage: Lineage,
): boolean =>
  amountsTo(HOLDING_SHARE, change, partsHeld(change, after)) || isReworked(change, before, after, lineage);

/** Lines that neither the work nor its base had. */
function hasNewLines({ text }: FileChange, version: Version | null): boolean {
  const known = new Set(text ? wordLines([...text.before, ...text.lines]) : []);
  return wordLines(version?.lines ?? []).some((line) => !known.has(line));
}

const byPath = (files: KeptFile[]): Map<string, KeptFile> => new Map(files.map((file) => [file.path, file]));

/** The work files of `checkpoint` that `other` does not have as they are. */
export function differing(checkpoint: Checkpoint, other: Checkpoint, course: Course): KeptFile[] {
  const others = byPath(other.files);
  return workIn(checkpoint, course).filter((file) => {
    const twin = others.get(file.path);
    return file.kind !== 'opaque' && (twin ? !isSameFile(file, twin) : !other.omitsOwn);
  });
}

async function compare(
  [before, after]: Neighbours,
  disturbed: KeptFile[],
  fileAt: FileAt,
  course: Course,
): Promise<Compared> {
  const { store, reader, removed } = course;
  const later = byPath(after.files);
  const { tree, commits } = lineagesAfter(before, reader, removed !== null, after);
  const inCommit = (before.branch === after.branch && commits[after.commit ?? '']) || 'none';
  const originals = new Map(
    withDeleted(disturbed, before).map(({ path }) => [path, fileAt(before.commit, path)]),
  );

  const compared: Compared = { committed: [], missing: [], isAdvanced: false };
  for (const change of await changesOver(originals, disturbed, before, store)) {
    await pace();
    const { file, isModeOnly } = change;
    const twin = later.get(file.path);
    const base = file.isTracked ? versionOf(fileAt(before.commit, file.path)) : null;
    if (twin) {
      const isBeyondUs = isModeOnly || (!change.isComparable && twin.kind !== 'deleted');
      const version = keptVersion(twin, store);
      if (isBeyondUs || isCarriedOn(change, base, version, tree)) continue;
      compared.missing.push(file);
      compared.isAdvanced ||= hasNewLines(change, version);
    } else if (
      before.commit !== after.commit &&
      !isModeOnly &&
      isCarriedOn(change, base, versionOf(fileAt(after.commit, file.path)), inCommit)
    )
      compared.committed.push(file.path);
    else compared.missing.push(file);
  }
  const missing = new Set(compared.missing.map(({ path }) => path));
  compared.isAdvanced ||=
    compared.committed.length > 0 ||
    (after.commit !== before.commit && Object.hasOwn(commits, after.commit ?? '')) ||
    differing(after, before, course).some(({ path }) => !missing.has(path));
  return compared;
}

export async function compareNeighbours(pairs: Neighbours[], course: Course): Promise<Compared[]> {
  const disturbed = pairs.map(([before, after]) => differing(before, after, course));
  const names = pairs.flatMap(([before, after], index) => {
    const files = disturbed[index] ?? [];
    const at = ({ commit }: Checkpoint, some: KeptFile[]): string[] =>
      commit ? some.map(({ path }) => `${commit}:${path}`) : [];
    const tracked = [...files, ...withDeleted(files, before)].filter(({ isTracked }) => isTracked);
    return [...at(before, tracked), ...(after.commit === before.commit ? [] : at(after, files))];
  });
  const fileAt = await readCommitted(names, course);
  const all: Compared[] = [];
  for (const [index, pair] of pairs.entries())
    all.push(await compare(pair, disturbed[index] ?? [], fileAt, course));
  return all;
}
