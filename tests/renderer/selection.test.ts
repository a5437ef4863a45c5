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
  ['keeps its line when others come above', 'xyabcde', 'c'],
  ['passes to the next line when its own leaves', 'abde', 'd'],
  ['passes to the last line when the list is shorter', 'a', 'a'],
  ['is nothing in an empty list', '', null],
])('the selection %s', (_, keys, expected) =>
  expect(reduceSelection(after(choose('c')), { kind: 'listed' }, [...keys]).key).toBe(expected),
);

test.each([
  ['starts from the top', 'abde', 'a'],
  ['keeps its line if that is there too', 'xc', 'c'],
])('in another list the selection %s', (_, keys, expected) =>
  expect(reduceSelection(after(choose('c')), { kind: 'narrowed' }, [...keys]).key).toBe(expected),
);

test('a range grows and shrinks around where it began', () =>
  expect(after(choose('c'), extend(1), extend(-1), extend(-1), extend(-1)).several).toEqual([...'cba']));

test('a line that is toggled off is not the one that the keys act on', () =>
  expect(after(choose('c', 'toggle'), choose('c', 'toggle'))).toMatchObject({ key: 'a', several: [] }));

test('whatever happens, only listed lines are selected', () => {
  const key = fc.constantFrom(...KEYS);
  const event = fc.oneof(
    fc
      .record({ kind: fc.constantFrom('listed', 'narrowed', 'top') })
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
      selection = reduceSelection(selection, each, keys);
      expect(selection.key).toBe(keys[selection.index] ?? null);
      expect(selection.key === null).toBe(keys.length === 0);
      expect(keys).toEqual(expect.arrayContaining(selection.several));
      if (selection.several.length > 0) expect(selection.several).toContain(selection.key);
    }
  });
  fc.assert(property, { seed: 16 });
});
