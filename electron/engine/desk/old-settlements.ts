import type { JsonFile } from '../base/store/json-file';
import type { States } from '../base/store/states';
import { snapshotKey } from '../model/baseline';
import type { Entry } from '../tasks/entry';
import type { CheckpointStore } from '../work/checkpoints/store';

/**
 * Format 1 kept rescued and dismissed files in a handoff's mark. Only the handoff leads from there to its snapshot,
 * so they move when it is first checked.
 */
export async function moveSettlements(
  entries: Entry[],
  states: JsonFile<States>,
  store: CheckpointStore,
): Promise<void> {
  for (const { markKey, baseline } of entries) {
    const { rescuedPaths, dismissedPaths } = states.value.marks[markKey] ?? {};
    const pointer =
      (rescuedPaths?.length || dismissedPaths?.length) && store.pointers.read(snapshotKey(baseline));
    if (!pointer) continue;
    if (rescuedPaths) store.settle(pointer.checkpoint, 'rescued', rescuedPaths);
    if (dismissedPaths) store.settle(pointer.checkpoint, 'dismissed', dismissedPaths);
    await states.update((current) => ({
      ...current,
      marks: {
        ...current.marks,
        [markKey]: { ...current.marks[markKey], rescuedPaths: undefined, dismissedPaths: undefined },
      },
    }));
  }
}
