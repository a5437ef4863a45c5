import { setView, useView } from '../state/view';
import type { ListModel } from './use-list';

export const LIST_ID = 'handoffs';

type Selectable = Pick<ListModel, 'rows' | 'selected'>;

/** `range` selects from where the selection began to this row, and `toggle` adds or removes just it. */
export function selectRow(
  { rows, selected }: Selectable,
  id: string,
  mode: 'only' | 'range' | 'toggle',
): void {
  const { several } = useView.getState();
  const current = several.length > 0 ? several : selected ? [selected.id] : [];
  let ids = [id];
  if (mode === 'toggle')
    ids = current.includes(id) ? current.filter((other) => other !== id) : [...current, id];
  if (mode === 'range') {
    const [from = 0, to = 0] = [current[0], id].map((end) =>
      Math.max(
        rows.findIndex((row) => row.id === end),
        0,
      ),
    );
    ids = rows.slice(Math.min(from, to), Math.max(from, to) + 1).map((row) => row.id);
    if (from > to) ids.reverse();
  }
  setView({
    selectedId: ids.length === 1 ? ids[0] : id,
    several: ids.length > 1 ? ids : [],
    sourceLine: null,
  });
}

export function moveSelection(list: Selectable, step: number, isExtending: boolean): void {
  const index = list.rows.findIndex(({ id }) => id === list.selected?.id);
  const row = list.rows[Math.max(0, Math.min(index + step, list.rows.length - 1))];
  if (row) selectRow(list, row.id, isExtending ? 'range' : 'only');
}
