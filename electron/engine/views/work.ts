import type { FileFateView, SnapshotView, WorkView } from '../../../shared/detail';
import type { Check } from '../check/check';
import { lossOf } from '../check/standing';
import { unknownWork } from '../model/work';
import type { Entry } from '../tasks/entry';
import type { Snapshot } from '../work/snapshots/manifest';
import { gapSentences } from '../work/snapshots/rescue';
import type { SnapshotStore } from '../work/snapshots/store';
import { wordFileFate, wordWork } from './wording/work';

export const workOf = (entry: Entry, check: Check): WorkView =>
  wordWork(check.work ?? unknownWork({ kind: 'unchecked' }), check.baseline, lossOf(entry, check));

/** Where one proof speaks for all the work, each known path shares its fate. */
export function workFilesOf({ work, handoff }: Check, snapshot: Snapshot | null): FileFateView[] {
  if (!work || work.fate === 'none') return [];
  const { fate, holder, files } = work;
  const paths = snapshot?.files ?? handoff.listedPaths ?? [];
  return (files.length > 0 ? files : paths.map(({ path }) => ({ path, fate, holder, lines: null }))).map(
    wordFileFate,
  );
}

/** Null for one of a clean tree, which has nothing to give. */
export function snapshotViewOf(snapshot: Snapshot | null, store: SnapshotStore): SnapshotView | null {
  if (!snapshot || snapshot.files.length + snapshot.omitted === 0) return null;
  const { omitted } = snapshot;
  const present = snapshot.files.filter(({ kind }) => kind !== 'deleted');
  const unsaved = present.filter((file) => !store.canGive(file)).map(({ path }) => path);
  return { files: present.length - unsaved.length, unsaved, omitted, gaps: gapSentences(unsaved, omitted) };
}
