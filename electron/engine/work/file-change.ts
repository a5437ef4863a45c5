// What the work did to one file, in a form that any later version of a file can be tested against.
import { basename } from 'node:path';
import { groupBy } from '../../../shared/memo';
import type { Checkpoint, KeptFile } from '../model/checkpoint';
import { blobId, LINK_MODE, type Content } from '../repo/objects';
import {
  compareLines,
  countsOf,
  isHeld,
  linesOf,
  sharedLines,
  VIEWS,
  wordLines,
  type ChangedLine,
  type View,
} from './lines';

/** A file's contents in a commit or on disk. `id` is git's, or a SHA-256. */
export interface Version {
  id: string;
  mode: string;
  /** Null for a link, a binary file, and one that was not read. */
  lines: string[] | null;
  /** Set where it is too large, or git lacks it. */
  isUnread?: boolean;
}

export interface FileChange {
  file: KeptFile;
  /** The ids that its exact contents go by. */
  ids: Set<string>;
  /** Set where the work changed only the file's mode. */
  isModeOnly: boolean;
  /** As git sees it, which may be by the index alone. */
  mode: string;
  /** False where we lack its contents from before or after the work, so only an exact copy can be told. */
  isComparable: boolean;
  /** Null where the file counts as a whole: a deletion, a link, a binary or an empty file. */
  text: {
    view: View;
    changed: ChangedLine[];
    replaced: ChangedLine[];
    before: string[];
    lines: string[];
  } | null;
}

/** The parts of a change, by index: its changed lines, or else the one whole file. */
export type Parts = number[];

/** A file in the recorded commit: null where there was none, and undefined where it cannot be read. */
export type Original = Content | null | undefined;

/** A place holds a file's change if it has this much of it. With less anywhere, the change is lost. */
export const HOLDING_SHARE = 1 / 2;

const MAX_RENAME_TRIES = 50;

export const partsIn = ({ text }: FileChange): number => text?.changed.length ?? 1;

export function textLines({ mode, bytes }: Content): string[] | null {
  return mode === LINK_MODE ? null : linesOf(bytes);
}

function textChange(before: string[], lines: string[]): FileChange['text'] {
  for (const view of VIEWS) {
    const { changed, replaced } = compareLines(view(before), view(lines));
    if (changed.length > 0) return { view, changed, replaced, before, lines };
  }
  return null;
}

/** Whether most of `lines` is in `other`, and makes up a fair part of it. */
export function resembles(lines: string[], other: string[]): boolean {
  const [ours, theirs] = [wordLines(lines), wordLines(other)];
  const shared = sharedLines(countsOf(ours), countsOf(theirs));
  return shared > 0 && shared * 2 >= ours.length && shared * 4 >= theirs.length;
}

/** For a new file, finds the lines of a deleted one that the work renamed to it. Those are not the work's own. */
export function renameFinder(
  deleted: Map<string, Original>,
): (path: string, lines: string[]) => string[] | undefined {
  const sources = [...deleted].flatMap(([path, content]) => {
    const lines = content && textLines(content);
    return lines ? { path, lines } : [];
  });
  const byName = groupBy(sources, ({ path }) => basename(path));
  return (path, lines) => {
    const tried = byName.get(basename(path)) ?? sources;
    return tried.length > MAX_RENAME_TRIES
      ? undefined
      : tried.find((source) => resembles(source.lines, lines))?.lines;
  };
}

export function changeOf(
  file: KeptFile,
  { commit }: Checkpoint,
  [original, content]: [Original, Content | null],
  renamedFrom: ReturnType<typeof renameFinder>,
  onlyModeOf: (file: KeptFile) => string | undefined,
): FileChange {
  const ids = new Set([file.hash ?? [], content ? blobId(content.bytes, commit ?? '') : []].flat());
  const isComparable = file.kind === 'deleted' || (content !== null && original !== undefined);
  const change = { file, ids, isComparable, isModeOnly: false, mode: file.mode, text: null };
  if (!content || original === undefined) return change;
  const isAsBefore = original?.bytes.equals(content.bytes);
  const lines = isAsBefore ? null : textLines(content);
  const before = lines && (original ? (textLines(original) ?? []) : renamedFrom(file.path, lines));
  const text = lines && ((before && textChange(before, lines)) ?? (original ? null : textChange([], lines)));
  if (text || !original) return { ...change, text };
  // The file's own mode and line endings need not be those that git sees.
  const mode = onlyModeOf(file);
  if (!mode) return { ...change, isModeOnly: isAsBefore === true && original.mode !== content.mode };
  return { ...change, ids: ids.add(blobId(original.bytes, commit ?? '')), isModeOnly: true, mode };
}

export const isExactCopy = ({ mode, ids, isModeOnly }: FileChange, version: Version): boolean =>
  ids.has(version.id) && (!isModeOnly || version.mode === mode);

/** The parts that one version of the file holds. Null stands for no file. */
export function partsHeld(change: FileChange, version: Version | null): Parts {
  const { file, text, isModeOnly, mode } = change;
  if (file.kind === 'deleted') return version ? [] : [0];
  if (!text) {
    // An empty file that was filled since, or one that kept its new mode, still has all that the work gave it.
    const isCarriedOn = isModeOnly ? version?.mode === mode : file.kind === 'file' && file.size === 0;
    return version && (isCarriedOn || isExactCopy(change, version)) ? [0] : [];
  }
  if (version && isExactCopy(change, version)) return [...text.changed.keys()];
  if (version && !version.lines) return [];
  const counts = countsOf(text.view(version?.lines ?? []));
  return text.changed.flatMap((line, index) => (isHeld(line, counts) ? index : []));
}

/** Whether `parts` make up that share of the change, and of its added lines: deleting is easily done twice. */
export function amountsTo(share: number, change: FileChange, parts: Parts): boolean {
  const changed = change.text?.changed ?? [];
  const added = parts.filter((index) => changed[index]?.isAdded).length;
  return (
    parts.length >= share * partsIn(change) &&
    added >= share * changed.filter(({ isAdded }) => isAdded).length
  );
}
