import { expect, test } from 'vitest';
import { diffLines } from '../../renderer/changes/diff-lines';
import { groupRows, listItems, worstOpen } from '../../renderer/list-model/model';

const row = (id, repo, time, rest = {}) => ({
  id,
  repo: repo && { key: repo },
  time,
  state: 'pending',
  badge: 'in-sync',
  format: 'mstack',
  questions: 0,
  supersededBy: null,
  ...rest,
});
const ROWS = [
  row('old', 'shop', '1', { state: 'superseded', supersededBy: 'new', badge: 'needs-decision' }),
  row('lone', null, '9'),
  row('api1', 'api', '3', { questions: 1, format: 'gsd' }),
  row('new', 'shop', '4', { badge: 'drifted' }),
  row('over', 'api', '2', { state: 'done' }),
];
const NONE = { verdict: '', format: '', state: '' };
const keys = (change = {}, rows = ROWS) =>
  listItems(groupRows(rows), {
    view: 'open',
    repoKey: null,
    filters: NONE,
    unfolded: [],
    selectedId: null,
    matches: null,
    ...change,
  })
    .map(({ key }) => key)
    .join(' ');

test('the order depends on time alone, with the unplaced last', () => {
  expect(keys()).toBe('shop new api api1 no repo lone');
  expect(
    keys(
      {},
      ROWS.map((each) => ({ ...each, badge: 'checking' })),
    ),
  ).toBe(keys());
});

test.each([
  [{ view: 'drifted' }, 'shop new'],
  [{ view: 'questions' }, 'api api1'],
  [{ view: 'done' }, 'api over'],
  [{ repoKey: 'shop', unfolded: ['new'] }, 'shop new old'],
  [{ repoKey: 'shop', selectedId: 'old' }, 'shop new old'],
  [{ matches: new Set(['old', 'over']) }, 'shop old'],
  [{ filters: { ...NONE, format: 'gsd' } }, 'api api1'],
  [{ filters: { ...NONE, state: 'all', verdict: 'in-sync' }, repoKey: 'api' }, 'api api1 over'],
])('%o', (change, expected) => expect(keys(change)).toBe(expected));

test('lost work is listed in its own right, and not folded under a newer handoff', () => {
  const rows = [
    { ...ROWS[0], id: 'newer', time: '2', state: 'pending', supersededBy: null },
    { ...ROWS[0], id: 'lost', time: '1', state: 'superseded', supersededBy: 'newer', isLost: true },
  ];
  const narrowing = {
    view: 'open',
    repoKey: null,
    filters: { state: '' },
    unfolded: [],
    selectedId: null,
    matches: null,
  };
  expect(listItems(groupRows(rows), narrowing).slice(1)).toMatchObject([
    { key: 'newer', older: 0 },
    { key: 'lost', isOlder: false },
  ]);
});

test("a repo's worst verdict counts only its open handoffs", () =>
  expect(worstOpen(groupRows(ROWS)[0])).toEqual({ open: 1, worst: 'drifted' }));

test("a diff's lines are numbered on both sides, and content that looks like a header stays content", () => {
  const lines = diffLines(
    'diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -4,2 +4,2 @@\n same\n--- gone\n+++ come\n',
  );
  expect(lines.slice(1)).toEqual([
    { kind: 'same', text: 'same', numbers: [4, 4] },
    { kind: 'removed', text: '-- gone', numbers: [5, null] },
    { kind: 'added', text: '++ come', numbers: [null, 5] },
  ]);
});
