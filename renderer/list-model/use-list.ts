import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Row } from '../../shared/views';
import { queries } from '../engine/queries';
import { setView, useView } from '../state/view';
import { chosenGroups, groupRows, listItems, VIEWS, type Group, type Item } from './model';

export interface ListModel {
  groups: Group[];
  items: Item[];
  /** The listed rows, in order. */
  rows: Row[];
  selected: Row | null;
  several: Row[];
  merged: Row[];
  superseded: Row[];
  /** The search that `items` answers, which trails what is typed by a moment. */
  query: string;
  /** How many matches lie outside what is listed. */
  otherMatches: number;
}

function useMatches(): { query: string; matches: Set<string> | null } {
  const typed = useView(({ query }) => query.trim());
  const found = useQuery({
    ...queries.search(typed),
    enabled: typed !== '',
    placeholderData: keepPreviousData,
  }).data;
  const { query = '', ids } = (typed && found) || {};
  // A letter that rules nothing out leaves the list as it is.
  const matches = useMemo(() => (ids === undefined ? null : new Set(ids ? ids.split(',') : [])), [ids]);
  return { query, matches };
}

export function useList(): ListModel {
  const all = useQuery(queries.rows()).data;
  const { query, matches } = useMatches();
  const { view, repoKey, filters, unfolded, selectedId, selectedIndex, several } = useView(
    useShallow(({ view, repoKey, filters, unfolded, selectedId, selectedIndex, several }) => ({
      view,
      repoKey,
      filters,
      unfolded,
      selectedId,
      selectedIndex,
      several,
    })),
  );

  const groups = useMemo(() => groupRows(all?.values() ?? []), [all]);
  // Only a folded selection changes what is listed, so moving through the list does not rebuild it.
  const foldedId = selectedId && !matches && all?.get(selectedId)?.supersededBy ? selectedId : null;
  const items = useMemo(
    () => listItems(groups, { view, repoKey, filters, unfolded, selectedId: foldedId, matches }),
    [groups, view, repoKey, filters, unfolded, foldedId, matches],
  );
  const rows = useMemo(() => items.filter((item) => item.kind === 'row').map(({ row }) => row), [items]);
  const inBulk = useMemo(() => {
    const inRepo = chosenGroups(groups, repoKey).flatMap((group) => group.rows);
    return {
      merged: inRepo.filter(VIEWS.finished),
      superseded: inRepo.filter(({ state, isLost }) => state === 'superseded' && !isLost),
    };
  }, [groups, repoKey]);

  const found = rows.findIndex(({ id }) => id === selectedId);
  const index = found >= 0 ? found : Math.min(selectedIndex, rows.length - 1);
  const selected = rows[index] ?? null;
  const shownId = selected?.id;
  // Remembered, so that a handoff arriving above does not take the selection.
  useEffect(() => {
    if (shownId) setView({ selectedId: shownId, selectedIndex: index });
  }, [shownId, index]);

  return {
    groups,
    items,
    rows,
    selected,
    several: useMemo(() => several.flatMap((id) => all?.get(id) ?? []), [several, all]),
    ...inBulk,
    query,
    otherMatches: matches ? Math.max(matches.size - rows.length, 0) : 0,
  };
}
