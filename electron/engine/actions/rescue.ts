import { join, resolve } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import type { Desk } from '../desk/desk';
import type { Snapshot } from '../snapshots/manifest';
import { rescueFiles, rescuePatch } from '../snapshots/rescue';
import { entriesOf } from '../system/files';
import type { Entry } from '../tasks/entries';
import type { Actions } from './context';
import { loadTarget } from './targets';

const RESCUES = { files: rescueFiles, patch: rescuePatch };

function requireSnapshot(desk: Desk, entry: Entry): Snapshot {
  const snapshot = desk.snapshotOf(entry);
  if (snapshot) return snapshot;
  throw new DeskError(
    'nothing-to-give',
    'There is no snapshot of this handoff. One is taken when the window or `check` sees its uncommitted work in sync.',
  );
}

const rescueName = ({ repo }: Entry): string =>
  `${repo?.name ?? 'work'}-rescued-${new Date().toISOString().slice(0, 19).replace(/\D/g, '')}`;

export const rescueActions = {
  'handoff.rescueName': ({ id }, { watched: { desk } }) => {
    requireSnapshot(desk, desk.entry(id));
    return rescueName(desk.entry(id));
  },

  'handoff.rescueTo': ({ id, as, path }, { watched: { desk } }) => {
    const entry = desk.entry(id);
    const destination = as === 'files' && entriesOf(path).length > 0 ? join(path, rescueName(entry)) : path;
    return RESCUES[as](requireSnapshot(desk, entry), desk.snapshots, destination);
  },

  'save.rescue': async ({ target, as, path }, context) => {
    const { desk, entry } = await loadTarget(target, context);
    return RESCUES[as](requireSnapshot(desk, entry), desk.snapshots, resolve(path));
  },
} satisfies Actions;
