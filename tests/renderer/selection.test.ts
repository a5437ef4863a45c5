import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_SELECTION, reduceSelection } from '../../renderer/list-model/selection';

const KEYS = [...'abcde'];
const choose = (key, mode?) => ({ kind: 'choose', key, mode });
const extend = (step) => ({ kind: 'move', step, isExtending: true });
const after = (...events) =>
  [{ kind: 'top' }, ...events].reduce(
    (selection, event) => reduceSelection(selection, event, KEYS),
    NO_SELECTION,
  );

test.each([
  ['keeps its line when others come above', 'xyabcde', false, 'c'],
  ['passes to the next line when the user sends its own away', 'abde', true, 'd'],
  ['passes to the last line when the list is then shorter', 'a', true, 'a'],
  ['is nothing when its line leaves by itself', 'abde', false, null],
  ['is nothing in an empty list', '', true, null],
])('the selection %s', (_, keys, movesOn, expected) =>
  expect(reduceSelection(after(choose('c')), { kind: 'listed', movesOn }, [...keys]).key).toBe(expected),
);

test.each([
  [1, 'd'],
  [-1, 'b'],
])('a step of %i from a line that has left goes to its neighbour', (step, expected) => {
  const keys = [...'abde'];
  const none = reduceSelection(after(choose('c')), { kind: 'listed' }, keys);
  expect(reduceSelection(none, { kind: 'move', step, isExtending: false }, keys).key).toBe(expected);
});

test.each([
  ['starts from the top', 'abde', 'a'],
  ['keeps its line if that is there too', 'xc', 'c'],
])('in another list the selection %s', (_, keys, expected) =>
  expect(reduceSelection(after(choose('c')), { kind: 'narrowed' }, [...keys]).key).toBe(expected),
);

test.each([
  ['c', 'cabde', 1, 'd'],
  ['c', 'cabde', -1, 'b'],
  ['c', 'cabde', Infinity, 'e'],
  ['e', 'eabcd', 1, 'd'],
  ['a', 'bcade', 1, 'b'],
  ['c', 'cabe', 1, 'a'],
])('after the user has moved %s to make %s, a step of %d goes to %s', (key, order, step, expected) => {
  const keys = [...order];
  const moved = reduceSelection(after(choose(key), { kind: 'moving' }), { kind: 'listed' }, keys);
  expect(moved.key).toBe(key);
  expect(reduceSelection(moved, { kind: 'move', step, isExtending: false }, keys).key).toBe(expected);
});

test('a range grows and shrinks around where it began', () =>
  expect(after(choose('c'), extend(1), extend(-1), extend(-1), extend(-1)).several).toEqual([...'cba']));

test('a line that is toggled off is not the one that the keys act on', () =>
  expect(after(choose('c', 'toggle'), choose('c', 'toggle'))).toMatchObject({ key: 'a', several: [] }));

test('whatever happens, only listed lines are selected', () => {
  const key = fc.constantFrom(...KEYS);
  const event = fc.oneof(
    fc
      .record({ kind: fc.constantFrom('listed', 'narrowed', 'top'), movesOn: fc.boolean() })
      .chain((relisting) => fc.shuffledSubarray(KEYS).map((keys) => ({ ...relisting, keys }))),
    fc.record({ kind: fc.constantFrom('all', 'one') }),
    fc.record({ kind: fc.constant('choose'), key, mode: fc.constantFrom(undefined, 'range', 'toggle') }),
    fc.record({
      kind: fc.constant('move'),
      step: fc.constantFrom(1, -1, Infinity, -Infinity),
      isExtending: fc.boolean(),
    }),
  );
  const property = fc.property(fc.array(event, { maxLength: 30, size: 'max' }), (events) => {
    let [keys, selection] = [KEYS, after()];
    for (const each of events) {
      keys = each.keys ?? keys;
      const before = selection;
      selection = reduceSelection(selection, each, keys);
      if (selection.key !== null) expect(selection.key).toBe(keys[selection.index]);
      if (each.kind === 'listed' && !each.movesOn && before.key !== null)
        expect([null, before.key, ...before.several]).toContain(selection.key);
      expect(keys).toEqual(expect.arrayContaining(selection.several));
      if (selection.several.length > 0) expect(selection.several).toContain(selection.key);
    }
  });
  fc.assert(property, { seed: 16 });
});
