// From all rows to what the list and the sidebar show. Pure, so that it can be tested without a page.
import { isOpen, isWaiting, type Repo } from '../../shared/handoff';
import { groupBy } from '../../shared/memo';
import { hasDrifted, worse, type Badge } from '../../shared/verdict';
import type { Row } from '../../shared/views';
import type { ViewName, ViewState } from '../state/view';

export interface Group {
  key: string;
  repo: Repo | null;
  rows: Row[];
}

export type Item =
  | { kind: 'repo'; key: string; repo: Repo | null }
  | {
      kind: 'row';
      key: string;
      row: Row;
      position: number;
      older: number;
      isUnfolded: boolean;
      isOlder: boolean;
    };

const NO_REPO = 'no repo';

export const VIEWS: Record<ViewName, (row: Row) => boolean> = {
  open: isWaiting,
  drifted: ({ state, badge }) => isOpen(state) && hasDrifted(badge),
  questions: ({ state, questions }) => isOpen(state) && questions > 0,
  finished: ({ state, badge }) => isOpen(state) && badge === 'merged',
  lost: ({ isLost }) => isLost,
  done: ({ state }) => state === 'done',
};

/** Newest first. No verdict or state affects the order, so rows stay put while checks arrive. */
export function groupRows(rows: Iterable<Row>): Group[] {
  const sorted = [...rows].sort((a, b) =>
    a.time === b.time ? (a.id < b.id ? -1 : 1) : a.time < b.time ? 1 : -1,
  );
  return [...groupBy(sorted, ({ repo }) => repo?.key ?? NO_REPO)]
    .map(([key, members]) => ({ key, repo: members[0]?.repo ?? null, rows: members }))
    .sort((a, b) => Number(a.repo === null) - Number(b.repo === null));
}

/** The group of the repo that is chosen in the sidebar, or all of them. */
export function chosenGroups(groups: Group[], repoKey: string | null): Group[] {
  return groups.filter(({ key }) => repoKey === null || key === repoKey);
}

export function worstOpen({ rows }: Group): { open: number; worst: Badge } {
  const open = rows.filter(VIEWS.open);
  return {
    open: open.length,
    worst: open.reduce<Badge>((worst, { badge }) => worse(worst, badge), open[0]?.badge ?? 'in-sync'),
  };
}

export type Narrowing = Pick<ViewState, 'view' | 'repoKey' | 'filters' | 'unfolded' | 'selectedId'> & {
  matches: Set<string> | null;
};

export function listItems(
  groups: Group[],
  { view, repoKey, filters, unfolded, selectedId, matches }: Narrowing,
): Item[] {
  // A search or a filter of states lists superseded handoffs in their own right.
  const isFlat = matches !== null || filters.state !== '';
  const isInView = (row: Row): boolean => {
    if (filters.state === '')
      return VIEWS[view](row) || (isFlat && view === 'open' && row.state === 'superseded');
    return (
      (filters.state === 'all' || row.state === filters.state) &&
      (view === 'done' || VIEWS[view]({ ...row, state: 'pending' }))
    );
  };
  const passes = (row: Row): boolean =>
    (matches?.has(row.id) ?? true) &&
    (!filters.verdict || row.badge === filters.verdict) &&
    (!filters.format || row.format === filters.format) &&
    isInView(row);

  const items: Item[] = [];
  let position = 0;
  for (const { key, repo, rows } of chosenGroups(groups, repoKey)) {
    const shown = rows.filter(passes);
    if (shown.length === 0) continue;
    items.push({ kind: 'repo', key, repo });
    const folded = isFlat
      ? null
      : groupBy(rows, ({ supersededBy, isLost }) => (isLost ? null : supersededBy));
    for (const row of shown) {
      const older = folded?.get(row.id) ?? [];
      // A handoff that is superseded while it is being read stays in sight.
      const isUnfolded =
        older.length > 0 && (unfolded.includes(row.id) || older.some(({ id }) => id === selectedId));
      items.push({
        kind: 'row',
        key: row.id,
        row,
        position: ++position,
        older: older.length,
        isUnfolded,
        isOlder: false,
      });
      for (const child of isUnfolded ? older : [])
        items.push({
          kind: 'row',
          key: child.id,
          row: child,
          position: ++position,
          older: 0,
          isUnfolded: false,
          isOlder: true,
        });
    }
  }
  return items;
}
