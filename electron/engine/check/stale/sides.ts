// The two sides of a comparison: files as the handoff left them, and as they are now or on another branch.
import { join } from 'node:path';
import { withoutReturns } from '../../base/text';
import type { Stale } from '../../model/stale';
import { diffContents, type Files } from '../../repo/diff-contents';
import { readBlobs } from '../../repo/objects';
import { contentNow, fileNow } from '../../work/checkpoints/file-state';
import { committedAt } from '../../work/versions';
import type { Patch } from '../changes/files';
import type { CheckContext } from '../context';

const LIMITS = { fileBytes: 2 << 20, totalBytes: 32 << 20 };

/** From a commit, or with null from the worktree. It lacks the files that are not there, or too large. */
export async function contentsAt(
  commit: string | null,
  paths: string[],
  { reader }: CheckContext,
): Promise<Files> {
  const contents: Files = new Map();
  if (commit) {
    const entries = paths.length > 0 ? [...(await committedAt(reader, commit, paths)).values()] : [];
    const { blobs } = await readBlobs(
      reader,
      entries.map(({ oid }) => oid),
      LIMITS,
    );
    for (const { path, mode, oid } of entries) {
      const bytes = blobs.get(oid);
      if (bytes) contents.set(path, { mode, bytes });
    }
  } else {
    for (const path of paths) {
      const content = contentNow(join(reader.root, path), await fileNow(reader, path), LIMITS.fileBytes);
      if (content) contents.set(path, content);
    }
  }
  return contents;
}

/** What the handoff's author saw: the snapshot's files, and the commit's others. */
export async function contentsThen(
  { from }: Stale['range'],
  paths: string[],
  context: CheckContext,
): Promise<Files> {
  const saved = new Map(context.snapshot()?.files.map((file) => [file.path, file]));
  const contents = await contentsAt(
    from,
    paths.filter((path) => !saved.has(path)),
    context,
  );
  for (const file of paths.flatMap((path) => saved.get(path) ?? [])) {
    const content = file.size <= LIMITS.fileBytes && context.store.contents.of(file);
    if (content) contents.set(file.path, content);
  }
  return contents;
}

/** A moved file is compared with itself however much of it was rewritten. */
export async function patchOfStale(file: Stale, context: CheckContext, maxBytes: number): Promise<Patch> {
  const { path, to, change, on, range } = file;
  const sides = await Promise.all([
    on ? contentsAt(range.from, [path], context) : contentsThen(range, [path], context),
    contentsAt(range.to, [to ?? path], context),
  ]);
  const comparable = (side: Files): Files =>
    new Map([...side.values()].map(({ mode, bytes }) => [path, { mode, bytes: withoutReturns(bytes) }]));
  const [before, after] = [comparable(sides[0]), comparable(sides[1])];
  const isWhole =
    (before.size > 0 || on !== null) &&
    (after.size > 0 || change === 'deleted') &&
    before.size + after.size > 0;
  return isWhole
    ? { bytes: await diffContents(before, after, { ...context.reader, maxBytes }), omitted: [] }
    : { bytes: Buffer.alloc(0), omitted: [path] };
}
