// Git's patch for a checkpoint's tracked files, kept file by file, so that an unchanged part is stored once.
import { sha256 } from '../../base/digest';
import { pathFromBytes, quotePath, unquotePath } from '../../base/path-bytes';
import type { KeptFile } from '../../model/checkpoint';
import { patchOf, wholePatch } from '../../repo/diff';
import type { GitTarget } from '../../repo/git/limit';
import { pack, type Packed } from './contents';

/** With renames off, it names the same path twice. */
const FILE_HEADER = /^diff --git (.+)\n/gm;

/** By path. A file that became a link has two parts. */
export function splitPatch(patch: Buffer): Map<string, Buffer> {
  const headers = [...patch.toString('latin1').matchAll(FILE_HEADER)];
  const pieces = new Map<string, Buffer>();
  for (const [at, { 1: names = '', index }] of headers.entries()) {
    const name = pathFromBytes(Buffer.from(names.slice(0, (names.length - 1) / 2), 'latin1'));
    const path = unquotePath(name).slice('a/'.length);
    pieces.set(
      path,
      Buffer.concat([pieces.get(path) ?? Buffer.alloc(0), patch.subarray(index, headers[at + 1]?.index)]),
    );
  }
  return pieces;
}

const lastPartOf = (piece: Buffer | null): string =>
  piece?.toString('latin1', piece.lastIndexOf('\ndiff --git ') + 1) ?? '';

export const isCreation = (piece: Buffer | null): boolean =>
  /^diff --git .+\nnew file mode /.test(piece?.toString('latin1') ?? '');

/** Git's diff deletes a file that was taken out of the index, though it is still on disk. */
export const isDeletion = (piece: Buffer | null): boolean =>
  /^diff --git .+\ndeleted file mode /.test(lastPartOf(piece));

/** The mode that git sees, which it takes from the index where the disk has no modes or no links. */
export const modeIn = (piece: Buffer | null): string | undefined =>
  /^diff --git .+\n(?:old mode \d+\n)?(?:new (?:file )?mode|index \S+) (\d{6})\n/.exec(
    lastPartOf(piece),
  )?.[1];

/** The same, for a part that changes nothing else. */
export const onlyModeIn = (piece: Buffer | null): string | undefined =>
  /^diff --git .+\nold mode \d+\nnew mode (\d+)\n$/.exec(lastPartOf(piece))?.[1];

/**
 * `git apply` refuses to create a file that the disk finds under the spelling which the patch deletes, unless the
 * patch deletes this spelling too. So these parts create and delete an empty file there.
 */
export function makingRoomFor(path: string): Buffer {
  const header = `diff --git ${quotePath(`a/${path}`)} ${quotePath(`b/${path}`)}`;
  return Buffer.from(['new', 'deleted'].map((what) => `${header}\n${what} file mode 100644\n`).join(''));
}

export const needsPatch = ({ isTracked, isKept, kind }: KeptFile): boolean =>
  isTracked && (isKept || kind === 'deleted');

/** Gives each file the hash of its part, and adds the parts to `packed`. */
export function withPatches(files: KeptFile[], pieces: Map<string, Buffer>, packed: Packed): KeptFile[] {
  return files.map((file) => {
    const piece = needsPatch(file) && pieces.get(file.path);
    if (!piece) return { ...file, patch: undefined };
    const patch = sha256(piece);
    if (patch !== file.patch) packed.set(patch, pack(piece));
    return { ...file, patch };
  });
}

/** A part that the cap cuts through is left out. */
export async function readPatch(
  at: GitTarget,
  commit: string,
  files: KeptFile[],
  maxBytes: number,
): Promise<Map<string, Buffer>> {
  const wanted = files.filter(needsPatch).map(({ path }) => ({ path, status: 'modified' as const }));
  const isWhole = wanted.length > 0 && wanted.length === files.filter(({ isTracked }) => isTracked).length;
  const patch = await (isWhole ? wholePatch(at, commit, maxBytes) : patchOf(at, [commit], wanted, maxBytes));
  return splitPatch(
    patch.length > maxBytes ? patch.subarray(0, patch.lastIndexOf('\ndiff --git ', maxBytes) + 1) : patch,
  );
}
