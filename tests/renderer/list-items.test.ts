import { expect, test } from 'vitest';
import { groupRows } from '../../renderer/list-model/groups';
import { listItems, NO_FILTERS } from '../../renderer/list-model/items';
import { listedRepos } from '../../renderer/list-model/repos';
import { DORMANT_MS } from '../../shared/handoff';

const NOW = DORMANT_MS + 1;
const row = (id, repo, time, rest = {}) => ({
  id,
  repo: repo && { key: repo, name: repo, path: repo },
  time,
  state: 'pending',
  badge: 'in-sync',
  format: 'mstack',
  questions: 0,
  supersededBy: null,
  snoozedUntil: null,
  isLost: false,
  isPinned: false,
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
    isEverywhere: false,
    held: null,
  };
  return listItems(groupRows(rows), { ...usual, ...narrowing }, NOW)
    .map((item) =>
      item.kind === 'heading' ? `[${item.label}]` : item.kind === 'row' ? item.key : `+${item.rows.length}`,
    )
    .join(' ');
}

const USUAL = '[Needs you] asks [shop] new [No repo] lone';
const held = (id, home, tier) => ({ held: { id, home, tier } });

test('what needs the user is first, then the newest repo, and those with no repo last', () =>
  expect(listed()).toBe(USUAL));

test.each([
  ['the view of done ones', { view: 'done' }, '[api] over'],
  ['a repo', { repoKey: 'shop' }, '[shop] new'],
  [
    'a selected handoff that is superseded',
    { repoKey: 'shop', ...held('old', null, 'decision') },
    '[shop] new old',
  ],
  [
    'a selected task that needed the user',
    held('new', 'open', 'question'),
    '[Needs you] new asks [No repo] lone',
  ],
  ['a selected task that has been marked done', held('over', 'open', 'calm'), USUAL],
  ['a filter of formats', { filters: { ...NO_FILTERS, format: 'gsd' } }, '[Needs you] asks'],
  ['the sort by urgency', { sort: 'urgency' }, '[Needs you] asks [Waiting] lone new'],
  [
    'a search',
    { ranks: new Map(Object.entries({ lone: 4, old: 1, over: 0, asks: 1 })) },
    '[In the title] asks old [In the text, repo or branch] lone',
  ],
  [
    'a search everywhere',
    { ranks: new Map(Object.entries({ over: 0, asks: 1 })), repoKey: 'shop', isEverywhere: true },
    '[In the title] over asks',
  ],
  ['the end of that search', { view: 'done', isEverywhere: true }, '[api] over'],
])('the list for %s', (_, narrowing, expected) => expect(listed(narrowing)).toBe(expected));

test.each([
  ['lost work', { isLost: true }, '[Needs you] new asks'],
  ['an interrupted session', { ending: 'usage-limit' }, '[Needs you] new asks'],
  ['a session that was resumed', { ending: 'usage-limit', state: 'resumed' }, '[Needs you] asks [shop] new'],
  ['a decision', { badge: 'needs-decision' }, '[Needs you] asks new'],
  ['drift in its files', { isTouched: true }, '[Needs you] asks [shop] new'],
  ['a pin', { isPinned: true }, '[Needs you] asks [Pinned] new'],
  ['a finished task with a question', { badge: 'finished', questions: 1 }, '[Needs you] asks +1'],
  ['a deleted branch', { badge: 'deleted' }, '[Needs you] asks +1'],
  ['a loss that is being checked', { badge: 'checking', lastTier: 'lost' }, '[Needs you] new asks'],
  [
    'a finished task that is being checked',
    { badge: 'checking', lastTier: 'finished' },
    '[Needs you] asks +1',
  ],
  ['a task that is no longer finished', { lastTier: 'finished' }, '[Needs you] asks [shop] new'],
])('the place of %s', (_, change, expected) =>
  expect(
    listed(
      {},
      changed('new', change).filter(({ repo }) => repo),
    ),
  ).toBe(expected),
);

test('lost work is listed even where a newer handoff supersedes its own', () =>
  expect(listed({ repoKey: 'shop' }, changed('old', { isLost: true }))).toBe('[Needs you] old [shop] new'));

test.each([
  ['folds away', {}, '+1'],
  ['stays while its work is lost', { isLost: true }, '[Needs you] asks'],
  ['stays while it is pinned', { isPinned: true, questions: 0 }, '[Pinned] asks'],
])('a dormant task %s', (_, rest, expected) =>
  expect(listed({ repoKey: 'api' }, changed('asks', { touchedAt: 0, ...rest }))).toBe(expected),
);

test('a filter sees through a fold', () =>
  expect(listed({ filters: { ...NO_FILTERS, format: 'gsd' } }, changed('asks', { touchedAt: 0 }))).toBe(
    '[api] asks',
  ));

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

test("a repo's count and sign go by its live tasks alone", () =>
  expect(listedRepos(groupRows(changed('asks', { badge: 'finished' })), null, NOW)).toMatchObject([
    { name: 'shop', live: 1, sign: 'drifted' },
    { name: 'No repo', live: 1, sign: null },
  ]));
