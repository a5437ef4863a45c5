// What buttons, keys and menus do. Each reports its own outcome.
import type { Request } from '../../shared/api/page';
import type { Added, Copied } from '../../shared/results';
import { call } from '../engine/call';
import { keys, refetch } from '../engine/queries';
import { select } from '../list-model/navigation';
import { attempt, confirmCopy, toast } from '../state/feedback';
import { typedIsSaved } from '../state/typed';
import { openDialog } from '../state/view';

const SECRET_COPIED =
  'Copied exactly as written, with something that looks like a secret. Mind where you paste it.';

export function copy(key: string, copying: Promise<Copied | void>): void {
  attempt(
    copying.then((copied) => {
      confirmCopy(key);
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
  attempt(call('handoff.rescue', { id, as }).then((message) => message && toast(message)));
}

export async function showAdded(added: Added | null): Promise<void> {
  if (added?.task) openDialog({ kind: 'restore', id: added.task, source: 'file' });
  if (added?.id) select(added.id);
  if (added?.message) toast(added.message);
  await Promise.all([refetch(keys.settings), refetch(keys.repos)]);
}

export const pickPlace = (kind: Request<'places.pick'>['kind']): void =>
  attempt(call('places.pick', { kind }).then(showAdded));
