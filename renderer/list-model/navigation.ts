// Where the user goes in the list.
import type { Row } from '../../shared/rows';
import type { FoldedTier } from '../../shared/tiers';
import { dismissError } from '../state/feedback';
import { inTurn } from '../state/in-turn';
import { setView } from '../state/view';
import { isFiltered, NO_FILTERS, type Filters, type Line } from './items';
import { listedRepos } from './repos';
import { changeSelection, relist, useList, type ListState } from './store';
import { homeOf, type ViewName } from './views';

const MAX_ROW_WAIT_MS = 3000;

const UNNARROWED = {
  filters: NO_FILTERS,
  typed: '',
  query: '',
  ranks: null,
  isEverywhere: false,
} satisfies Partial<ListState>;

/** A search and filters end here, so that a view lists just what the sidebar counts. */
export function goTo(view: ViewName, repoKey: string | null = null): void {
  dismissError();
  setView({ pane: 'list', showsLeftBehind: false, showsFilters: false });
  inTurn(() => relist({ ...UNNARROWED, view, repoKey, wanted: null }, { kind: 'narrowed' }));
}

/** By its place in the sidebar, from 0. */
export function goToRepo(index: number): void {
  const { groups, repoKey } = useList.getState();
  const repo = listedRepos(groups, repoKey, Date.now())[index];
  if (repo) goTo('open', repo.key);
}

export const setFilters = (filters: Filters): void =>
  relist({ filters, isEverywhere: false }, { kind: isFiltered(filters) ? 'narrowed' : 'widened' });

export const searchEverywhere = (): void => relist({ isEverywhere: true }, { kind: 'widened' });

function reveal(row: Row): void {
  setView({ showsLeftBehind: false });
  const choice = { kind: 'choose', key: row.id } as const;
  if (useList.getState().keys.includes(row.id)) return changeSelection(choice);
  relist({ ...UNNARROWED, view: homeOf(row) ?? 'open', repoKey: null, followsTop: false }, choice);
}

function want(id: string, isReady: (row: Row) => boolean = () => true): void {
  useList.setState({ wanted: { id, isReady } });
  selectWanted();
}

/** Brings a task into view as soon as its row is here, since an answer can overtake its rows. */
export const select = (id: string): void => inTurn(() => want(id));

/** The same for an Undo, whose turn it is already. It settles once the row `isReady`, or has not come for long. */
export function selectUndone(id: string, isReady?: (row: Row) => boolean): Promise<void> {
  want(id, isReady);
  return new Promise((resolve) => {
    const end = (): void => {
      stop();
      resolve();
    };
    const stop = useList.subscribe(({ wanted }) => wanted?.id !== id && end());
    setTimeout(end, useList.getState().wanted ? MAX_ROW_WAIT_MS : 0);
  });
}

export function selectWanted(): void {
  const { wanted, all } = useList.getState();
  const row = wanted && all.get(wanted.id);
  if (!row || !wanted.isReady(row)) return;
  useList.setState({ wanted: null });
  reveal(row);
}

/** It leaves the selection on the line that stands for the others. */
export function setUnfolded(key: FoldedTier, isUnfolded: boolean): void {
  const others = useList.getState().unfolded.filter((other) => other !== key);
  relist({ unfolded: isUnfolded ? [...others, key] : others, followsTop: false }, { kind: 'choose', key });
}

export function foldAround(line: Line): void {
  const key = line.kind === 'fold' ? line.key : line.parent;
  if (key) setUnfolded(key, false);
}
