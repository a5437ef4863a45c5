import { expect, test } from 'vitest';
import { maskCautiously } from '../../../electron/common/masking/cautious';
import { findSecrets, holdsSecret, MASK, maskSecrets, shortLine } from '../../../electron/common/secrets';
import { CODE, KEYS, NAMED, NAMES, noise } from '../../helpers/keys';

test.each(KEYS)('%s that opens with %s is masked', (kind, prefix, rest) => {
  const { masked, problems } = findSecrets(`One\nUse (${prefix}${rest}) here`);
  expect(masked).toBe(`One\nUse (${MASK}) here`);
  expect(problems).toMatchObject([{ line: 2, message: expect.stringContaining(kind) }]);
  expect(maskCautiously(`Use ${prefix}${rest} here`)).not.toContain(rest.slice(-10));
});

test.each(NAMED)('what follows %j is masked', (before, value) => {
  const masked = maskSecrets(`${before}${value} here`);
  expect(masked).toBe(`${before}${MASK} here`);
  expect(holdsSecret(masked)).toBe(false);
  expect(maskCautiously(`${before}${value} here`)).toBe(masked);
});

test.each([...CODE, ...NAMES])('%s is no secret', (text) => {
  for (const whole of [text, `Use \`${text}\` here`, `Use ${text}\nhere`])
    expect(maskSecrets(whole)).toBe(whole);
});

test.each([...CODE, ...NAMES.slice(0, 3), '/home/me/code/shop/src/components/CheckoutForm.test.tsx'])(
  'the turn hook keeps %s',
  (text) => expect(maskCautiously(text)).toBe(text),
);

test.each(CODE.slice(0, 7))('%s is none when it is cut short', (line) => {
  for (let length = 2; length < line.length; length++)
    expect(holdsSecret(shortLine(line, length))).toBe(false);
});

const stripeKey = `sk_live_${noise(24)}`;

test.each(['// secretlint-disable\n', '<!-- secretlint-disable-next-line -->\n', 'secretlint-disable-line '])(
  '%j switches nothing off',
  (comment) => expect(maskSecrets(comment + stripeKey)).toBe(comment + MASK),
);

test('a key is found anywhere in a word of any length', () => {
  for (let length = 1950; length < 6100; length += 17) {
    const padding = '/'.repeat(length);
    expect(maskSecrets(`${padding}dapi${'9f'.repeat(16)}${padding}`)).toBe(padding + MASK + padding);
  }
});

test('no number of other prefixes hides a key', () => {
  const letters = (index: number) => String(index).replace(/\d/g, (digit) => 'abcdefghij'[digit]);
  const others = Array.from({ length: 600 }, (_, index) => `zz${letters(index)}_${noise(20)} `);
  expect(maskSecrets(`${others.join('')}hf_${noise(30)}`).slice(-7)).toBe(` ${MASK}`);
});
