// Makes handoffs of the copies that a hook, or data format 1, has left in the store.
import { isInside, repoRelative } from '../../../common/paths';
import { isSameOnceMasked } from '../../../common/secrets';
import { shortDigest } from '../../base/digest';
import { linkStatOf } from '../../base/files';
import { FALLBACK_FORMAT, TEMP_FORMAT } from '../../formats';
import type { HandoffCopies } from '../../work/checkpoints/handoff-copies';
import type { Found } from '../locate/task-folder';
import { fileId } from '../read/handoff';
import { readKept, type Kept } from './kept';

type Copy = ReturnType<HandoffCopies['all']>[number];

function keptOf({ key, path, folder, savedAt, branch, old, bytes }: Copy): Kept {
  const isInRepo = isInside(path, folder);
  const source = {
    key,
    path,
    savedAt,
    named: folder,
    title: old?.title,
    file: old ? shortDigest(path, old.revision) : fileId(path),
    format: old?.format ?? TEMP_FORMAT.id,
    foundIn: old ? ('repo' as const) : ('temp' as const),
    repoPath: isInRepo ? repoRelative(folder, path) : null,
  };
  const own = readKept(source, new Map([[path, bytes]]));
  // Format 1 kept the text that was shown, which is not always the file's own.
  const isOwnText =
    !old || (own.handoff.format === old.format && isSameOnceMasked(bytes.toString(), own.handoff.document));
  const kept = isOwnText
    ? own
    : readKept({ ...source, format: FALLBACK_FORMAT.id }, new Map([['HANDOFF-restored.md', bytes]]));
  const { recorded } = kept.handoff;
  return {
    ...kept,
    handoff: { ...kept.handoff, recorded: { ...recorded, branch: recorded.branch ?? branch } },
  };
}

/** `present` with what the copies know of them, and the copies whose files have gone or changed. */
export function withCopies(present: Found[], copies: Copy[]): Found[] {
  const found = [...present];
  for (const copy of copies.sort((a, b) => a.savedAt - b.savedAt)) {
    const kept = keptOf(copy);
    const index = found.findIndex(({ handoff, kept }) => !kept && handoff.path === copy.path);
    const there = found[index];
    if (there?.handoff.document === kept.handoff.document)
      found[index] = { ...there, named: there.named ?? copy.folder, copy };
    // A file that exists but was not found may only be out of scope.
    else if (there || !linkStatOf(copy.path))
      found.push({ handoff: kept.handoff, named: copy.folder, kept, copy });
  }
  return found;
}
