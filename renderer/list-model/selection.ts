// The one place that decides what is selected.

export interface Selection {
  /** The line that the keys act on. Null while nothing is listed, and after that line has left by itself. */
  key: string | null;
  /** Where that is or was. -1 until there has been one. */
  index: number;
  /** Set when several are selected. The first is where a range began. */
  several: string[];
  /** The lines that stood above and below it before the user moved it. The next step goes on from there. */
  between?: [above: string | undefined, below: string | undefined];
}

export type SelectionEvent =
  /** Lines came, went or moved. With `movesOn`, a neighbour takes over if the selected one went. */
  | { kind: 'listed'; movesOn?: boolean }
  /** The user asked for another list. The selection stays if it is in that one too. */
  | { kind: 'narrowed' }
  | { kind: 'top' }
  /** `range` selects from where the selection began to this line, and `toggle` adds or removes just it. */
  | { kind: 'choose'; key: string; mode?: 'range' | 'toggle' }
  | { kind: 'move'; step: number; isExtending: boolean }
  /** The selected line is about to go elsewhere in this list, as by a pin. */
  | { kind: 'moving' }
  | { kind: 'all' }
  | { kind: 'one' };

export const NO_SELECTION: Selection = { key: null, index: -1, several: [] };

function at(keys: string[], wanted: number, several: string[] = []): Selection {
  if (keys.length === 0) return NO_SELECTION;
  const index = Math.max(0, Math.min(wanted, keys.length - 1));
  return { key: keys[index] ?? null, index, several: several.length > 1 ? several : [] };
}

function upTo(keys: string[], { several, index }: Selection, end: number): Selection {
  const from = several[0] === undefined ? at(keys, index).index : keys.indexOf(several[0]);
  const to = at(keys, end).index;
  const range = keys.slice(Math.min(from, to), Math.max(from, to) + 1);
  return at(keys, to, from > to ? range.reverse() : range);
}

function toggled(keys: string[], selection: Selection, key: string): Selection {
  const current = selection.several.length > 0 ? selection.several : [selection.key ?? key];
  const several = current.includes(key) ? current.filter((other) => other !== key) : [...current, key];
  return at(keys, keys.indexOf(several.at(-1) ?? key), several);
}

function stepFrom({ index, between }: Selection, step: number, keys: string[]): number {
  if (!between) return index + step;
  const neighbour = between[step > 0 ? 1 : 0];
  if (neighbour === undefined) return step * Infinity;
  return keys.includes(neighbour) ? keys.indexOf(neighbour) + step - Math.sign(step) : index + step;
}

/** `keys` are those of the lines that are listed now, in order. */
export function reduceSelection(selection: Selection, event: SelectionEvent, keys: string[]): Selection {
  const { key, index, several, between } = selection;
  switch (event.kind) {
    case 'listed': {
      const listed = new Set(several.length > 0 ? keys : []);
      const left = several.filter((each) => listed.has(each));
      const found = keys.indexOf((left.includes(key ?? '') ? key : (left.at(-1) ?? key)) ?? '');
      // The next key was meant for the line that has gone.
      if (found < 0 && index >= 0 && keys.length > 0 && !(event.movesOn && key))
        return { key: null, index, several: [] };
      const next = at(keys, found < 0 ? index : found, left.length === several.length ? several : left);
      return between && next.key === key ? { ...next, between } : next;
    }
    case 'narrowed':
      return at(keys, keys.indexOf(key ?? ''));
    case 'top':
      return at(keys, 0);
    case 'choose':
      if (!keys.includes(event.key)) return reduceSelection(selection, { kind: 'listed' }, keys);
      if (event.mode === 'toggle') return toggled(keys, selection, event.key);
      return event.mode ? upTo(keys, selection, keys.indexOf(event.key)) : at(keys, keys.indexOf(event.key));
    case 'move':
      if (key === null) return at(keys, event.step > 0 ? index + event.step - 1 : index + event.step);
      if (event.isExtending) return upTo(keys, selection, index + event.step);
      return at(keys, stepFrom(selection, event.step, keys));
    case 'moving':
      return { ...selection, between: between ?? [keys[index - 1], keys[index + 1]] };
    case 'all':
      return at(keys, index, keys);
    case 'one':
      return { ...selection, several: [] };
  }
}
