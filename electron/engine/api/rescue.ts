// The two ways to deal with lost work: get it back, or say that its loss was meant.
import { resolve } from 'node:path';
import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import type { Rescued } from '../../../shared/results';
import { count } from '../../../shared/wording';
import type { Desk } from '../desk/desk';
import type { Entry } from '../tasks/entry';
import type { Snapshot } from '../work/snapshots/manifest';
import { rescueFiles, rescuePatch } from '../work/snapshots/rescue';
import type { Actions, Context } from './context';
import { formerAt } from './targets';

const RESCUES = { files: rescueFiles, patch: rescuePatch };

function requireSnapshot(desk: Desk, entry: Entry): Snapshot {
  const snapshot = desk.snapshotOf(entry);
  if (snapshot && snapshot.files.length > 0) return snapshot;
  throw new DeskError(
    'nothing-to-give',
    'There is no snapshot of this handoff. One is taken when the window or `check` sees its uncommitted work as it was left.',
  );
}

const rescueName = ({ repo }: Entry): string =>
  `${repo?.name ?? 'work'}-rescued-${new Date().toISOString().slice(0, 19).replace(/\D/g, '')}`;

/** The files are written before git is asked anything, and stand whether or not the rescue can be noted. */
async function rescue({ target, as, path }: Input<'handoff.rescueTo'>, { door }: Context): Promise<Rescued> {
  const { desk, entry, checkAfresh } = await door.find(target);
  // A reset that wipes the work can also put an older handoff back at the same path.
  const former = desk.snapshotOf(entry)?.files.length ? undefined : formerAt(desk, entry.handoff.path);
  const { leftOut, ...rescued } = await RESCUES[as](
    requireSnapshot(desk, former ?? entry),
    desk.snapshots,
    resolve(path),
  );
  await (former ? desk.checkAfresh(former.id) : checkAfresh())
    .then((checked) => desk.settleLoss(checked, 'rescued', leftOut))
    .catch(desk.notices.report);
  return rescued;
}

async function dismiss(
  { target, isDismissed }: Input<'handoff.dismissLoss'>,
  { door }: Context,
): Promise<string> {
  const { desk, entry, checkAfresh } = await door.find(target);
  if (!isDismissed) {
    await desk.mark([entry.id], { rescuedPaths: [], dismissedPaths: [] });
    await door.show();
    return 'Its lost work, if any, is listed again.';
  }
  // What the user saw is what they dismiss, so a result that is on show is not checked again.
  const files = await desk.settleLoss(desk.lastChecked(entry.id) ?? (await checkAfresh()), 'dismissed');
  if (files === 0) throw new DeskError('nothing-to-give', 'This handoff has no lost work.');
  await door.show();
  return `Dismissed the loss in ${count(files, 'file')} as meant. The snapshot stays, so a rescue still works.`;
}

export const rescueActions = {
  'handoff.rescueName': ({ id }, { live: { desk } }) => {
    requireSnapshot(desk, desk.entry(id));
    return rescueName(desk.entry(id));
  },

  'handoff.rescueTo': rescue,
  'handoff.dismissLoss': dismiss,
} satisfies Actions;
