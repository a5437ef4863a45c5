// The two ways to deal with lost work: get it back, or say that its loss was meant.
import { join, resolve } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import type { Rescued } from '../../../shared/results';
import { count } from '../../../shared/wording';
import { entriesOf } from '../base/files';
import type { Checked } from '../check/check';
import type { Desk } from '../desk/desk';
import type { Entry } from '../tasks/entry';
import type { Snapshot } from '../work/snapshots/manifest';
import { rescueFiles, rescuePatch } from '../work/snapshots/rescue';
import type { Actions } from './context';
import { formerAt, loadTarget } from './targets';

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
async function rescue(
  desk: Desk,
  entry: Entry,
  { as, path }: { as: keyof typeof RESCUES; path: string },
  check: () => Promise<Checked>,
): Promise<Rescued> {
  const { leftOut, ...rescued } = await RESCUES[as](requireSnapshot(desk, entry), desk.snapshots, path);
  await check()
    .then((checked) => desk.settleLoss(checked, 'rescued', leftOut))
    .catch(desk.notices.report);
  return rescued;
}

async function dismiss(desk: Desk, checked: Checked, isDismissed: boolean): Promise<string> {
  if (!isDismissed) {
    await desk.mark([checked.entry.id], { rescuedPaths: [], dismissedPaths: [] });
    return 'Its lost work, if any, is listed again.';
  }
  const files = await desk.settleLoss(checked, 'dismissed');
  if (files === 0) throw new DeskError('nothing-to-give', 'This handoff has no lost work.');
  return `Dismissed the loss in ${count(files, 'file')} as meant. The snapshot stays, so a rescue still works.`;
}

export const rescueActions = {
  'handoff.rescueName': ({ id }, { watched: { desk } }) => {
    requireSnapshot(desk, desk.entry(id));
    return rescueName(desk.entry(id));
  },

  'handoff.rescueTo': ({ id, as, path }, { watched: { desk, monitor } }) => {
    const entry = desk.entry(id);
    const destination = as === 'files' && entriesOf(path).length > 0 ? join(path, rescueName(entry)) : path;
    return rescue(desk, entry, { as, path: destination }, () => monitor.checkAfresh(id));
  },

  'handoff.dismissLoss': async ({ id, isDismissed }, { watched: { desk, monitor, feed } }) => {
    // What the user saw is what they dismiss, so this is not checked again.
    const entry = desk.entry(id);
    const check = desk.results.of(entry);
    await dismiss(desk, check ? { entry, check } : await monitor.checkAfresh(id), isDismissed);
    await feed.flush();
  },

  'save.rescue': async ({ target, as, path }, context) => {
    const { desk, entry: named } = await loadTarget(target, context);
    // A reset that wipes the work can also put an older handoff back at the same path.
    const entry = desk.snapshotOf(named)?.files.length
      ? named
      : (formerAt(desk, named.handoff.path) ?? named);
    return rescue(desk, entry, { as, path: resolve(path) }, () => desk.checkAfresh(entry.id));
  },

  'save.dismissal': async ({ target, isDismissed }, context) => {
    const { desk, entry } = await loadTarget(target, context);
    return dismiss(desk, await desk.checkAfresh(entry.id), isDismissed);
  },
} satisfies Actions;
