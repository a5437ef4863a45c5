// Where the user goes in the list.
import type { Row } from '../../shared/rows';
import { dismissError } from '../state/feedback';
import { setView } from '../state/view';
import { dormantKey, NO_FILTERS, type Line } from './items';
import { afterSearch, search } from './search';
import { changeSelection, relist, useList, type ListState } from './store';
import { isDormant } from './views';

export function narrow(change: Partial<Pick<ListState, 'view' | 'repoKey' | 'filters'>>): void {
  dismissError();
  setView({ pane: 'list', showsLeftBehind: false });
  relist({ ...change, wanted: null }, { kind: 'narrowed' });
}

function reveal(row: Row): void {
  const { keys, all, unfolded } = useList.getState();
  setView({ showsLeftBehind: false });
  const choice = { kind: 'choose', key: row.id } as const;
  if (keys.includes(row.id)) return changeSelection(choice);
  const newer = row.state === 'superseded' && !row.isLost ? all.get(row.supersededBy ?? '') : undefined;
  const listed = newer ?? row;
  const folds = [newer?.id, isDormant(listed, Date.now()) && dormantKey(listed)].filter(
    (key) => typeof key === 'string',
  );
  search('');
  relist(
    {
      view: listed.state === 'done' ? 'done' : listed.snoozedUntil ? 'snoozed' : 'open',
      repoKey: null,
      filters: listed.state === 'superseded' && !listed.isLost ? { ...NO_FILTERS, state: 'all' } : NO_FILTERS,
      query: '',
      ranks: null,
      unfolded: [...unfolded, ...folds],
      followsTop: false,
    },
    choice,
  );
}

/** Brings a handoff into view as soon as its row is here and `isReady`, since an answer can overtake its rows. */
export function select(id: string, isReady: (row: Row) => boolean = () => true): void {
  afterSearch(() => {
    useList.setState({ wanted: { id, isReady } });
    selectWanted();
  });
}

export function selectWanted(): void {
  const { wanted, all } = useList.getState();
  const row = wanted && all.get(wanted.id);
  if (!row || !wanted.isReady(row)) return;
  useList.setState({ wanted: null });
  reveal(row);
}

/** Folding leaves the selection on the line that stands for the others. */
export function setUnfolded(key: string, isUnfolded: boolean): void {
  const others = useList.getState().unfolded.filter((other) => other !== key);
  relist({ unfolded: isUnfolded ? [...others, key] : others, followsTop: false }, { kind: 'choose', key });
}

export const foldAround = (line: Line): void =>
  setUnfolded(line.kind === 'row' && !line.isUnfolded ? (line.parent ?? line.key) : line.key, false);
