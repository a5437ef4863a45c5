import { expect, test } from 'vitest';
import { groupRows, worstOpen } from '../../renderer/list-model/groups';
import { listItems, NO_FILTERS } from '../../renderer/list-model/items';
import { tierOf } from '../../renderer/list-model/views';
import { DORMANT_MS } from '../../shared/handoff';

const NOW = DORMANT_MS + 1;
const row = (id, repo, time, rest = {}) => ({
  id,
  repo: repo && { key: repo, name: repo },
  time,
  state: 'pending',
  badge: 'in-sync',
  format: 'mstack',
  questions: 0,
  supersededBy: null,
  snoozedUntil: null,
  isLost: false,
  touchedAt: NOW,
  ...rest,
});
const ROWS = [
  row('old', 'shop', '1', { state: 'superseded', supersededBy: 'new', badge: 'needs-decision' }),
  row('lone', null, '9'),
  row('asks', 'api', '3', { questions: 1, format: 'gsd' }),
  row('new', 'shop', '4', { badge: 'drifted' }),
  row('over', 'api', '2', { state: 'done' }),
];
const changed = (id, change) => ROWS.map((each) => (each.id === id ? { ...each, ...change } : each));

/** Headings are in brackets, and a fold is the number of its rows. */
function listed(narrowing = {}, rows = ROWS) {
  const usual = {
    view: 'open',
    repoKey: null,
    filters: NO_FILTERS,
    unfolded: [],
    ranks: null,
    sort: 'age',
    heldId: null,
  };
  return listItems(groupRows(rows), { ...usual, ...narrowing }, tierOf, NOW)
    .map((item) =>
      item.kind === 'heading' ? `[${item.label}]` : item.kind === 'row' ? item.key : `+${item.rows.length}`,
    )
    .join(' ');
}

test('the newest come first, and those with no repo last', () =>
  expect(listed()).toBe('[shop] new [api] asks [No repo] lone'));

test('no verdict changes the order by age', () =>
  expect(
    listed(
      {},
      ROWS.map((each) => ({ ...each, badge: 'checking' })),
    ),
  ).toBe(listed()));

test.each([
  ['a view of a verdict', { view: 'drifted' }, '[shop] new'],
  ['the view of questions', { view: 'questions' }, '[api] asks'],
  ['the view of done ones', { view: 'done' }, '[api] over'],
  ['an unfolded handoff', { repoKey: 'shop', unfolded: ['new'] }, '[shop] new old'],
  ['a selected handoff that was superseded', { repoKey: 'shop', heldId: 'old' }, '[shop] new old'],
  [
    'a selected handoff that has left the view',
    { view: 'questions', heldId: 'new' },
    '[shop] new [api] asks',
  ],
  ['a selected handoff that is done', { view: 'questions', heldId: 'over' }, '[api] asks'],
  ['a filter of formats', { filters: { ...NO_FILTERS, format: 'gsd' } }, '[api] asks'],
  ['a filter of states', { filters: { ...NO_FILTERS, state: 'all' }, repoKey: 'api' }, '[api] asks over'],
  ['the sort by urgency', { sort: 'urgency' }, '[Questions] asks [Waiting] lone new'],
  [
    'a search',
    { ranks: new Map(Object.entries({ lone: 4, old: 1, over: 0, asks: 1 })) },
    '[In the title] asks old [In the text, repo or branch] lone',
  ],
])('the list for %s', (_, narrowing, expected) => expect(listed(narrowing)).toBe(expected));

test('lost work is listed in its own right, and not folded under a newer handoff', () =>
  expect(listed({ repoKey: 'shop' }, changed('old', { isLost: true }))).toBe('[shop] new old'));

test.each([
  ['folds away', {}, '[api] +1'],
  ['stays while its work is lost', { isLost: true }, '[api] asks'],
  ['stays while it is pinned', { isPinned: true }, '[Pinned] asks'],
])('a dormant handoff %s', (_, rest, expected) =>
  expect(listed({ repoKey: 'api' }, changed('asks', { touchedAt: 0, ...rest }))).toBe(expected),
);

test('a view that counts a dormant handoff shows it', () =>
  expect(listed({ view: 'questions' }, changed('asks', { touchedAt: 0 }))).toBe('[api] asks'));

const repoOrderWith = (...more) => groupRows([...ROWS, ...more], groupRows(ROWS)).map(({ key }) => key);

test('a repo keeps its place when it gets a newer handoff', () =>
  expect(repoOrderWith(row('newest', 'api', '8'))).toEqual(['shop', 'api', 'no repo']));

test('a new repo comes in by its age', () =>
  expect(repoOrderWith(row('newest', 'api', '8'), row('first', 'site', '7'))).toEqual([
    'site',
    'shop',
    'api',
    'no repo',
  ]));

test("a repo's worst verdict counts only its open handoffs", () =>
  expect(worstOpen(groupRows(ROWS)[0])).toEqual({ open: 1, worst: 'drifted' }));
