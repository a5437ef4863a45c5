// Follows a baseline's files through the later checkpoints, since work that goes on soon has none of its first lines.
import { groupBy } from '../../../../shared/memo';
import type { Snapshot } from '../../model/checkpoint';
import type { FileFate } from '../../model/work';
import { followFiles } from '../follow';
import { appliedAfter, lineagesAfter, NO_LINEAGE } from '../lineage';
import type { Subject } from '../searches';
import { movedTo, subjectOn, type Course } from './course';
import type { Followed } from './sequels';

interface LastState {
  checkpoint: string;
  path: string;
  /** Set where it left that checkpoint, and has been searched for. */
  found?: FileFate;
  isCommitted?: boolean;
}

function lastStateOf(path: string, followed: Followed[], newest: string): LastState {
  let waitsFor: string | null = null;
  for (const { before, sequel } of followed) {
    if (waitsFor && waitsFor !== before.id) continue;
    waitsFor = null;
    const departure = sequel.departures.find((each) => each.path === path);
    if (!departure) continue;
    if (!departure.to)
      return { checkpoint: before.id, path, found: departure.found, isCommitted: !departure.found };
    ({ checkpoint: waitsFor, path } = departure.to);
  }
  return { checkpoint: waitsFor ?? newest, path };
}

/** The fates of a snapshot that is one of the course's checkpoints, once that has been followed. */
export async function followOnward(
  snapshot: Snapshot,
  subject: Subject,
  course: Course,
): Promise<FileFate[]> {
  const { store, root, reader, removed } = course;
  const roots = [root, movedTo(course) ?? []].flat();
  const newest = roots.flatMap((each) => store.newest(each) ?? []).at(-1)?.id ?? snapshot.id;
  if (newest === snapshot.id) return followFiles(snapshot.files, subject, store);

  const direct = await followFiles(snapshot.files, { ...subject, lineages: NO_LINEAGE }, store);
  const isOpen = ({ fate, doubt }: FileFate): boolean => fate === 'lost' || doubt?.kind === 'scattered';
  const followed = direct.some(isOpen)
    ? roots.flatMap((each) => store.sequels.inWorktree(each, { from: snapshot.order }))
    : [];
  const states = new Map(
    direct.filter(isOpen).map(({ path }) => [path, lastStateOf(path, followed, newest)]),
  );
  for (const [id, own] of groupBy(
    [...states.values()].filter(({ found }) => !found),
    ({ checkpoint }) => checkpoint,
  )) {
    // Without that checkpoint, only the snapshot itself is left to go by.
    const checkpoint = store.read(id) ?? snapshot;
    const paths = new Set(own.map(({ path }) => path));
    const files = checkpoint.files.filter(({ path }) => paths.has(path));
    const lineages = own.every(({ isCommitted }) => isCommitted)
      ? { ...appliedAfter(checkpoint, reader), tree: 'none' as const }
      : lineagesAfter(checkpoint, reader, removed !== null);
    const fates = await followFiles(files, subjectOn(course, checkpoint, lineages), store);
    const byPath = new Map(fates.map((fate) => [fate.path, fate]));
    for (const state of own) state.found = byPath.get(state.path);
  }

  return direct.map((own) => {
    const { found, path, isCommitted } = states.get(own.path) ?? {};
    if (!found) return own;
    const fate = found.fate === 'in-tree' ? 'edited' : found.fate;
    return {
      ...found,
      fate,
      path: own.path,
      lines: own.lines,
      isSeenToGo: !isCommitted,
      isMoved: found.holder?.kind === 'tree' && (found.isMoved || path !== own.path),
    };
  });
}
