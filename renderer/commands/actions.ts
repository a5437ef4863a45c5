// What buttons, keys and menus do. Each reports its own outcome.
import type { Request } from '../../shared/api/page';
import type { Detail } from '../../shared/detail';
import type { Added, Copied } from '../../shared/results';
import { call } from '../engine/call';
import { select } from '../list-model/navigation';
import { attempt, showCopy, toast } from '../state/feedback';
import { typedIsSaved } from '../state/typed';
import { recordChange } from '../state/undo';
import { openDialog } from '../state/view';
import { changeSettings, showSettings } from './settings';

const SECRET_COPIED =
  'Copied exactly as written, with something that looks like a secret. Mind where you paste it.';

export function copy(key: string, copying: Promise<Copied | void>): void {
  attempt(
    showCopy(key, copying).then((copied) => {
      const warnings = [copied?.hasSecret && SECRET_COPIED, copied?.warning].filter(Boolean);
      if (warnings.length > 0) toast(warnings.join(' '));
    }),
  );
}

export const copyPrompt = (id: string): void =>
  copy(
    id,
    typedIsSaved().then(() => call('handoff.copyPrompt', { id })),
  );

export function copyCommand(request: Request<'handoff.copyCommand'>): void {
  const copying = typedIsSaved().then(async () => {
    const copied = await call('handoff.copyCommand', request);
    // Asked for by key or menu, it has no button to confirm on.
    if (!request.shell) toast('Command copied');
    return copied;
  });
  copy(`command ${request.agent}`, copying);
}

export function rescue(id: string, as: 'files' | 'patch'): void {
  const work = call('handoff.rescue', { id, as });
  recordChange(work, { what: 'a rescue', undo: null, isChange: Boolean });
  attempt(work.then((message) => message && toast(message)));
}

/** As a worktree that is ready to run, or as files where there is no repo to make one in. */
export function getBack({ id, loss, snapshot, canTransfer }: Detail): void {
  if (loss && !loss.isBaseline) openDialog({ kind: 'restore', id: loss.checkpoint, source: 'checkpoint' });
  else if (canTransfer) openDialog({ kind: 'restore', id, source: 'handoff' });
  else rescue(id, snapshot?.files ? 'files' : 'patch');
}

export async function showAdded(added: Added | null): Promise<void> {
  if (added?.task) openDialog({ kind: 'restore', id: added.task, source: 'file' });
  if (added?.id) select(added.id);
  if (added?.message) toast(added.message);
  await showSettings();
}

export const addPlace = (path: string): Promise<void> =>
  changeSettings(`adding ${path}`, () => call('places.add', { path })).then(showAdded);

export const askForPlace = (kind: Request<'places.pick'>['kind']): Promise<Added | null> =>
  changeSettings(`adding the ${kind}`, () => call('places.pick', { kind }));

export const pickPlace = (kind: Request<'places.pick'>['kind']): void =>
  attempt(askForPlace(kind).then(showAdded));
