// From all rows to the lines of the list. Pure, so that it can be tested without a page.
import { groupBy, upsert } from '../../shared/memo';
import type { Row } from '../../shared/rows';
import { TITLE_RANKS } from '../../shared/search';
import type { Preferences } from '../../shared/settings';
import {
  FOLDED_TIERS,
  isFolded,
  isUrgent,
  tierOf,
  TIERS,
  type FoldedTier,
  type Tier,
} from '../../shared/tiers';
import type { Badge } from '../../shared/verdict';
import { groupKey, newestFirst, rowsIn, type Group } from './groups';
import { homeOf, type ViewName } from './views';

export interface Filters {
  verdict: Badge | 'lost' | '';
  format: string;
}

export const NO_FILTERS: Filters = { verdict: '', format: '' };

/** The selected row as it was when it was chosen. It stays in sight, and moves only up, until it changes its home. */
export interface Held {
  id: string;
  home: ViewName | null;
  tier: Tier;
}

export interface Narrowing {
  view: ViewName;
  repoKey: string | null;
  filters: Filters;
  unfolded: FoldedTier[];
  /** The rank of each row that the search found. */
  ranks: ReadonlyMap<string, number> | null;
  /** Set while the search looks beyond the view, the repo and the filters. */
  isEverywhere: boolean;
  sort: Preferences['sort'];
  held: Held | null;
}

interface Heading {
  kind: 'heading';
  key: string;
  label: string;
  path: string | null;
}

export interface RowItem {
  kind: 'row';
  key: string;
  row: Row;
  /** The line that it is folded under. */
  parent: FoldedTier | null;
  namesRepo: boolean;
}

/** One line for the tasks that ask for nothing more. */
export interface FoldItem {
  kind: 'fold';
  key: FoldedTier;
  rows: Row[];
  isUnfolded: boolean;
}

export type Line = RowItem | FoldItem;
export type Item = Heading | Line;

export const isFiltered = (filters: Filters): boolean => Object.values(filters).some(Boolean);

function passes(row: Row, { view, repoKey, filters, ranks, isEverywhere }: Narrowing): boolean {
  if (ranks && !ranks.has(row.id)) return false;
  if (ranks && isEverywhere) return true;
  const home = homeOf(row);
  return (
    (repoKey === null || groupKey(row) === repoKey) &&
    (!filters.verdict || (row.isLost ? 'lost' : row.badge) === filters.verdict) &&
    (!filters.format || row.format === filters.format) &&
    // A search of the open ones also finds what is snoozed or superseded.
    (ranks && view === 'open' ? home !== 'done' : home === view)
  );
}

function section(label: string, lines: Line[], key = label, path: string | null = null): Item[] {
  return lines.length > 0 ? [{ kind: 'heading', key: `heading ${key}`, label, path }, ...lines] : [];
}

function linesOf(rows: Row[] = [], namesRepo: boolean, parent: FoldedTier | null = null): RowItem[] {
  return rows.map((row) => ({ kind: 'row', key: row.id, row, parent, namesRepo }));
}

/** Sorted once for each update of the rows, and not for each key that is typed. */
const byAge = new WeakMap<Group[], Row[]>();

function foundItems(rows: Row[], ranks: ReadonlyMap<string, number>): Item[] {
  // Within a rank, superseded ones come last.
  const orderOf = ({ id, state }: Row): number =>
    (ranks.get(id) ?? TITLE_RANKS) + (state === 'superseded' ? 0.5 : 0);
  const parts = [...groupBy(rows, orderOf)].sort(([a], [b]) => a - b);
  const lines = (isInTitle: boolean): Line[] =>
    parts.flatMap(([order, part]) => (order < TITLE_RANKS === isInTitle ? linesOf(part, true) : []));
  return [...section('In the title', lines(true)), ...section('In the text, repo or branch', lines(false))];
}

function byRepo(groups: Group[], rows: Row[] = []): Item[] {
  const parts = groupBy(rows, groupKey);
  return groups.flatMap(({ key, repo }) =>
    section(repo?.name ?? 'No repo', linesOf(parts.get(key), false), key, repo?.path),
  );
}

export const moreUrgent = (a: Tier, b: Tier): Tier => (TIERS.indexOf(a) <= TIERS.indexOf(b) ? a : b);

export function listItems(groups: Group[], narrowing: Narrowing, now: number): Item[] {
  const { view, repoKey, filters, unfolded, ranks, sort, held } = narrowing;
  const isHeld = (row: Row): boolean => row.id === held?.id && homeOf(row) === held.home;
  const rows = upsert(byAge, groups, () => rowsIn(groups, null).sort(newestFirst)).filter(
    (row) => passes(row, narrowing) || isHeld(row),
  );
  if (ranks) return foundItems(rows, ranks);
  if (view !== 'open') return byRepo(groups, rows);

  const tiers = groupBy(rows, (row): Tier => {
    const tier = held && isHeld(row) ? moreUrgent(held.tier, tierOf(row, now)) : tierOf(row, now);
    return homeOf(row) !== 'open' || (isFolded(tier) && isFiltered(filters)) ? 'calm' : tier;
  });
  const inTiers = (test: (tier: Tier) => boolean): Row[] =>
    TIERS.filter(test).flatMap((tier) => tiers.get(tier) ?? []);
  const rest = inTiers((tier) => !isUrgent(tier) && !isFolded(tier));
  const pinned = groupBy(sort === 'urgency' ? rest : rest.sort(newestFirst), ({ isPinned }) => isPinned);
  const isAcross = repoKey === null;
  const folds = FOLDED_TIERS.flatMap((key): Line[] => {
    const members = tiers.get(key);
    if (!members) return [];
    const isUnfolded = unfolded.includes(key) || members.some(isHeld);
    return [
      { kind: 'fold', key, rows: members, isUnfolded },
      ...linesOf(isUnfolded ? members : [], isAcross, key),
    ];
  });
  return [
    ...section('Needs you', linesOf(inTiers(isUrgent), isAcross)),
    ...section('Pinned', linesOf(pinned.get(true), isAcross)),
    ...(sort === 'urgency'
      ? section('Waiting', linesOf(pinned.get(false), isAcross))
      : byRepo(groups, pinned.get(false))),
    ...folds,
  ];
}
