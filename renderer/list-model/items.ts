// From all rows to the lines of the list. Pure, so that it can be tested without a page.
import { DORMANT_DAYS, isWaiting, type RepoId, type State } from '../../shared/handoff';
import { groupBy, upsert } from '../../shared/memo';
import { TITLE_RANKS } from '../../shared/search';
import type { Preferences } from '../../shared/settings';
import type { Badge } from '../../shared/verdict';
import type { Row } from '../../shared/rows';
import { groupKey, newestFirst, rowsIn, type Group } from './groups';
import { isAwake, isDormant, TIERS, VIEWS, type Tier, type ViewName } from './views';

export interface Filters {
  verdict: Badge | '';
  format: string;
  /** Empty leaves it to the view. */
  state: State | 'all' | '';
}

export const NO_FILTERS: Filters = { verdict: '', format: '', state: '' };

export interface Narrowing {
  view: ViewName;
  repoKey: string | null;
  filters: Filters;
  /** The keys of the lines that are unfolded. */
  unfolded: string[];
  /** The rank of each row that the search found. */
  ranks: ReadonlyMap<string, number> | null;
  sort: Preferences['sort'];
  /** The selected row, which stays in sight when an answer or a check takes it out of the view. */
  heldId: string | null;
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
  /** The key of the line that it is folded under. */
  parent: string | null;
  older: number;
  isUnfolded: boolean;
  namesRepo: boolean;
}

/** Stands for a repo's dormant handoffs. */
export interface DormantItem {
  kind: 'dormant';
  key: string;
  repo: RepoId | null;
  rows: Row[];
  isUnfolded: boolean;
  namesRepo: boolean;
}

export type Line = RowItem | DormantItem;
export type Item = Heading | Line;

export const DORMANT_LABEL = `Untouched for ${DORMANT_DAYS} days`;

export const dormantKey = (row: Row): string => `dormant-${encodeURIComponent(groupKey(row))}`;

export const isFiltered = (filters: Filters): boolean => Object.values(filters).some(Boolean);

function isInView(row: Row, { view, filters: { state }, ranks }: Narrowing): boolean {
  // A search of the open ones also finds what is put aside.
  if (state === '')
    return ranks && view === 'open' ? isWaiting(row) || row.state === 'superseded' : VIEWS[view].holds(row);
  if (state !== 'all' && row.state !== state) return false;
  return view === 'open' || view === 'done' || VIEWS[view].holds({ ...row, state: 'pending' });
}

export function passes(row: Row, narrowing: Narrowing): boolean {
  const { ranks, filters } = narrowing;
  return (
    (ranks?.has(row.id) ?? true) &&
    (!filters.verdict || row.badge === filters.verdict) &&
    (!filters.format || row.format === filters.format) &&
    isInView(row, narrowing)
  );
}

function section(label: string, lines: Line[], key = label, path: string | null = null): Item[] {
  return lines.length > 0 ? [{ kind: 'heading', key: `heading ${key}`, label, path }, ...lines] : [];
}

function lineOf(row: Row, namesRepo: boolean, parent: string | null = null): RowItem {
  return { kind: 'row', key: row.id, row, parent, older: 0, isUnfolded: false, namesRepo };
}

/** Sorted once for each update of the rows, and not for each key that is typed. */
const byAge = new WeakMap<Group[], Row[]>();

function foundItems(
  groups: Group[],
  isShown: (row: Row) => boolean,
  ranks: ReadonlyMap<string, number>,
): Item[] {
  const rows = upsert(byAge, groups, () => rowsIn(groups, null).sort(newestFirst)).filter(isShown);
  // Within a rank, superseded ones come last.
  const orderOf = ({ id, state }: Row): number =>
    (ranks.get(id) ?? TITLE_RANKS) + (state === 'superseded' ? 0.5 : 0);
  const parts = [...groupBy(rows, orderOf)].sort(([a], [b]) => a - b);
  const lines = (isInTitle: boolean): Line[] =>
    parts.flatMap(([order, part]) =>
      order < TITLE_RANKS === isInTitle ? part.map((row) => lineOf(row, true)) : [],
    );
  return [...section('In the title', lines(true)), ...section('In the text, repo or branch', lines(false))];
}

export function listItems(
  groups: Group[],
  narrowing: Narrowing,
  tierOf: (row: Row) => Tier,
  now: number,
): Item[] {
  const { view, repoKey, filters, unfolded, ranks, sort, heldId } = narrowing;
  const canHold = view !== 'done' && view !== 'snoozed';
  const isShown = (row: Row): boolean =>
    passes(row, narrowing) || (row.id === heldId && canHold && isAwake(row));
  if (ranks)
    return foundItems(
      groups,
      (row) => isShown(row) && (repoKey === null || groupKey(row) === repoKey),
      ranks,
    );
  const all = rowsIn(groups, repoKey);
  const shown = all.filter(isShown);

  // A filter of states lists superseded handoffs in their own right, and so does lost work.
  const olderOnes = groupBy(filters.state ? [] : all, ({ supersededBy, isLost }) => !isLost && supersededBy);
  const linesOf = (row: Row, namesRepo: boolean, parent: string | null = null): Line[] => {
    const older = olderOnes.get(row.id) ?? [];
    const isUnfolded = older.some(({ id }) => id === heldId || unfolded.includes(row.id));
    return [
      { ...lineOf(row, namesRepo, parent), older: older.length, isUnfolded },
      ...(isUnfolded ? older.map((each) => lineOf(each, false, row.id)) : []),
    ];
  };
  const dormantLines = (rows: Row[] = [], namesRepo: boolean): Line[] => {
    const [first] = rows;
    if (!first) return [];
    const key = dormantKey(first);
    const isUnfolded = unfolded.includes(key) || rows.some(({ id }) => id === heldId);
    return [
      { kind: 'dormant', key, repo: first.repo, rows, isUnfolded, namesRepo },
      ...(isUnfolded ? rows.flatMap((row) => linesOf(row, false, key)) : []),
    ];
  };
  const acrossRepos = (rows: Row[] = []): Line[] =>
    rows.sort(newestFirst).flatMap((row) => linesOf(row, true));

  const folds = view === 'open' && !isFiltered(filters);
  const parts = groupBy(shown, (row) =>
    row.isPinned && isWaiting(row) ? 'pinned' : folds && isDormant(row, now) ? 'dormant' : 'rest',
  );
  const pinned = section('Pinned', acrossRepos(parts.get('pinned')));
  const dormant = groupBy(parts.get('dormant') ?? [], groupKey);
  if (sort === 'urgency' && view === 'open') {
    const tiers = groupBy(parts.get('rest') ?? [], tierOf);
    return [
      ...pinned,
      ...TIERS.flatMap((tier) =>
        section(tier === 'open' ? 'Waiting' : VIEWS[tier].label, acrossRepos(tiers.get(tier))),
      ),
      ...section(
        DORMANT_LABEL,
        [...dormant.values()].flatMap((rows) => dormantLines(rows, true)),
      ),
    ];
  }
  const rest = groupBy(parts.get('rest') ?? [], groupKey);
  const byRepo = groups.flatMap(({ key, repo }) => {
    const lines = (rest.get(key) ?? []).flatMap((row) => linesOf(row, false));
    return section(
      repo?.name ?? 'No repo',
      [...lines, ...dormantLines(dormant.get(key), false)],
      key,
      repo?.path,
    );
  });
  return [...pinned, ...byRepo];
}
