// The two ways to deal with lost work: get it back, or dismiss its loss.
import { basename } from 'node:path';
import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import type { Rescued } from '../../../shared/results';
import { count } from '../../../shared/wording';
import { typedPath } from '../../common/system/path-forms';
import { alarmOf, openAlarms } from '../check/standing';
import type { Desk } from '../desk/desk';
import type { Checkpoint } from '../model/checkpoint';
import { checkpointToRescue } from '../views/work';
import { noteRescue, rescueFiles, rescuePatch } from '../work/checkpoints/rescue';
import type { Actions, Context } from './context';
import { shownCheck, type Door, type Target } from './door';
import { checkpointNamed, keptAt } from './targets';

const RESCUES = { files: rescueFiles, patch: rescuePatch };

interface Source {
  checkpoint: Checkpoint;
  /** The paths whose loss a rescue settles. */
  lost: string[];
  /** Has the row show that. */
  checkAfresh?: () => Promise<unknown>;
}

const pathsOf = (files: { path: string }[] = []): string[] => files.map(({ path }) => path);

/** What a row's rescue gives. A repo that cannot be checked leaves the handoff's snapshot. */
async function sourceOfRow(target: Target): Promise<Source | null> {
  const { desk, entry, checkAfresh } = target;
  const check = await shownCheck(target);
  const checkpoint =
    checkpointToRescue(desk, entry, check) ??
    (entry.handoff.guards && newestWithFiles(desk, entry.handoff.guards.root));
  return checkpoint?.files.length ? { checkpoint, lost: pathsOf(alarmOf(check)?.files), checkAfresh } : null;
}

function newestWithFiles({ store }: Desk, root: string): Checkpoint | null {
  const header = store.inWorktree(root).find(({ listed }) => listed > 0);
  return header ? store.read(header.id) : null;
}

/** A loss is on the task's row, whichever of its revisions was named. */
async function withTasksLoss(target: Target): Promise<Target> {
  const {
    desk,
    entry: { supersededBy },
  } = target;
  if (!supersededBy || alarmOf(await shownCheck(target))) return target;
  const row = { desk, entry: desk.entry(supersededBy), checkAfresh: () => desk.checkAfresh(supersededBy) };
  return alarmOf(await shownCheck(row)) ? row : target;
}

async function sourceOf(target: string, door: Door): Promise<Source> {
  const checkpoint = await checkpointNamed(target, door.desk());
  if (checkpoint?.files.length === 0)
    throw new DeskError('nothing-to-give', 'Nothing was uncommitted at that checkpoint.');
  if (checkpoint) return { checkpoint, lost: pathsOf(checkpoint.files) };

  const found = await withTasksLoss(await door.find(target));
  const own = await sourceOfRow(found);
  // A reset that wipes the work can also put an older handoff back at the same path.
  const kept = !own && keptAt(found.desk, found.entry.handoff.path);
  const source = kept
    ? await sourceOfRow({ ...found, entry: kept, checkAfresh: () => found.desk.checkAfresh(kept.id) })
    : own;
  if (source) return source;
  throw new DeskError(
    'nothing-to-give',
    'No checkpoint has the uncommitted changes that this handoff left. `handoff-desk history` lists the checkpoints that there are.',
  );
}

/** The files stand whether or not the rescue can be noted. */
async function rescue(
  { target, as, path }: Input<'handoff.rescueTo'>,
  { door, notices }: Context,
): Promise<Rescued> {
  const { store } = door.desk();
  const { checkpoint, lost, checkAfresh } = await sourceOf(target, door);
  const { leftOut, ...rescued } = await RESCUES[as](checkpoint, store, typedPath(path));
  try {
    noteRescue(store, typedPath(path));
    if (lost.length > 0) {
      const skipped = new Set(leftOut);
      store.sequels.settle(
        checkpoint.id,
        'rescued',
        lost.filter((each) => !skipped.has(each)),
      );
      await door.showStore(checkAfresh);
    }
  } catch (error) {
    notices.report(error);
  }
  return rescued;
}

/** With `only`, no other loss than that checkpoint's is listed again. */
export async function dismissLoss(
  target: Target,
  isDismissed: boolean,
  door: Door,
  only?: string,
): Promise<string> {
  const { desk, checkAfresh } = target;
  const check = await shownCheck(target);
  if (!isDismissed) {
    for (const { before } of check.removals ?? [])
      if (!only || before.id === only) desk.store.sequels.unsettle(before.id);
    await door.showStore(checkAfresh);
    return 'Its lost work, if any, is listed again.';
  }
  const alarm = alarmOf(check);
  if (!alarm) throw new DeskError('nothing-to-give', 'This task has no lost work.');
  desk.store.sequels.settle(alarm.before.id, 'dismissed', pathsOf(alarm.files));
  await door.showStore(checkAfresh);
  const earlier = openAlarms(check).filter((each) => each !== alarm).length;
  return [
    `Dismissed the loss in ${count(alarm.files.length, 'file')}. Its checkpoint stays for now, so a rescue still works.`,
    ...(earlier > 0 ? [`${count(earlier, 'earlier loss is', 'earlier losses are')} still listed.`] : []),
  ].join(' ');
}

export const rescueActions = {
  'handoff.rescueName': async ({ id }, { door }) => {
    const { repo } = (await sourceOf(id, door)).checkpoint;
    return `${basename(repo.path) || 'work'}-rescued-${new Date().toISOString().slice(0, 19).replace(/\D/g, '')}`;
  },
  'handoff.rescueTo': rescue,
  'handoff.dismissLoss': async ({ target, isDismissed, checkpoint }, { door }) =>
    dismissLoss(await withTasksLoss(await door.find(target)), isDismissed, door, checkpoint),
} satisfies Actions;
