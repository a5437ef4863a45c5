// The lines that a loss took, as they stood in their files.
import type { MissingLines } from '../../../shared/history';
import { size } from '../../../shared/wording';
import { maskedLines } from '../../common/secrets';
import { decodeText } from '../base/text';
import { alarmOf } from '../check/standing';
import type { Desk } from '../desk/desk';
import type { FileFate } from '../model/work';
import type { Entry } from '../tasks/entry';
import { changesToSeek } from '../work/changes';
import type { CheckpointStore } from '../work/checkpoints/store';
import type { FileChange } from '../work/file-change';
import { countsOf } from '../work/lines';
import { isGenerated } from '../work/own-work';

/** So few that the buttons below them stay in sight. */
const MAX_FILES = 2;
const MAX_LINES = 6;

function missingIn({ file, text }: FileChange, store: CheckpointStore, most: number): MissingLines {
  const { path, kind, isKept } = file;
  const bytes = text && store.contents.of(file)?.bytes;
  if (!text || !bytes) {
    const note =
      kind === 'deleted'
        ? 'The lost change was the deletion of this file.'
        : isKept
          ? `${kind === 'link' ? 'A symlink' : `A file of ${size(file.size)}`}, with no lines to show.`
          : 'No copy of it could be kept.';
    return { path, lines: [], more: 0, note };
  }
  const added = countsOf(
    text.changed.flatMap((line) => (line.isAdded ? (line.text.split('\n').at(-1) ?? '').trim() : [])),
  );
  const shown = maskedLines(decodeText(bytes));
  // From the end, since a line that the file already had counts as the first of its like.
  const numbers = [...text.lines.entries()].reverse().flatMap(([index, line]) => {
    const left = added.get(line.trim()) ?? 0;
    added.set(line.trim(), left - 1);
    return left > 0 ? index + 1 : [];
  });
  const deleted = text.changed.flatMap((line) => (line.isAdded ? [] : (line.text.split('\n').at(-1) ?? '')));
  const lines = [
    ...numbers.reverse().map((number) => ({ number, text: shown[number - 1] ?? '' })),
    ...maskedLines(decodeText(Buffer.from(deleted.join('\n'), 'latin1')))
      .slice(0, deleted.length)
      .map((text) => ({ number: null, text })),
  ];
  return { path, lines: lines.slice(0, most), more: Math.max(lines.length - most, 0), note: null };
}

/** Of the files that lost the most. */
export async function missingLinesOf(
  desk: Desk,
  entry: Entry,
  signal?: AbortSignal,
): Promise<MissingLines[]> {
  const { store, results, checker } = desk;
  const alarm = alarmOf(results.of(entry));
  const checkpoint = alarm && store.read(alarm.before.id);
  if (!alarm || !checkpoint || !entry.folder) return [];
  const sizeOf = ({ path, lines }: FileFate): number => (isGenerated(path) ? 0 : (lines?.total ?? 0));
  const files = alarm.files
    .toSorted((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, MAX_FILES)
    .flatMap(({ path }) => checkpoint.files.find((file) => file.path === path) ?? []);
  const changes = await changesToSeek(files, checkpoint, store, await checker.reader(entry.folder, signal));
  return changes.map((change) => missingIn(change, store, MAX_LINES / changes.length));
}
