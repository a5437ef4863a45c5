import type { Changes } from '../../../shared/handoff';
import type { FileText } from '../../../shared/views';
import type { Entry } from '../tasks/entries';
import type { Check } from '../checks/check';
import type { Desk } from '../desk';
import { compareFiles, noComparison, type Comparison } from '../changes/changed-files';
import { listCommits } from '../git/history';
import { maskAll, maskSecrets } from '../../common/secrets';

const MAX_COMMITS = 200;
const MAX_SHOWN_PATCH_BYTES = 512 << 10;

/** A comparison lasts as long as the check that it explains, so opening each file does not redo it. */
const comparisons = new WeakMap<Check['drift'], Promise<Comparison>>();

export function comparisonOf(desk: Desk, { handoff, folder }: Entry, { drift }: Check): Promise<Comparison> {
  const compare = async (): Promise<Comparison> =>
    folder && (drift.range || drift.verdict !== 'unknown')
      ? compareFiles(handoff, drift, await desk.checker.reader(folder), desk.snapshots)
      : noComparison(`${drift.summary}.`);
  const comparison = comparisons.get(drift) ?? compare();
  comparisons.set(drift, comparison);
  return comparison;
}

export async function changesOf(desk: Desk, entry: Entry, check: Check): Promise<Changes> {
  const { range } = check.drift;
  const [{ files, listed, note }, commits] = await Promise.all([
    comparisonOf(desk, entry, check),
    range && entry.folder ? listCommits(entry.folder, range, MAX_COMMITS + 1) : [],
  ]);
  return {
    ...maskAll({ commits: commits.slice(0, MAX_COMMITS), listed, note }),
    moreCommits: commits.length > MAX_COMMITS,
    files,
  };
}

export async function fileDiffOf(desk: Desk, entry: Entry, check: Check, index: number): Promise<FileText> {
  const comparison = await comparisonOf(desk, entry, check);
  const file = comparison.files[index];
  if (!file) return { text: '', note: 'This file no longer differs.' };
  const { bytes, omitted } = await comparison.patch([file], MAX_SHOWN_PATCH_BYTES);
  if (omitted.length > 0)
    return { text: '', note: 'No diff: this is too large to keep or compare, or is not a plain file.' };
  const text = bytes.toString('utf8', 0, MAX_SHOWN_PATCH_BYTES);
  if (/^GIT binary patch$/m.test(text)) return { text: '', note: 'A binary file.' };
  const note =
    bytes.length > MAX_SHOWN_PATCH_BYTES
      ? 'This is the start of a large diff. handoff-desk diff prints all of it.'
      : null;
  return {
    text: maskSecrets(text),
    note: text.includes('\n@@ ') ? note : 'Only its name or mode differs, or it is empty.',
  };
}
