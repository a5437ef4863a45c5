import type { FileText } from '../../../shared/detail';
import type { Changes, CommitRange } from '../../../shared/handoff';
import { upsert } from '../../../shared/memo';
import {
  changedFiles,
  changesInCommits,
  noChanges,
  type FileChanges,
  type Patch,
} from '../check/changes/files';
import type { Check, Checked } from '../check/check';
import { patchOfStale } from '../check/stale/sides';
import { mergedInto, staleOf } from '../check/standing';
import type { Desk } from '../desk/desk';
import { mergeBase } from '../repo/graph';
import { listCommits } from '../repo/history';
import { changesNote } from './wording/drift';

const MAX_COMMITS = 200;
export const MAX_SHOWN_PATCH_BYTES = 512 << 10;
export const MAX_SHOWN_FILE_BYTES = 1 << 20;
export const NO_LONGER_DIFFERS: FileText = { text: '', note: 'This file no longer differs.' };

/** They last as long as the check that they explain, so opening each file does not compare all again. */
const known = new WeakMap<Check['drift'], Promise<FileChanges>>();

/** A merged branch's own commits, where comparing it with the handoff would show none of them. */
function mergedRange(check: Check): CommitRange | null {
  const { drift, branchFacts } = check;
  const showsLater = !drift.isAway && !drift.obstacle && drift.head !== 'same';
  return mergedInto(check) && !showsLater && !(drift.branchWork && drift.range)
    ? (branchFacts?.landed?.range ?? null)
    : null;
}

export function fileChangesOf(desk: Desk, checked: Checked): Promise<FileChanges> {
  const {
    entry,
    check: { baseline, drift },
  } = checked;
  const compare = async (): Promise<FileChanges> => {
    if (!entry.folder || (!drift.range && drift.verdict === 'unknown'))
      return noChanges({ kind: 'not-compared' });
    const { reader, store, isHandoffPath } =
      checked.context ?? (await desk.checker.contextFor(entry, entry.folder));
    return changedFiles(baseline, drift, reader, store, isHandoffPath);
  };
  return upsert(known, drift, compare);
}

const knownMerged = new WeakMap<CommitRange, Promise<FileChanges>>();

function shownChangesOf(desk: Desk, checked: Checked): Promise<FileChanges> {
  const [range, root] = [mergedRange(checked.check), checked.entry.folder];
  return range && root
    ? upsert(knownMerged, range, async () => {
        const at = { root, signal: desk.signal };
        return changesInCommits(
          at,
          { ...range, from: range.from && (await mergeBase(at, range.from, range.to)) },
          'merged',
        );
      })
    : fileChangesOf(desk, checked);
}

export async function changesOf(desk: Desk, checked: Checked): Promise<Changes> {
  const { entry, check } = checked;
  const range = mergedRange(check) ?? check.drift.range;
  const [{ files, listed, limit }, commits] = await Promise.all([
    shownChangesOf(desk, checked),
    range && entry.folder
      ? listCommits({ root: entry.folder, signal: desk.signal }, range, MAX_COMMITS + 1)
      : [],
  ]);
  return {
    commits: commits.slice(0, MAX_COMMITS),
    moreCommits: commits.length > MAX_COMMITS,
    files,
    listed,
    note: changesNote(limit, check.drift),
  };
}

export async function fileDiffOf(desk: Desk, checked: Checked, index: number): Promise<FileText> {
  const changes = await shownChangesOf(desk, checked);
  const file = changes.files[index];
  if (!file) return NO_LONGER_DIFFERS;
  return shownPatch(await changes.patch([file], MAX_SHOWN_PATCH_BYTES));
}

export async function staleDiffOf(desk: Desk, { entry, check }: Checked, index: number): Promise<FileText> {
  const file = staleOf(check).files[index];
  if (!file || !entry.folder) return NO_LONGER_DIFFERS;
  if (file.contents) return { text: file.contents.join('\n'), note: 'This was a folder, with these files.' };
  const context = await desk.checker.contextFor(entry, entry.folder);
  return shownPatch(await patchOfStale(file, context, MAX_SHOWN_PATCH_BYTES));
}

export function shownPatch({ bytes, omitted }: Patch): FileText {
  if (omitted.length > 0) return { text: '', note: 'No diff: it is too large, or is not a regular file.' };
  const text = bytes.toString('utf8', 0, MAX_SHOWN_PATCH_BYTES);
  if (/^GIT binary patch$/m.test(text)) return { text: '', note: 'A binary file.' };
  const note =
    bytes.length > MAX_SHOWN_PATCH_BYTES
      ? 'This is the start of a large diff. handoff-desk diff prints all of it.'
      : null;
  return {
    text,
    note: text.includes('\n@@ ') ? note : 'Only its name or mode differs, or it is empty.',
  };
}
