// What buttons, keys and menus do. Each reports its own outcome.
import type { Request } from '../../shared/api/page';
import type { Added, Copied, Row } from '../../shared/views';
import { clip, count, someOf } from '../../shared/wording';
import { call } from '../engine/call';
import { select } from '../engine/pushes';
import { keys, refetch } from '../engine/queries';
import { attempt, confirmCopy, toast, useFeedback } from '../state/feedback';
import { openDialog, setView } from '../state/view';

export function copy(key: string, copying: Promise<Copied | void>): void {
  attempt(
    copying.then((copied) => {
      confirmCopy(key);
      if (copied?.hasSecret)
        toast('Copied exactly as written, with something that looks like a secret. Mind where you paste it.');
    }),
  );
}

export const copyPrompt = (id: string): void => copy(id, call('handoff.copyPrompt', { id }));

export function copyCommand(request: Request<'handoff.copyCommand'>): void {
  const copying = call('handoff.copyCommand', request).then((copied) => {
    // Asked for by key or menu, it has no button to confirm on.
    if (!request.shell) toast('Command copied');
    return copied;
  });
  copy(`command ${request.agent}`, copying);
}

function undoable(message: string, work: Promise<unknown>, undo: () => Promise<unknown>): void {
  attempt(
    work.then(() => {
      useFeedback.setState(({ undos }) => ({ undos: [...undos, undo] }));
      toast(message, 'undoable');
    }),
  );
}

export function markDone(rows: Row[], isDone: boolean, isConfirmed = false): void {
  const changing = rows.filter(({ state }) => (state === 'done') !== isDone);
  const [first] = changing;
  if (!first) return;
  const lost = changing.filter(({ isLost }) => isLost).map(({ title }) => `“${clip(title, 60)}”`);
  if (lost.length > 0 && !isConfirmed) {
    return openDialog({
      kind: 'confirm',
      title: 'Lost work has not been rescued',
      text: `${someOf(lost)} lost uncommitted work. Once done, it leaves the list, and its snapshot is kept for 30 days.`,
      action: 'Mark done anyway',
      onConfirm: () => markDone(rows, isDone, true),
    });
  }
  const ids = changing.map(({ id }) => id);
  const what = ids.length === 1 ? `“${clip(first.title, 60)}”` : count(ids.length, 'handoff');
  setView({ several: [] });
  undoable(
    isDone ? `Marked ${what} done` : `Reopened ${what}`,
    call('rows.markDone', { ids, isDone }),
    async () => {
      await call('rows.markDone', { ids, isDone: !isDone });
      if (ids.length === 1) setView({ selectedId: first.id });
    },
  );
}

export function keepOpen(id: string): void {
  undoable('Kept open beside the newer handoff', call('handoff.keepOpen', { id, isKeptOpen: true }), () =>
    call('handoff.keepOpen', { id, isKeptOpen: false }),
  );
}

export function rescue(id: string, as: 'files' | 'patch'): void {
  attempt(call('handoff.rescue', { id, as }).then((message) => message && toast(message)));
}

export function dismissLoss({ id, title }: Row): void {
  undoable(
    `Dismissed the lost work of “${clip(title, 60)}”`,
    call('handoff.dismissLoss', { id, isDismissed: true }),
    async () => {
      await call('handoff.dismissLoss', { id, isDismissed: false });
      setView({ selectedId: id });
    },
  );
}

export function hide(row: Row, isConfirmed = false): void {
  const title = `“${clip(row.title, 60)}”`;
  if (row.isLost && !isConfirmed) {
    return openDialog({
      kind: 'confirm',
      title: 'Lost work has not been rescued',
      text: `${title} lost uncommitted work. While it is hidden, nothing reminds you of that.`,
      action: 'Hide anyway',
      onConfirm: () => hide(row, true),
    });
  }
  const hiding = call('handoff.hide', { id: row.id });
  undoable(`Hid ${title}. Settings > Places shows it again`, hiding, async () => {
    await call('places.toggle', { id: await hiding });
    select(row.id);
  });
}

export function trash({ id, title }: Row): void {
  openDialog({
    kind: 'confirm',
    title: 'Move to Trash?',
    text: `“${clip(title, 80)}” goes to the system's trash, where you can get it back. Its repo is not touched.`,
    action: 'Move to Trash',
    onConfirm: () => attempt(call('handoff.trash', { id }).then(() => toast('Moved to the Trash'))),
  });
}

export async function showAdded(added: Added | null): Promise<void> {
  if (added?.task) openDialog({ kind: 'restore', id: added.task, isImport: true });
  if (added?.id) select(added.id);
  if (added?.message) toast(added.message);
  await Promise.all([refetch(keys.settings), refetch(keys.repos)]);
}

export const pickPlace = (kind: Request<'places.pick'>['kind']): void =>
  attempt(call('places.pick', { kind }).then(showAdded));
