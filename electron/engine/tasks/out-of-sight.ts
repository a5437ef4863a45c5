// Which tasks are listed from the store, since their latest revision is in no file that we can see.
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { groupBy } from '../../../shared/memo';
import { isInside } from '../../common/paths';
import { isRecent } from '../agents/sessions/files';
import { isFolder, isOutOfReach, linkStatOf, realPath, statOf } from '../base/files';
import { formatOf, SESSION_FORMAT } from '../formats';
import type { Absence, Revision } from '../model/task';
import type { Arrangement } from './entries';
import type { Entry } from './entry';
import type { Found } from './locate/task-folder';
import { textsOnDisk } from './read/handoff';
import type { Slotted } from './revisions';

/** The one that speaks for a task, sessions apart. One that was deleted on purpose gives way to another that is still there. */
export function latestOf(
  revisions: Revision[],
  isInSight: (revision: Revision) => boolean,
): Revision | undefined {
  const lasting = revisions.filter(
    (each) => !each.isPassing || (isInSight(each) && each.format !== SESSION_FORMAT.id),
  );
  const hasGivenWay = (each: Revision): boolean =>
    !isInSight(each) &&
    each.gone !== undefined &&
    each.gone.how !== 'parked' &&
    !(each.gone.how === 'deleted' && each.mark.doneAt);
  return (
    lasting.findLast((each) => isInSight(each) || (each === lasting.at(-1) && !hasGivenWay(each))) ??
    lasting.at(-1)
  );
}

/** A session that is too old to be listed, or whose transcript is gone, while its work may yet be lost. */
function keptSession(revision: Revision | undefined, { keptHandoffs, lists, store }: Arrangement): Found[] {
  if (revision?.format !== SESSION_FORMAT.id || revision.gone || !lists(revision)) return [];
  const { path, snapshot, mark, named } = revision;
  // Its snapshot stops being needed once it is seen to have gone on.
  const isAtStake = mark.doneAt ? store.pointers.has(snapshot) : store.pointers.isNeeded(snapshot);
  const kept = isAtStake && !isRecent(statOf(path ?? '')?.mtimeMs ?? 0) && keptHandoffs.of(revision);
  return kept && kept.handoff.session ? [{ handoff: kept.handoff, named, kept, revision }] : [];
}

export function outOfSight(found: Slotted[], arrangement: Arrangement): Found[] {
  const { ledger, keptHandoffs, lists } = arrangement;
  const keys = new Set(found.map(({ key }) => key));
  const present = found.filter(({ kept }) => !kept);
  const paths = new Set(present.map(({ handoff }) => handoff.path));
  const bySlot = groupBy(present, ({ slot }) => slot);
  return ledger.tasks().flatMap((task) => {
    const all = ledger.ofTask(task);
    const revision = latestOf(all, ({ key }) => keys.has(key));
    if (!revision && !all.some(({ key }) => keys.has(key))) return keptSession(all.at(-1), arrangement);
    if (!revision?.path || keys.has(revision.key) || revision.isPassing) return [];
    const { path, slot, gone, named } = revision;
    if (gone?.how === 'trashed' || gone?.how === 'expired') return [];
    // Such a format says itself which version of a file counts.
    if (formatOf(revision).traits?.isNeverSuperseded && bySlot.has(slot)) return [];
    // Outside a repo, no stash or branch can hold it, so an earlier text in its place means that the edit was undone.
    const earlier = bySlot.get(slot)?.find(({ key }) => ledger.get(key)?.task === task);
    if (!revision.repoPath && !revision.mark.doneAt && earlier && textsOnDisk(earlier.handoff)) {
      ledger.put(revision, { gone: { how: 'deleted', at: Date.now() } });
      return [];
    }
    // A file that exists but was not found may only be out of scope.
    if ((!paths.has(path) && linkStatOf(path)) || !lists(revision)) return [];
    const kept = keptHandoffs.of(revision);
    return { handoff: kept.handoff, named, kept, revision };
  });
}

/** For a file that lay in no repo, whose fate git cannot tell. */
export function absenceOutsideRepo({ handoff: { path, foundIn }, kept }: Entry): Absence {
  if (kept?.isOverwritten || linkStatOf(path ?? '')) return { kind: 'overwritten' };
  if (isOutOfReach(dirname(path ?? ''))) return { kind: 'missing' };
  if (foundIn === 'temp' || foundIn === 'kept' || isInside(path ?? '', realPath(tmpdir())))
    return { kind: 'temp-cleared' };
  // A folder that is gone may be on a drive that is away.
  return { kind: foundIn === 'home' || isFolder(dirname(path ?? '')) ? 'deleted' : 'missing' };
}
