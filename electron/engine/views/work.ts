import type { FileFateView, SnapshotView, WorkView } from '../../../shared/detail';
import type { LossView, RemovalView } from '../../../shared/history';
import type { Check } from '../check/check';
import { alarmOf, hasLostWork, openAlarms, shownAlarm } from '../check/standing';
import type { Desk } from '../desk/desk';
import { snapshotKey } from '../model/baseline';
import type { Checkpoint, Snapshot } from '../model/checkpoint';
import { isAccountedFor, unknownWork, type OwnRemoval } from '../model/work';
import type { Entry } from '../tasks/entry';
import { gapSentences } from '../work/checkpoints/rescue';
import type { CheckpointStore } from '../work/checkpoints/store';
import { lossSentence } from './wording/loss';
import { calmSentence, NONE_WHEN_FOUND, refOf, wordFileFate, workSentence } from './wording/work';

/** The snapshot, or else the last state before a loss. */
export function checkpointToRescue(desk: Desk, entry: Entry, check: Check | null): Checkpoint | null {
  const snapshot = desk.snapshotOf(entry);
  const removal = alarmOf(check) ?? (snapshot?.files.length ? null : check?.removals?.[0]);
  return removal && removal.before.id !== snapshot?.id ? desk.store.read(removal.before.id) : snapshot;
}

/** Null unless its row shows lost work. */
export function lossViewOf(desk: Desk, entry: Entry, check: Check | null): LossView | null {
  const alarm = shownAlarm(entry, check);
  if (!check || !alarm) return null;
  return {
    checkpoint: alarm.before.id,
    isBaseline: desk.store.pointers.read(snapshotKey(entry.baseline))?.checkpoint === alarm.before.id,
    sentence: lossSentence(alarm, openAlarms(check).length - 1),
    files: alarm.files.length,
  };
}

export const removalViewOf = ({
  before,
  files,
  since,
  until,
  turn,
  isAlarm,
  settled,
}: OwnRemoval): RemovalView => ({
  checkpoint: before.id,
  files: files.map(({ path }) => path),
  since: new Date(since).toISOString(),
  until: until === null ? null : new Date(until).toISOString(),
  turn: turn && { agent: turn.agent, session: turn.session },
  isAlarm,
  settled,
});

/** What became of the handoff's own work, and in one line what went without an alarm. */
export function workOf(entry: Entry, check: Check): WorkView {
  const work = check.work ?? unknownWork({ kind: 'unchecked' });
  const alarm = alarmOf(check);
  const inAlarms = new Set(
    check.removals?.flatMap(({ isAlarm, files }) => (isAlarm ? files.map(({ path }) => path) : [])),
  );
  const calm = [
    ...work.files.filter(({ fate, isSeenToGo }) => fate === 'lost' && !(isSeenToGo && alarm)),
    ...(check.removals ?? []).flatMap(({ files }) => files),
  ];
  const removed = [...new Map(calm.map((file) => [file.path, file])).values()].filter(
    ({ path }) => !inAlarms.has(path),
  );
  const { kind } = check.baseline.tree;
  const ofLoss = alarm && lossSentence(alarm, alarm.settled ? 0 : openAlarms(check).length - 1);
  const ofOwn = work.fate === 'none' && kind === 'observed' ? NONE_WHEN_FOUND : workSentence(work, true);
  const ofRemoved = removed.length > 0 && calmSentence(removed);
  const isLost = hasLostWork(entry, check);
  const isLaterLoss = isLost && work.fate !== 'lost';
  const isTold = kind !== 'unknown' && work.fate !== 'none' && !isLaterLoss;
  return {
    fate: work.fate,
    at: refOf(work.holder),
    sentence: [ofLoss, ofOwn, ofRemoved].filter(Boolean).join(' '),
    news: [!isLost && ofLoss, isTold && ofOwn, ofRemoved].filter(Boolean).join(' ') || null,
    isAccountedFor: isAccountedFor(work),
    settled: alarm?.settled ?? null,
  };
}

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
export function snapshotViewOf(checkpoint: Checkpoint | null, store: CheckpointStore): SnapshotView | null {
  if (!checkpoint || checkpoint.files.length + checkpoint.omitted === 0) return null;
  const { omitted } = checkpoint;
  const present = store.contents.asReadable(checkpoint.files).filter(({ kind }) => kind !== 'deleted');
  const unsaved = present.filter(({ isKept }) => !isKept).map(({ path }) => path);
  return { files: present.length - unsaved.length, unsaved, omitted, gaps: gapSentences(unsaved, omitted) };
}
